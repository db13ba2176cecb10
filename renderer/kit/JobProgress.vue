<script setup lang="ts">
import { X } from '@lucide/vue';
import type { JobState } from '../../main/api/types.ts';
import { formatDuration } from '../../resources/format.ts';
import { call } from '../app/api.ts';
import AppButton from './AppButton.vue';

defineProps<{ job: JobState }>();
</script>

<template>
  <div class="small">
    <div class="row">
      <strong>{{ job.title }}</strong>
      <AppButton
        quiet
        class="push"
        :icon="X"
        :label="`Cancel: ${job.title}`"
        :disabled="job.cancelling"
        @click="call('jobs.cancel', { name: job.name })"
      />
    </div>
    <progress v-if="job.fraction === null" :aria-label="job.title" />
    <progress v-else :aria-label="job.title" :value="job.fraction" />
    <p class="muted truncate" :title="job.stage">
      {{ job.cancelling ? 'Stopping…' : job.stage || 'Starting…' }}
    </p>
    <p v-if="job.secondsLeft !== null" class="muted">About {{ formatDuration(job.secondsLeft) }} left</p>
  </div>
</template>

<style scoped>
progress {
  display: block;
  margin-bottom: 4px;
}
</style>
