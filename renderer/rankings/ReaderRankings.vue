<script setup lang="ts">
import { UserX } from '@lucide/vue';
import { computed } from 'vue';
import { RouterLink } from 'vue-router';
import { useParameter } from '../filters/route.ts';
import { useQuery } from '../app/query.ts';
import { accountRoute, useFilter } from '../filters/filter.ts';
import FilterBar from '../filters/FilterBar.vue';
import EmptyState from '../kit/EmptyState.vue';
import QueryState from '../kit/QueryState.vue';
import SegmentedControl from '../kit/SegmentedControl.vue';
import ExportLists from './ExportLists.vue';
import ModelGate from './ModelGate.vue';
import RankedList from './RankedList.vue';
import ReaderPicker from './ReaderPicker.vue';
import ReaderTastes from './ReaderTastes.vue';
import { handleOf, type WantedModel } from './types.ts';

const props = defineProps<{ model: WantedModel }>();

const TABS = [
  { value: 'test', label: 'Test events' },
  { value: 'unseen', label: 'Unseen tweets' },
  { value: 'tastes', label: 'Tastes' },
];

const query = useQuery('ranking.readers', () => props.model);
const [readerId, tab, filter] = [useParameter('reader'), useParameter('tab'), useFilter()];
const reader = computed(
  () => query.data.value?.find(({ id }) => id === readerId.value) ?? query.data.value?.[0],
);
</script>

<template>
  <QueryState v-slot="{ data: readers }" :query>
    <div v-if="reader" class="panes">
      <ReaderPicker :readers :model-value="reader.id" @update:model-value="readerId = $event" />
      <section aria-label="The reader's ranking">
        <header class="stack">
          <div class="row">
            <h2 class="truncate">
              <bdi>{{ reader.name || handleOf(reader) }}</bdi>
            </h2>
            <span class="muted small truncate">{{ reader.attributes.join(' · ') }}</span>
            <RouterLink class="small" :to="accountRoute(reader.id)">Timeline</RouterLink>
            <SegmentedControl
              class="push"
              label="What to show"
              :options="TABS"
              :model-value="tab ?? 'test'"
              @update:model-value="tab = $event"
            />
            <ExportLists :model :reader :unseen="tab === 'unseen' ? filter : undefined" />
          </div>
          <FilterBar v-if="tab === 'unseen'" v-model="filter" />
        </header>
        <div class="content" tabindex="0">
          <ReaderTastes v-if="tab === 'tastes'" :reader-id="reader.id" :wanted="model" />
          <ModelGate v-else-if="tab === 'unseen'" :wanted="model">
            <RankedList :model :reader-id="reader.id" :unseen="filter" />
          </ModelGate>
          <RankedList v-else :model :reader-id="reader.id" />
        </div>
      </section>
    </div>
    <EmptyState v-else title="This run's readers have left the study" :icon="UserX">
      <RouterLink to="/ablation">Run an ablation</RouterLink> on what it holds now.
    </EmptyState>
  </QueryState>
</template>

<style scoped>
.panes {
  display: grid;
  grid-template: minmax(0, 1fr) / 250px minmax(0, 1fr);
}
section {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
}
header {
  gap: 8px;
  padding: 12px 20px;
  border-bottom: 1px solid var(--line);
}
h2 {
  font-size: 15px;
}
.content {
  position: relative;
  padding: 14px 20px 24px;
  overflow: auto;
  outline-offset: -2px;
  scrollbar-gutter: stable;
}
</style>
