<script setup lang="ts">
import { Eraser } from '@lucide/vue';
import { computed, ref, shallowRef } from 'vue';
import type { ResultOf } from '../../main/api/types.ts';
import { formatCount, formatTime } from '../../resources/format.ts';
import { describeRemoved } from '../../resources/removal.ts';
import { call } from '../app/api.ts';
import { confirmFirst, notify } from '../app/notices.ts';
import { useQuery } from '../app/query.ts';
import CollectionActions from '../collecting/CollectionActions.vue';
import AppButton from '../kit/AppButton.vue';
import ModalDialog from '../kit/ModalDialog.vue';
import PanelCard from '../kit/PanelCard.vue';
import QueryState from '../kit/QueryState.vue';
import { refuseDuringTraining } from '../removal/erase.ts';
import EraseDialog from '../removal/EraseDialog.vue';
import ImportCounts from './ImportCounts.vue';
import { skippedIn, useImporting } from './store.ts';

type Entry = ResultOf<'imports.list'>[number];

const STATES = {
  unfinished: { label: 'Unfinished', help: 'The same import again goes on from where this one stopped.' },
  leaving: { label: 'Partly taken back', help: 'It was cut short. Finish it with the button above.' },
};

defineProps<{ isBusy: boolean }>();
const importing = useImporting();
const imports = useQuery('imports.list', () => ({}));
const collections = useQuery('collect.list', () => ({}));
const opened = shallowRef<Entry>();
const isErasing = ref(false);

const COLUMNS = [
  { name: 'Tweets', countIn: (entry: Entry) => entry.tweets },
  { name: 'Retweets', countIn: (entry: Entry) => entry.retweets },
  { name: 'Profiles', countIn: (entry: Entry) => entry.accounts, isRare: true },
  { name: 'Follows', countIn: (entry: Entry) => entry.follows, isRare: true },
  { name: 'Skipped', countIn: skippedIn },
];
const columns = computed(() =>
  COLUMNS.filter(({ countIn, isRare }) => !isRare || imports.data.value?.some(countIn)),
);

const collectionsOf = (entry: Entry) =>
  collections.data.value?.filter(({ number }) => number === entry.number) ?? [];

async function takeBack({ number, source }: Entry): Promise<void> {
  refuseDuringTraining();
  const text = `This removes what only "${source}" brought, from the study and from any backup that an upgrade left beside it. Whatever other imports brought stays, and so do tweets that have been coded. Your files are not touched.`;
  if (!(await confirmFirst({ title: 'Take this import back?', text, action: 'Take back', isFinal: true })))
    return;
  importing.outcome = undefined;
  notify({ text: describeRemoved(await call('imports.takeBack', { number })) });
}
</script>

<template>
  <PanelCard title="Imports in this study" help="The counts are of what was new to the study at the time.">
    <template #actions>
      <AppButton :icon="Eraser" :disabled="isBusy" @click="isErasing = true">Erase…</AppButton>
    </template>
    <EraseDialog v-if="isErasing" @close="isErasing = false" />
    <QueryState v-slot="{ data }" :query="imports">
      <p v-if="data.length === 0" class="muted">Nothing has been imported yet.</p>
      <table v-else>
        <thead>
          <tr>
            <th>Source</th>
            <th>When</th>
            <th v-for="{ name } in columns" :key="name" class="number">
              {{ name }}
            </th>
            <th><span class="visually-hidden">Actions</span></th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="entry in data" :key="entry.number">
            <th scope="row">
              <button class="link" @click="opened = entry">{{ entry.source }}</button>
              <span
                v-if="entry.state !== 'finished' && !isBusy"
                class="tag warning"
                :title="STATES[entry.state].help"
                >{{ STATES[entry.state].label }}</span
              >
            </th>
            <td class="muted when">{{ formatTime(entry.startedAt) }}</td>
            <td v-for="{ name, countIn } in columns" :key="name" class="number">
              {{ formatCount(countIn(entry)) }}
            </td>
            <td class="number when">
              <CollectionActions
                v-for="collection in collectionsOf(entry)"
                :key="collection.number"
                :collection
                :is-busy
              />
              <AppButton quiet :disabled="isBusy" @click="takeBack(entry)">Take back…</AppButton>
            </td>
          </tr>
        </tbody>
      </table>
    </QueryState>
    <ModalDialog
      v-if="opened"
      open
      :title="opened.source"
      :description="formatTime(opened.startedAt)"
      :width="860"
      @update:open="opened = undefined"
    >
      <ImportCounts :counts="opened" />
    </ModalDialog>
  </PanelCard>
</template>

<style scoped>
.link {
  margin-right: 8px;
  overflow-wrap: anywhere;
}
.when {
  white-space: nowrap;
}
</style>
