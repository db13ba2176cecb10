<script setup lang="ts">
import {
  Bot,
  ChevronRight,
  FileText,
  Highlighter,
  Images,
  MessagesSquare,
  Sigma,
  Smile,
  Tags,
  Variable,
} from '@lucide/vue';
import { computed, ref } from 'vue';
import { useRouter } from 'vue-router';
import { countOf, formatShare, inWords } from '../../resources/format.ts';
import { SCREENS } from '../../resources/screens.ts';
import { useQuery } from '../app/query.ts';
import PanelCard from '../kit/PanelCard.vue';
import AttributesDialog from '../timelines/AttributesDialog.vue';
import type { Totals } from './types.ts';

const { totals } = defineProps<{ totals: Totals }>();

const router = useRouter();
const showsAttributes = ref(false);
const attributes = useQuery('accounts.attributes', () => ({}));
const automated = useQuery('accounts.suspects', () => ({}));

/** A step stands under the heading that its screen has in the sidebar. */
const on = (screen: (typeof SCREENS)[number]['path'], query = '') => ({
  group: SCREENS.find(({ path }) => path === screen)?.group,
  run: (): unknown => router.push(screen + query),
});

const steps = computed(() => {
  const suspects = automated.data.value ?? [];
  const theirShare = suspects.reduce((sum, { retweets }) => sum + retweets, 0) / totals.retweets;
  const names = attributes.data.value?.map(({ name }) => inWords(name).toLowerCase()) ?? [];
  const withoutImages = totals.withImageLinks - totals.withImages;
  return [
    suspects.length > 0 && {
      icon: Bot,
      title: `Check ${countOf(suspects.length, 'account that looks', 'accounts that look')} automated`,
      text: `${suspects.length > 1 ? 'They' : 'It'} made ${formatShare(theirShare, 1)} of the retweets, and can be excluded.`,
      ...on('/timelines', `?accounts=automated&account=${encodeURIComponent(suspects[0].id)}`),
    },
    {
      icon: MessagesSquare,
      title: 'Read the timelines',
      text: 'What was retweeted and passed over.',
      ...on('/timelines'),
    },
    {
      icon: Tags,
      title: names.length > 0 ? 'Account attributes' : 'Add account attributes',
      text:
        names.length > 0 ? `Group by ${names.slice(0, 5).join(', ')}.` : 'Party, country or any other group.',
      ...on('/timelines'),
      run: () => (showsAttributes.value = true),
    },
    {
      icon: Variable,
      title: 'Measure your own concept',
      text: 'With a dictionary, scores or a model.',
      ...on('/variables'),
    },
    withoutImages > 0 && {
      icon: Images,
      title: 'Bring in the images',
      text: `${countOf(withoutImages, 'tweet links', 'tweets link')} to one.`,
      ...on('/images'),
    },
    {
      icon: Highlighter,
      title: 'Code a sample by hand',
      text: 'Check VADER, or add your own codes.',
      ...on('/coding'),
    },
    {
      icon: Smile,
      title: 'See the sentiment',
      text: 'Over time, and who amplifies whom.',
      ...on('/sentiment'),
    },
    {
      icon: Sigma,
      title: 'Estimate an effect',
      text: 'A regression on any variable.',
      ...on('/effects'),
    },
    {
      icon: FileText,
      title: 'Write a report',
      text: 'With figures, methods and references.',
      ...on('/report'),
    },
  ].filter((step) => step !== false);
});
</script>

<template>
  <PanelCard title="Next steps">
    <section v-for="([group, members], place) in Map.groupBy(steps, (step) => step.group)" :key="group">
      <h3 class="eyebrow">{{ place + 1 }}. {{ group }}</h3>
      <ul>
        <li v-for="{ icon, title, text, run } in members" :key="title">
          <button class="row" @click="run">
            <span class="badge"><component :is="icon" :size="15" aria-hidden="true" /></span>
            <span class="words"
              ><strong>{{ title }}</strong
              ><span class="muted small">{{ text }}</span></span
            >
            <ChevronRight class="push muted" :size="15" aria-hidden="true" />
          </button>
        </li>
      </ul>
    </section>
    <AttributesDialog v-if="showsAttributes" v-model:open="showsAttributes" />
  </PanelCard>
</template>

<style scoped>
ul {
  margin: 2px -8px -6px;
  padding: 0;
  list-style: none;
}
button {
  gap: 10px;
  width: 100%;
  padding: 4px 8px;
  border-radius: 8px;
}
button:hover {
  background: var(--background);
}
.badge {
  display: grid;
  padding: 7px;
  border-radius: 8px;
  background: var(--sunken);
  color: var(--accent);
}
.words {
  display: grid;
  line-height: 1.4;
  overflow-wrap: anywhere;
}
strong {
  font-weight: 500;
}
</style>
