<script setup lang="ts">
import { computed } from 'vue';
import AnalysisView from '../analysis/AnalysisView.vue';
import ClusterChoice from '../effects/ClusterChoice.vue';
import { useFilter } from '../filters/filter.ts';
import FilterBar from '../filters/FilterBar.vue';
import { useRouteChoice } from '../filters/route.ts';
import ScreenPage from '../kit/ScreenPage.vue';
import SegmentedControl from '../kit/SegmentedControl.vue';
import NotEnglishNotice from '../variables/NotEnglishNotice.vue';
import SentimentChoice from '../variables/SentimentChoice.vue';
import LexiconView from './lexicon/LexiconView.vue';

const VIEWS = [
  {
    value: 'tone',
    label: 'Tone',
    subtitle: 'How the tweets sound',
    analyses: ['tone', 'over-time', 'by-group', 'sentiment-words'],
  },
  {
    value: 'odds',
    label: 'Retweet odds',
    subtitle: 'Are tweets with feeling retweeted more?',
    analyses: ['odds'],
  },
  {
    value: 'amplification',
    label: 'Amplification',
    subtitle: 'Who amplifies whom, and in what tone',
    analyses: ['amplification', 'reader-map'],
  },
  { value: 'lexicon', label: 'Lexicon', subtitle: 'What words are worth in this study', analyses: [] },
] as const;

const view = useRouteChoice('view', () => VIEWS);
const shown = computed(() => VIEWS.find(({ value }) => value === view.value) ?? VIEWS[0]);
const filter = useFilter();
const isOfEvents = computed(() => view.value === 'odds' || view.value === 'amplification');
</script>

<template>
  <ScreenPage title="Sentiment" :subtitle="shown.subtitle">
    <template #actions><SentimentChoice /></template>
    <template #toolbar
      ><SegmentedControl v-model="view" label="View" :options="VIEWS" /><FilterBar
        v-model="filter"
        :without-retweets="isOfEvents"
    /></template>
    <NotEnglishNotice />
    <!-- Vue adds to a list from its end. A new list mounts from the top, whose question is then answered first. -->
    <template v-for="{ value, analyses } in [shown]" :key="value">
      <AnalysisView v-for="analysis in analyses" :key="analysis" :analysis :fixed="{ filter }" />
    </template>
    <ClusterChoice v-if="isOfEvents" />
    <LexiconView v-if="view === 'lexicon'" :filter />
  </ScreenPage>
</template>
