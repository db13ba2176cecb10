<script setup lang="ts">
import { CloudDownload, Files, FolderOpen, Radar } from '@lucide/vue';
import { computed, onUnmounted, ref } from 'vue';
import { useJob } from '../app/jobs.ts';
import { useQuery } from '../app/query.ts';
import CollectDialog from '../collecting/CollectDialog.vue';
import MissingAccounts from '../collecting/MissingAccounts.vue';
import AppButton from '../kit/AppButton.vue';
import JobProgress from '../kit/JobProgress.vue';
import PanelCard from '../kit/PanelCard.vue';
import ScreenPage from '../kit/ScreenPage.vue';
import ImportHistory from './ImportHistory.vue';
import ImportOutcome from './ImportOutcome.vue';
import MatchDialog from './MatchDialog.vue';
import SavedMatches from './SavedMatches.vue';
import { useImporting } from './store.ts';
import UnreadFiles from './UnreadFiles.vue';

const importing = useImporting();
const jobs = (
  [
    'imports.run',
    'imports.takeBack',
    'collect.run',
    'collect.update',
    'collect.listen',
    'collect.sample',
  ] as const
).map(useJob);
const running = computed(() => jobs.find((job) => job.value)?.value);
const isBusy = computed(() => running.value !== undefined);
const isCollecting = ref(false);
// The table stays listed, but its dialog must not spring up at the next visit.
onUnmounted(() => (importing.matching = undefined));
const networks = useQuery('collect.networks', () => ({}), { live: false }).data;
</script>

<template>
  <ScreenPage title="Import" subtitle="Bring tweets into this study">
    <div class="ways">
      <PanelCard title="From files">
        <p class="muted">
          Drop files, folders or zip files anywhere in this window. Undertone tells their form by their
          content: the Twitter APIs, an X archive, Zeeschuimer, rtweet, twarc, academictwitteR, snscrape,
          Bluesky, Mastodon, follow lists, and any CSV, Excel, Parquet or JSON table with a column of text.
        </p>
        <div class="row wrap">
          <AppButton primary :icon="Files" :disabled="isBusy" @click="importing.choose('files')"
            >Choose files…</AppButton
          >
          <AppButton :icon="FolderOpen" :disabled="isBusy" @click="importing.choose('folder')"
            >Choose a folder…</AppButton
          >
        </div>
      </PanelCard>
      <PanelCard title="From the internet">
        <p class="muted">
          Collect accounts or a search from Bluesky, Mastodon or X, or listen to Bluesky. Or download four
          weeks of tweets by the US Congress to try things on.
        </p>
        <div class="row wrap">
          <AppButton :icon="Radar" :disabled="isBusy" @click="isCollecting = true">Collect…</AppButton>
          <AppButton :icon="CloudDownload" :disabled="isBusy" @click="importing.getRealSample()"
            >Get a real sample</AppButton
          >
        </div>
      </PanelCard>
    </div>
    <UnreadFiles v-if="importing.unread.length > 0" :is-busy />
    <PanelCard v-if="running"><JobProgress :job="running" /></PanelCard>
    <ImportOutcome v-else-if="importing.outcome" :outcome="importing.outcome" />
    <MissingAccounts v-if="!running" />
    <ImportHistory :is-busy />
    <SavedMatches />
    <MatchDialog
      v-if="importing.matching"
      :key="importing.matching.path + importing.matching.file"
      :table="importing.matching"
    />
    <CollectDialog v-if="isCollecting && networks" :networks @close="isCollecting = false" />
  </ScreenPage>
</template>

<style scoped>
.ways {
  display: grid;
  grid-template-columns: 3fr 2fr;
  gap: 14px;
}
.ways .row {
  margin-top: auto;
}
</style>
