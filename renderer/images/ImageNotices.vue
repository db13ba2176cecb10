<script setup lang="ts">
import { computed, ref } from 'vue';
import { capitalised, countOf, formatCount } from '../../resources/format.ts';
import { call } from '../app/api.ts';
import AppButton from '../kit/AppButton.vue';
import JobProgress from '../kit/JobProgress.vue';
import NoticeBox from '../kit/NoticeBox.vue';
import PanelCard from '../kit/PanelCard.vue';
import { analyse, fetchLinks, useImageJob } from './analysis.ts';
import OwnServerDialog from './OwnServerDialog.vue';
import type { Status } from './types.ts';

const { status } = defineProps<{ status: Status }>();
defineEmits<{ models: [] }>();

const job = useImageJob();
const asksForServer = ref(false);
const installed = computed(
  () => Object.values(status.models).filter(({ isInstalled }) => isInstalled).length,
);
const skipped = computed(() => status.skipped.reduce((total, { count }) => total + count, 0));
</script>

<template>
  <PanelCard v-if="job"><JobProgress :job /></PanelCard>
  <template v-else>
    <NoticeBox v-if="status.isBehind && installed > 0">
      {{
        status.waiting > 0
          ? `${countOf(status.waiting, 'image')} not analysed yet.`
          : 'Some tweets lack their image features.'
      }}
      <template #actions><AppButton primary @click="analyse()">Analyse</AppButton></template>
    </NoticeBox>
    <NoticeBox v-else-if="status.isBehind || (status.images > 0 && installed === 1)">
      Two models find the objects and the sentiment concepts in images, and
      {{ installed === 1 ? 'one is' : 'they are' }} not installed. Everything else works without.
      <template #actions><AppButton primary @click="$emit('models')">Get the models…</AppButton></template>
    </NoticeBox>
    <NoticeBox v-if="status.links > 0 && status.images > 0">
      The tweets link to {{ countOf(status.links, 'image') }} that the study does not have.
      <template #actions><AppButton @click="fetchLinks(status.links)">Download…</AppButton></template>
    </NoticeBox>
    <NoticeBox v-if="skipped > 0" tone="warning">
      <details>
        <summary>{{ countOf(skipped, 'image') }} skipped</summary>
        <p v-for="{ reason, count, example } in status.skipped" :key="reason + example" class="reason">
          {{ capitalised(reason) }}: {{ count > 1 ? `${formatCount(count)}, such as ${example}` : example }}
        </p>
        <div class="row wrap">
          <AppButton v-if="status.skipped.some(({ areFiles }) => !areFiles)" @click="analyse({ retry: true })"
            >Try again</AppButton
          >
          <AppButton v-if="status.hasPrivateLinks" @click="asksForServer = true"
            >The server is my own…</AppButton
          >
          <template v-if="status.skipped.some(({ areFiles }) => areFiles)">
            <AppButton @click="call('images.dismissSkippedFiles', {})">Dismiss the files</AppButton>
            To try a mended file, add its folder again.
          </template>
        </div>
      </details>
    </NoticeBox>
  </template>
  <OwnServerDialog v-if="asksForServer" @close="asksForServer = false" />
</template>

<style scoped>
.reason {
  margin: 6px 0;
  overflow-wrap: anywhere;
}
</style>
