<script setup lang="ts">
import { Import, Sprout } from '@lucide/vue';
import { computed, ref } from 'vue';
import TableCard from '../analysis/TableCard.vue';
import { engine } from '../app/api.ts';
import { useQuery } from '../app/query.ts';
import ExportTweets from '../exports/ExportTweets.vue';
import AppButton from '../kit/AppButton.vue';
import EmptyState from '../kit/EmptyState.vue';
import JobProgress from '../kit/JobProgress.vue';
import NoticeBox from '../kit/NoticeBox.vue';
import QueryState from '../kit/QueryState.vue';
import ScreenPage from '../kit/ScreenPage.vue';
import NotEnglishNotice from '../variables/NotEnglishNotice.vue';
import AblationCall from './AblationCall.vue';
import ActivityChart from './ActivityChart.vue';
import EffectsCall from './EffectsCall.vue';
import EventsPanel from './EventsPanel.vue';
import NextSteps from './NextSteps.vue';
import StudyInWords from './StudyInWords.vue';
import TimelineSettings from './TimelineSettings.vue';

const totals = useQuery('tweets.totals', () => ({}));
const timelines = useQuery('timelines.summary', () => ({}));
const showsSettings = ref(false);

// Where no model can be trained, the counts that tweets carry are what there is to explain.
const spread = useQuery('analyses.answer', () =>
  timelines.data.value?.shortfall ? { analysis: 'counts' as const } : null,
);
const counts = computed(() => spread.data.value?.exhibits.find((exhibit) => exhibit.kind === 'table'));
</script>

<template>
  <ScreenPage title="Overview">
    <template v-if="totals.data.value?.tweets" #actions>
      <AppButton :icon="Import" @click="$router.push('/import')">Import more</AppButton>
      <ExportTweets :filter="{}" />
    </template>
    <QueryState v-slot="{ data }" :query="totals">
      <EmptyState
        v-if="data.tweets === 0 && engine.jobs.length > 0"
        title="The first tweets are on their way"
        :icon="Sprout"
      >
        <JobProgress class="arriving" :job="engine.jobs[0]" />
      </EmptyState>
      <EmptyState v-else-if="data.tweets === 0" title="This study is empty" :icon="Sprout">
        Bring in a collection of tweets and retweets: files from the X API, an account archive, Bluesky,
        Mastodon, or any table. You can also drop files or folders anywhere on this window.
        <template #actions
          ><AppButton primary :icon="Import" @click="$router.push('/import')"
            >Import tweets</AppButton
          ></template
        >
      </EmptyState>
      <div v-else class="stack overview">
        <NoticeBox v-if="data.isSynthetic" tone="warning">
          <strong>This study is synthetic.</strong> A program made up its accounts and posts, and planted
          their tastes. It shows how Undertone works, and nothing about real people.
        </NoticeBox>
        <NotEnglishNotice />
        <StudyInWords :totals="data" :timelines="timelines.data.value" />
        <NoticeBox v-if="timelines.error.value" tone="danger">
          The timelines cannot be built. {{ timelines.error.value }}
          <template #actions><AppButton @click="showsSettings = true">Settings</AppButton></template>
        </NoticeBox>
        <QueryState v-else v-slot="{ data: summary }" :query="timelines">
          <div class="columns">
            <div class="stack">
              <ActivityChart :test-from="summary.settings.split === 'time' ? summary.testFrom : null" />
              <TableCard v-if="counts" :table="counts" />
              <EventsPanel v-if="data.retweets > 0" :summary @settings="showsSettings = true" />
            </div>
            <div class="stack">
              <EffectsCall v-if="counts" />
              <AblationCall v-else-if="!spread.loading.value" :summary />
              <NextSteps :totals="data" />
            </div>
          </div>
        </QueryState>
      </div>
    </QueryState>
    <TimelineSettings v-if="showsSettings" v-model:open="showsSettings" />
  </ScreenPage>
</template>

<style scoped>
.overview {
  width: 100%;
  max-width: 1320px;
  margin: 0 auto;
}
.overview,
.columns,
.columns > * {
  gap: 14px;
}
.columns {
  display: grid;
  grid-template-columns: minmax(0, 1fr) clamp(280px, 33%, 400px);
}
.arriving {
  width: 320px;
  text-align: start;
}
</style>
