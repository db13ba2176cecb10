<script setup lang="ts">
import { ListOrdered } from '@lucide/vue';
import { computed } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import { useParameter } from '../filters/route.ts';
import { formatDecimal } from '../../resources/format.ts';
import { useRuns } from '../ablation/runs.ts';
import { useQuery } from '../app/query.ts';
import AppButton from '../kit/AppButton.vue';
import EmptyState from '../kit/EmptyState.vue';
import FormField from '../kit/FormField.vue';
import QueryState from '../kit/QueryState.vue';
import ScreenPage from '../kit/ScreenPage.vue';
import SegmentedControl from '../kit/SegmentedControl.vue';
import FeedAudit from './FeedAudit.vue';
import ModelGate from './ModelGate.vue';
import ReaderRankings from './ReaderRankings.vue';
import WhatIf from './WhatIf.vue';

const VIEWS = [
  { value: 'reader', label: 'Tweets for a reader' },
  { value: 'what-if', label: 'What if' },
  { value: 'audit', label: 'Feed audit' },
];

const [route, router] = [useRoute(), useRouter()];
const [view, run, result] = [
  useParameter('view', 'tweet', 'feed'),
  useParameter('run', 'result'),
  useParameter('result'),
];
const query = useQuery('ranking.model', () => ({
  run: run.value,
  result: result.value,
  forText: view.value === 'what-if',
}));
const { runs } = useRuns();
const model = query.data;
const chosen = computed(() => ({ run: model.value?.run, result: model.value?.result }));
const valueOf = (event: Event): string => (event.target as HTMLSelectElement).value;
</script>

<template>
  <ScreenPage
    title="Rankings"
    subtitle="What each reader is likely to retweet, and why"
    :fill="Boolean(model) && (view ?? 'reader') === 'reader'"
  >
    <template v-if="model" #actions>
      <span v-if="model.studyChanged" class="tag warning">The study has changed since this run</span>
      <span v-if="model.instead" class="tag warning" role="status">{{ model.instead }}</span>
    </template>
    <template v-if="model" #toolbar>
      <SegmentedControl
        label="View"
        :options="VIEWS"
        :model-value="view ?? 'reader'"
        @update:model-value="view = $event"
      />
      <FormField class="push" label="Run" inline>
        <select :value="model.run" @change="run = valueOf($event)">
          <option
            v-for="{ id, name, results } in runs"
            :key="id"
            :value="id"
            :disabled="results.length === 0"
          >
            {{ name }}
          </option>
        </select>
      </FormField>
      <FormField
        label="Model"
        inline
        title="The default is the best by validation MAP; under What if, the best that reads text"
      >
        <select
          :value="model.result"
          @change="router.push({ query: { ...route.query, run: model.run, result: valueOf($event) } })"
        >
          <option v-for="{ key, label, isBest } in model.offered" :key :value="key">
            {{ label }}{{ isBest ? ' (default)' : '' }}
          </option>
        </select>
      </FormField>
      <span class="muted small number"
        >MAP {{ formatDecimal(model.map) }}, chance {{ formatDecimal(model.chance) }}</span
      >
    </template>
    <QueryState :query>
      <EmptyState v-if="!model" title="No model yet" :icon="ListOrdered">
        Rankings come from the best model of an ablation. Run one, and its lists appear here.
        <template #actions
          ><AppButton primary @click="router.push('/ablation')">Go to Ablation</AppButton></template
        >
      </EmptyState>
      <ModelGate v-else-if="view === 'what-if'" :wanted="chosen"><WhatIf :model :chosen /></ModelGate>
      <ModelGate v-else-if="view === 'audit'" :wanted="chosen"><FeedAudit :model :chosen /></ModelGate>
      <ReaderRankings v-else :model="chosen" />
    </QueryState>
  </ScreenPage>
</template>

<style scoped>
select {
  max-width: 380px;
  text-overflow: ellipsis;
}
</style>
