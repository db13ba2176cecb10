<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue';
import { call } from '../app/api.ts';
import { useQuery } from '../app/query.ts';
import AppButton from '../kit/AppButton.vue';
import FormField from '../kit/FormField.vue';
import ModalDialog from '../kit/ModalDialog.vue';
import SegmentedControl from '../kit/SegmentedControl.vue';
import AccessFields from './AccessFields.vue';
import { type Facts, KINDS, NUMBERS, OPTIONS, SAMPLING, useCollecting } from './collecting.ts';
import LimitFields from './LimitFields.vue';
import MemberFields from './MemberFields.vue';

const { networks } = defineProps<{ networks: Facts[] }>();
const emit = defineEmits<{ close: [] }>();
const { draft, settingsFor, show } = useCollecting();
const [accessFields, limitFields] = [useTemplateRef('access'), useTemplateRef('limit')];

const facts = computed(() => networks.find(({ id }) => id === draft.network) ?? networks[0]);
const kinds = computed(() => facts.value.kinds.map((value) => ({ value, label: KINDS[value].label })));
const options = computed(() =>
  (Object.keys(OPTIONS) as (keyof typeof OPTIONS)[]).filter((name) =>
    draft.kind === 'crawl' ? name === 'images' : name !== 'followersOnly' || facts.value.hasFollowersOnly,
  ),
);
const asked = computed(() => settingsFor(facts.value));
const estimate = useQuery('collect.estimate', () => asked.value.settings, { live: false });
/** They stay in sight while another field is wrong. */
const defaults = computed<object>((earlier) => estimate.data.value?.settings ?? earlier ?? {});
const usual = (name: string): string | undefined =>
  (new Map(Object.entries(defaults.value)).get(name) as number | undefined)?.toString();
const searchLabel = computed(() =>
  draft.kind === 'crawl' || facts.value.searches === 'hashtag' ? 'Hashtag' : 'Search for',
);

watch(facts, ({ kinds }) => {
  if (!kinds.includes(draft.kind)) draft.kind = kinds[0];
  // It was read for the other network's column.
  draft.table = undefined;
});
watch(
  () => draft.options.followeePosts,
  (wanted) => wanted && (draft.options.follows = true),
);

async function start(): Promise<void> {
  const { settings } = asked.value;
  const access = await accessFields.value?.take();
  const { cap = 0, hours } = limitFields.value?.take() ?? {};
  emit('close');
  if (draft.kind === 'listen') await show('Listened', call('collect.listen', { settings, access, hours }));
  else await show('Collected', call('collect.run', { settings, access, cap }));
}
</script>

<template>
  <ModalDialog
    open
    title="Collect"
    :description="`${KINDS[draft.kind].help} You can stop and continue at any time.`"
    :width="720"
    :problem="estimate.error.value"
    @update:open="emit('close')"
  >
    <form id="collect" class="stack" @submit.prevent="start()">
      <div class="row wrap">
        <SegmentedControl
          v-model="draft.network"
          label="Network"
          :options="networks.map(({ id, name }) => ({ value: id, label: name }))"
        />
        <SegmentedControl v-model="draft.kind" class="push" label="What to collect" :options="kinds" />
      </div>
      <FormField
        v-if="facts.hasServers"
        label="Server"
        help="It shows its own accounts whole, and others' in part."
      >
        <input v-model.trim="draft.server" required placeholder="mastodon.social" />
      </FormField>
      <MemberFields v-if="draft.kind === 'panel' || draft.kind === 'listen'" :facts />
      <FormField v-else :label="searchLabel">
        <input
          v-model.trim="draft.query"
          required
          :placeholder="draft.kind === 'crawl' ? '#rstats' : facts.examples.search"
        />
      </FormField>
      <FormField
        v-if="draft.kind === 'listen'"
        label="Words"
        help="Also keeps anyone's posts that have one of these words or phrases, and their reposts."
      >
        <input v-model="draft.words" placeholder="#rstats, climate change" />
      </FormField>
      <template v-else>
        <div class="collect-fields">
          <template v-if="draft.kind !== 'crawl'">
            <FormField label="First day (UTC)" help="Empty: 30 days before the last.">
              <input v-model="draft.since" type="date" />
            </FormField>
            <FormField label="Last day" help="Empty: today, and updates go on.">
              <input v-model="draft.until" type="date" />
            </FormField>
          </template>
          <FormField v-for="(label, name) in NUMBERS[draft.kind]" :key="`${draft.kind} ${name}`" :label>
            <input
              v-model.number="draft.numbers[draft.kind][name]"
              type="number"
              min="1"
              :placeholder="usual(name)"
            />
          </FormField>
        </div>
        <div class="row wrap options" role="group" aria-label="Also fetch">
          <span class="muted small">Also fetch</span>
          <label v-for="name in options" :key="name">
            <input
              v-model="draft.options[name]"
              type="checkbox"
              :disabled="name === 'follows' && draft.options.followeePosts"
            />
            {{ OPTIONS[name] }}
          </label>
        </div>
      </template>
      <details v-if="draft.kind === 'crawl'">
        <summary>Who counts as active</summary>
        <div class="collect-fields more">
          <FormField v-for="(label, name) in SAMPLING" :key="name" :label>
            <input
              v-model.number="draft.numbers.crawl[name]"
              type="number"
              min="0"
              :placeholder="usual(name)"
            />
          </FormField>
        </div>
      </details>
      <AccessFields ref="access" :facts :kind="draft.kind" :server="draft.server" />
      <LimitFields
        ref="limit"
        :facts
        :estimate="asked.isFilled ? estimate.data.value : undefined"
        :listens="draft.kind === 'listen'"
      />
    </form>
    <template #actions>
      <AppButton @click="emit('close')">Cancel</AppButton>
      <AppButton primary type="submit" form="collect" :disabled="!estimate.data.value || !asked.isFilled">
        {{ draft.kind === 'listen' ? 'Start listening' : 'Start collecting' }}
      </AppButton>
    </template>
  </ModalDialog>
</template>

<style>
.collect-fields {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  align-items: start;
  gap: 12px;
}
</style>

<style scoped>
.options {
  gap: 6px 14px;
}
.more {
  margin-top: 10px;
}
</style>
