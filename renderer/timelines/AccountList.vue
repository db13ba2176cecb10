<script setup lang="ts">
import { ArrowDown, ArrowUp, Library } from '@lucide/vue';
import { useVirtualizer } from '@tanstack/vue-virtual';
import { computed, ref, useTemplateRef, watch } from 'vue';
import { type RouteLocationRaw, RouterLink, useRoute } from 'vue-router';
import { countOf } from '../../resources/format.ts';
import { useQuery } from '../app/query.ts';
import QueryState from '../kit/QueryState.vue';
import { useAccountKinds } from './account-kinds.ts';
import AccountRow from './AccountRow.vue';

defineProps<{ chosen?: string }>();

const ROW_HEIGHT = 30;
const STEP = 40;
const COLUMNS = [
  { sort: 'handle', label: 'Account', help: 'By handle' },
  { sort: 'retweets', label: 'Retweets', help: 'How many tweets it retweeted' },
  {
    sort: 'sentimentShare',
    label: 'Sent.',
    help: 'Sentiment share: how many of its retweets have a positive or negative word',
  },
  {
    sort: 'ap',
    label: 'AP',
    help: 'Average precision: how well the best model ranks its test events, from 0 to 1',
  },
] as const;
type Sort = (typeof COLUMNS)[number]['sort'];

const route = useRoute();
const { kinds, kind, selection } = useAccountKinds();
const [like, sort, reversed, firstVisible] = [ref(''), ref<Sort>('retweets'), ref(false), ref(0)];
const query = computed(() => ({
  like: like.value,
  sort: sort.value,
  reversed: reversed.value,
  ...selection.value,
}));
const accounts = useQuery('accounts.page', () => ({
  query: query.value,
  offset: Math.max(0, Math.floor(firstVisible.value / STEP) - 1) * STEP,
  limit: 4 * STEP,
}));
const total = computed(() => accounts.data.value?.total ?? 0);

const scroller = useTemplateRef('scroller');
const virtualizer = useVirtualizer(
  computed(() => ({
    count: total.value,
    getScrollElement: () => scroller.value,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  })),
);
const items = computed(() =>
  virtualizer.value.getVirtualItems().flatMap(({ index, start }) => {
    const account = accounts.data.value?.rows[index - accounts.data.value.offset];
    return account ? [{ index, start, account }] : [];
  }),
);
/** The list is one stop for the Tab key; arrows move within it. */
const focused = ref(0);
const tabStop = computed(
  () => (items.value.find(({ index }) => index === focused.value) ?? items.value[0])?.index,
);

watch(
  () => virtualizer.value.range?.startIndex,
  (index = 0) => (firstVisible.value = index),
);
watch(
  () => JSON.stringify(query.value),
  () => scroller.value?.scrollTo({ top: 0 }),
);

const routeTo = (account?: string): RouteLocationRaw => ({
  // The filter of a list of events may name what tweets alone do not have.
  query: {
    ...route.query,
    ...(route.query.of && { filter: undefined }),
    account,
    order: undefined,
    of: undefined,
  },
});
const isAscending = computed(() => (sort.value === 'handle') !== reversed.value);

function sortBy(column: Sort): void {
  reversed.value = column === sort.value && !reversed.value;
  sort.value = column;
}

function focusRow(index: number): void {
  scroller.value?.querySelector<HTMLElement>(`[aria-rowindex="${index + 2}"] a`)?.focus();
}
</script>

<template>
  <section class="accounts" aria-label="Accounts">
    <RouterLink class="row whole" :class="{ chosen: !chosen }" :to="routeTo()" :aria-current="!chosen">
      <Library :size="15" aria-hidden="true" /> The whole study
    </RouterLink>
    <div class="row finder">
      <input
        v-model="like"
        type="search"
        maxlength="200"
        aria-label="Find an account"
        placeholder="Find…"
        @keydown.down.prevent="focusRow(tabStop)"
      />
      <select v-model="kind" aria-label="Which accounts">
        <option v-for="{ value, label } in kinds" :key="value" :value>{{ label }}</option>
      </select>
    </div>
    <div
      class="table"
      role="table"
      aria-label="Accounts"
      :aria-rowcount="total + 1"
      :aria-busy="accounts.loading.value"
    >
      <div class="line head small" role="row" aria-rowindex="1">
        <span
          v-for="column in COLUMNS"
          :key="column.sort"
          role="columnheader"
          :aria-sort="sort !== column.sort ? undefined : isAscending ? 'ascending' : 'descending'"
        >
          <button :title="column.help" @click="sortBy(column.sort)">
            {{ column.label
            }}<component
              :is="isAscending ? ArrowUp : ArrowDown"
              v-if="sort === column.sort"
              :size="11"
              aria-hidden="true"
            />
          </button>
        </span>
      </div>
      <div
        ref="scroller"
        class="scroller"
        role="rowgroup"
        @keydown.down.prevent="focusRow(focused + 1)"
        @keydown.up.prevent="focusRow(focused - 1)"
      >
        <div :style="{ height: `${virtualizer.getTotalSize()}px` }" />
        <AccountRow
          v-for="{ index, start, account } in items"
          :key="account.id"
          class="line"
          :account
          :is-chosen="account.id === chosen"
          :is-tab-stop="index === tabStop"
          :aria-rowindex="index + 2"
          :style="{ top: `${start}px`, height: `${ROW_HEIGHT}px` }"
          @focusin="focused = index"
          @choose="$router.push(routeTo($event))"
        />
      </div>
    </div>
    <div class="muted small foot">
      <QueryState :query="accounts"
        ><span role="status">{{
          total > 0 ? countOf(total, 'account') : 'No account matches'
        }}</span></QueryState
      >
    </div>
  </section>
</template>

<style scoped>
.accounts {
  display: grid;
  grid-template: auto auto minmax(0, 1fr) auto / minmax(0, 1fr);
  border-right: 1px solid var(--line);
  background: var(--surface);
}
.whole {
  height: 32px;
  margin: 10px 8px 8px;
  padding: 0 8px;
  border-radius: var(--radius);
  color: inherit;
  font-weight: 500;
  text-decoration: none;
}
.finder {
  gap: 6px;
  padding: 0 8px 4px;
}
.finder input {
  flex: 1;
  width: 0;
}
.finder select {
  width: 142px;
}
.table {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
}
.line {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 52px 48px 40px;
  align-items: center;
  padding: 0 8px 0 16px;
  text-align: end;
}
.head,
.scroller {
  overflow: hidden auto;
  scrollbar-gutter: stable;
}
.head {
  border-bottom: 1px solid var(--line);
  color: var(--muted);
}
.head > *,
.head button {
  display: flex;
  align-items: center;
  justify-content: end;
  gap: 1px;
}
.head > :first-child {
  justify-content: start;
}
.head button {
  flex: none;
  height: 28px;
  outline-offset: -2px;
}
[aria-sort] {
  color: var(--text);
  font-weight: 500;
}
.scroller {
  position: relative;
}
.whole:hover {
  background: var(--sunken);
}
.whole.chosen {
  background: var(--accent-soft);
  color: var(--accent);
}
.foot {
  padding: 6px 16px;
  border-top: 1px solid var(--line);
}
</style>
