<script setup lang="ts">
import { FlaskConical, Play } from '@lucide/vue';
import { computed, watch } from 'vue';
import { useQuery } from '../app/query.ts';
import { useParameter } from '../filters/route.ts';
import AppButton from '../kit/AppButton.vue';
import EmptyState from '../kit/EmptyState.vue';
import NoticeBox from '../kit/NoticeBox.vue';
import QueryState from '../kit/QueryState.vue';
import ScreenPage from '../kit/ScreenPage.vue';
import RunExports from './RunExports.vue';
import { useRuns } from './runs.ts';
import RunStanding from './RunStanding.vue';
import RunSwitches from './RunSwitches.vue';
import RunView from './RunView.vue';
import { useAblation } from './store.ts';

const ablation = useAblation();
const runId = useParameter('run');
const { query, runs } = useRuns();
const choices = useQuery('ablation.choices', () => ({})).data;
const run = computed(
  () =>
    runs.value.find(({ id, isLive }) =>
      runId.value ? id === runId.value : isLive && id === ablation.answeredBy,
    ) ?? runs.value.at(0),
);

const isEmpty = computed(() => query.data.value?.length === 0 && !ablation.job);
const summary = useQuery('timelines.summary', () =>
  isEmpty.value ? ablation.switches.timelines : null,
).data;
/** The run on screen is not the one that the switches ask for. */
const isOutdated = computed(() => ablation.answeredBy === null || ablation.failure !== undefined);

// The switches follow the run that the user picks. The list may not yet have the one that they have just led to.
watch(
  [() => run.value?.id, () => ablation.answeredBy === undefined],
  ([id], [before]) => {
    const { answeredBy } = ablation;
    const isAwaited =
      answeredBy === null ? before === undefined : answeredBy !== undefined && runId.value === answeredBy;
    if (run.value && id !== answeredBy && !isAwaited) ablation.takeSwitchesOf(run.value);
  },
  { immediate: true },
);

// New events reach the screen when the job has made them, as a live run that is newer than the last.
watch(
  () => runs.value.find(({ isLive }) => isLive),
  (live, before) => {
    if (live && ablation.answeredBy === null && live.createdAt !== before?.createdAt)
      void ablation.showRun(live.id);
  },
);
</script>

<template>
  <ScreenPage title="Ablation" subtitle="Which factors help to predict a retweet?">
    <template #actions>
      <RunExports v-if="run && run.results.length > 0" :run :runs />
      <AppButton v-else-if="isEmpty" primary :icon="Play" @click="ablation.start(ablation.switches)">
        Run the ablation
      </AppButton>
    </template>
    <template v-if="choices" #toolbar><RunSwitches :choices /></template>

    <RunStanding v-if="choices" :run :choices />
    <QueryState :query>
      <div v-if="run" class="stack" :class="{ outdated: isOutdated }" :inert="isOutdated">
        <RunView :run :runs />
      </div>
      <template v-else-if="isEmpty">
        <NoticeBox v-if="summary?.shortfall && !ablation.failure" tone="warning">
          <strong>This study is too thin to train on.</strong>
          {{ summary.shortfall.reason }} {{ summary.shortfall.remedy }} If its tweets have counts of retweets
          or likes, <RouterLink to="/effects">Effects</RouterLink> can test those.
        </NoticeBox>
        <EmptyState title="No run yet" :icon="FlaskConical">
          An ablation trains a model on earlier tweets with each combination of factors, and tests how well it
          ranks the later ones that each reader retweeted. The differences show what each factor adds. Results
          appear as they come, and follow the switches above.
        </EmptyState>
      </template>
    </QueryState>
  </ScreenPage>
</template>

<style scoped>
.outdated {
  opacity: 0.35;
}
</style>
