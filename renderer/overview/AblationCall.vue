<script setup lang="ts">
import { ArrowRight, Play } from '@lucide/vue';
import { computed } from 'vue';
import { formatTime } from '../../resources/format.ts';
import { useAblation } from '../ablation/store.ts';
import { useJob } from '../app/jobs.ts';
import { useQuery } from '../app/query.ts';
import AppButton from '../kit/AppButton.vue';
import JobProgress from '../kit/JobProgress.vue';
import CallCard from './CallCard.vue';
import type { Summary } from './types.ts';

defineProps<{ summary: Summary }>();

const ablation = useAblation();
const running = useJob('runs.ablate');
const runs = useQuery('runs.list', () => ({}));
const latest = computed(() => runs.data.value?.find(({ results }) => results.length > 0));
</script>

<template>
  <CallCard
    v-if="summary.shortfall"
    title="Too thin to train on"
    is-warning
    aria-label="Too thin to train on"
  >
    <p>{{ summary.shortfall.reason }}</p>
    <p><strong>What would help:</strong> {{ summary.shortfall.remedy }}</p>
    <p class="muted">You can still read, search and code its tweets, and see their sentiment.</p>
  </CallCard>
  <CallCard v-else title="Does feeling matter here?" aria-label="Ablation">
    <p>
      The ablation predicts retweets with and without the publisher, the topic and the sentiment of a tweet,
      and shows how much each adds.
    </p>
    <JobProgress v-if="running" :job="running" />
    <AppButton v-else-if="!latest" primary :icon="Play" @click="ablation.runDefault()"
      >Run the ablation</AppButton
    >
    <template v-if="latest">
      <AppButton primary :icon="ArrowRight" @click="$router.push('/ablation')">See the results</AppButton>
      <p v-if="!running" class="small muted">
        From {{ formatTime(latest.createdAt) }}{{ latest.studyChanged ? ', before the study changed' : '' }}.
        <button class="link" @click="ablation.runDefault()">Run the ablation again</button>
      </p>
    </template>
  </CallCard>
</template>
