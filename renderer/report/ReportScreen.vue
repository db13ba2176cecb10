<script setup lang="ts">
import { ArrowDown, ArrowUp, FileText, X } from '@lucide/vue';
import { computed } from 'vue';
import AnalysisView from '../analysis/AnalysisView.vue';
import type { Question } from '../analysis/options.ts';
import { call } from '../app/api.ts';
import { useJob } from '../app/jobs.ts';
import { notify } from '../app/notices.ts';
import { useQuery } from '../app/query.ts';
import { filterParameter, type TweetFilter, useFilter } from '../filters/filter.ts';
import FilterBar from '../filters/FilterBar.vue';
import { useParameter } from '../filters/route.ts';
import ActionMenu from '../kit/ActionMenu.vue';
import AppButton from '../kit/AppButton.vue';
import FormField from '../kit/FormField.vue';
import PanelCard from '../kit/PanelCard.vue';
import QueryState from '../kit/QueryState.vue';
import ScreenPage from '../kit/ScreenPage.vue';
import { reportSaves } from './save-report.ts';

const sections = useQuery('report.sections', () => ({}));
const { data: analyses } = useQuery('analyses.list', () => ({}), { live: false });
const [chosen, filter, job] = [useParameter('analysis'), useFilter(), useJob('report.save')];
const shown = computed(() => analyses.value?.find(({ id }) => id === chosen.value));
const questions = computed(() => sections.data.value?.map(({ question }) => question) ?? []);

const arrange = (all: Question[]) => call('report.arrange', { sections: all });
const move = (place: number, by: number) =>
  arrange(questions.value.toSpliced(place, 1).toSpliced(place + by, 0, questions.value[place]));

async function remove(place: number, title: string): Promise<void> {
  const before = questions.value;
  await arrange(before.toSpliced(place, 1));
  notify({
    text: `Removed “${title}” from the report`,
    action: { label: 'Undo', run: () => arrange(before) },
  });
}

function viewOf({ analysis, options: { filter: its = {}, ...options } = {} }: Question) {
  return {
    query: { analysis, [analysis]: JSON.stringify(options), filter: filterParameter(its as TweetFilter) },
  };
}
</script>

<template>
  <ScreenPage title="Report" subtitle="Your analyses in one file, with methods and references">
    <template #actions>
      <ActionMenu :items="reportSaves()"
        ><AppButton primary :icon="FileText" :disabled="!!job">Save the report</AppButton></ActionMenu
      >
    </template>
    <PanelCard
      title="Contents"
      help="Each is worked out anew when you save, with the filter and options that it had on screen. The report holds no tweets."
    >
      <QueryState v-slot="{ data }" :query="sections">
        <p v-if="data.length === 0" class="muted">
          Nothing has been added, so <b>Save the report</b> gives the usual one: the latest ablation, tone,
          retweet odds, images and coding. To make your own, choose <b>Add to report</b> above any analysis,
          such as those under <RouterLink to="/sentiment">Sentiment</RouterLink>,
          <RouterLink to="/effects">Effects</RouterLink> and <RouterLink to="/ablation">Ablation</RouterLink>,
          or look at one below.
        </p>
        <ol v-else>
          <li v-for="({ question, title, choices }, place) in data" :key="JSON.stringify(question)">
            <div class="row">
              <RouterLink :to="viewOf(question)">{{ title }}</RouterLink>
              <span class="muted truncate" :title="choices">{{ choices }}</span>
              <AppButton
                quiet
                class="push"
                data-repeats
                :icon="ArrowUp"
                :label="`Move ${title} up`"
                :disabled="place === 0"
                @click="move(place, -1)"
              />
              <AppButton
                quiet
                data-repeats
                :icon="ArrowDown"
                :label="`Move ${title} down`"
                :disabled="place === data.length - 1"
                @click="move(place, 1)"
              />
              <AppButton quiet :icon="X" :label="`Remove ${title}`" @click="remove(place, title)" />
            </div>
          </li>
        </ol>
      </QueryState>
    </PanelCard>
    <div class="row wrap">
      <FormField label="Look at" inline>
        <select v-model="chosen">
          <option :value="undefined">Any analysis…</option>
          <option v-for="{ id, title } in analyses" :key="id" :value="id">{{ title }}</option>
        </select>
      </FormField>
      <FilterBar v-if="shown?.hasFilter" v-model="filter" />
    </div>
    <AnalysisView
      v-if="shown"
      :key="shown.id"
      :analysis="shown.id"
      :fixed="shown.hasFilter ? { filter } : {}"
    />
  </ScreenPage>
</template>

<style scoped>
ol {
  padding-left: 22px;
}

li::marker {
  color: var(--muted);
}

a {
  flex: none;
  font-weight: 500;
}
</style>
