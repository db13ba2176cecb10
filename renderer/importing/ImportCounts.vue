<script setup lang="ts">
import { computed } from 'vue';
import { formatCount } from '../../resources/format.ts';
import StatTile from '../kit/StatTile.vue';
import { type Counts, skippedIn } from './store.ts';

const { counts } = defineProps<{ counts: Counts }>();

const tiles = computed(() => [
  { label: 'Records read', count: counts.records + counts.follows + counts.knownFollows },
  { label: 'New tweets', count: counts.tweets },
  { label: 'New retweets', count: counts.retweets },
  // Only records that are nothing but a profile count, so a zero would read as if the tweets had brought none.
  ...(counts.accounts > 0 ? [{ label: 'New profiles', count: counts.accounts }] : []),
  { label: 'Duplicates', count: counts.duplicates + counts.knownFollows },
  { label: 'Skipped', count: skippedIn(counts) },
  ...(counts.follows > 0 ? [{ label: 'New follows', count: counts.follows }] : []),
]);
const remarks = computed(() => [
  ...counts.skipped.map((remark) => ({ ...remark, tag: 'Skipped' })),
  ...counts.notes.map((remark) => ({ ...remark, tag: 'Imported' })),
]);
</script>

<template>
  <div class="tiles counts">
    <StatTile v-for="{ label, count } in tiles" :key="label" :label :value="formatCount(count)" />
  </div>
  <table v-if="remarks.length > 0" aria-label="Skipped records and notes">
    <thead>
      <tr>
        <th class="number">Records</th>
        <th>What happened</th>
        <th>Where</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="{ tag, reason, count, places } in remarks" :key="reason">
        <td class="number">{{ formatCount(count) }}</td>
        <td>
          <span class="tag" :class="{ warning: tag === 'Skipped' }">{{ tag }}</span> {{ reason }}
        </td>
        <td class="muted">
          <details v-if="places.length > 1">
            <summary>{{ places[0] }}, and more</summary>
            <p v-for="(place, index) in places.slice(1)" :key="index">{{ place }}</p>
            <p v-if="count > places.length">and {{ formatCount(count - places.length) }} more</p>
          </details>
          <template v-else>{{ places[0] }}</template>
        </td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.counts {
  grid-template-columns: repeat(auto-fit, minmax(104px, 1fr));
}
td {
  vertical-align: top;
  overflow-wrap: anywhere;
}
th.number {
  width: 70px;
}
.tag {
  margin-right: 4px;
}
summary {
  font-weight: inherit;
}
</style>
