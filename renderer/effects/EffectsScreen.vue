<script setup lang="ts">
import { Download, Import, Sigma } from '@lucide/vue';
import { computed, ref } from 'vue';
import AnalysisView from '../analysis/AnalysisView.vue';
import { useOptions } from '../analysis/options.ts';
import { call } from '../app/api.ts';
import { useQuery } from '../app/query.ts';
import type { Sharing } from '../exports/choices.ts';
import ExportDialog from '../exports/ExportDialog.vue';
import { useFilter } from '../filters/filter.ts';
import FilterBar from '../filters/FilterBar.vue';
import { ofTweets, type Variable } from '../filters/variables.ts';
import AppButton from '../kit/AppButton.vue';
import EmptyState from '../kit/EmptyState.vue';
import QueryState from '../kit/QueryState.vue';
import ScreenPage from '../kit/ScreenPage.vue';
import { useChoices } from './model.ts';
import ModelForm from './ModelForm.vue';
import VariableChips from './VariableChips.vue';

const [filter, { chosen }] = [useFilter(), useChoices()];
const options = computed(() => ({ ...chosen.value, filter: filter.value }));
const form = useQuery('effects.form', () => options.value);
const unit = computed(() => form.data.value?.model?.unit);

/** The curve is of the effect as a line, for everyone together. */
const robustness = computed(() => {
  const { outcome, of, controls, fixed, clusters, bins, reference } = chosen.value;
  const ofCategories = reference?.filter((pair) => !bins?.includes(pair.split('=')[0]));
  return { outcome, of, controls, fixed, clusters, reference: ofCategories, filter: filter.value };
});

const curve = useOptions('robustness');
const measures = computed(() => (curve.value.measures as string[] | undefined) ?? []);
const isMeasure = (variable: Variable): boolean =>
  ofTweets(variable) && variable.kind !== 'category' && !variable.revealsRetweets;

const isExporting = ref(false);
const save = (path: string, sharing: Sharing) =>
  call('exports.events', {
    path,
    sharing,
    filter: filter.value,
    model: { outcome: form.data.value?.model?.outcome, ...options.value },
  });
</script>

<template>
  <ScreenPage title="Effects" subtitle="Test a hypothesis about what gets retweeted">
    <template v-if="unit" #actions>
      <AppButton :icon="Download" @click="isExporting = true">Export for R</AppButton>
      <ExportDialog
        v-model:open="isExporting"
        title="Export the analysis table"
        :description="`Every ${unit} with all its variables. Beside a full file goes an R script that fits this model with fixest.`"
        :name="`${unit}s`"
        :save
      />
    </template>
    <template v-if="unit" #toolbar><FilterBar v-model="filter" without-retweets /></template>
    <QueryState v-slot="{ data }" :query="form">
      <template v-if="data.model">
        <ModelForm :form="data" :model="data.model" />
        <AnalysisView analysis="effects" :fixed="{ filter }" />
        <AnalysisView analysis="robustness" :fixed="robustness">
          <template #controls>
            <span class="muted small">Other measures of the same thing</span>
            <VariableChips
              label="Other measures"
              :ids="measures"
              :only="isMeasure"
              :most="10"
              @change="curve = { measures: $event }"
            />
          </template>
        </AnalysisView>
      </template>
      <EmptyState v-else title="There is nothing to explain yet" :icon="Sigma">
        Effects needs retweets, or tweets that carry counts of their retweets or likes.
        <template #actions
          ><AppButton primary :icon="Import" @click="$router.push('/import')"
            >Import tweets</AppButton
          ></template
        >
      </EmptyState>
    </QueryState>
  </ScreenPage>
</template>
