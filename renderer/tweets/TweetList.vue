<script setup lang="ts">
import { SearchX } from '@lucide/vue';
import { useVirtualizer } from '@tanstack/vue-virtual';
import {
  type ComponentPublicInstance,
  computed,
  nextTick,
  ref,
  shallowRef,
  useTemplateRef,
  watch,
} from 'vue';
import { countOf } from '../../resources/format.ts';
import { useQuery } from '../app/query.ts';
import AppButton from '../kit/AppButton.vue';
import EmptyState from '../kit/EmptyState.vue';
import QueryState from '../kit/QueryState.vue';
import TweetCard from './TweetCard.vue';
import type { Row, View } from './types.ts';

const props = defineProps<{ view: View; label: string }>();
defineSlots<{ default?(props: { row: Row; isAtBoundary: boolean }): unknown; empty?(): unknown }>();

/** Rows are asked for in steps, some way to either side of those on screen, and no others are held. */
const STEP = 5;
/** A page cannot be a million cards tall, so the list covers a stretch of rows that grows as one scrolls. */
const STRETCH = 400;

const viewKey = computed(() => JSON.stringify(props.view));
/** The view whose rows are on screen. They stay until those of the next one arrive. */
const shownKey = shallowRef<string>();
const [start, end] = [ref(0), ref(STRETCH)];
const visible = shallowRef([0, 0]);

const query = useQuery('tweets.page', () => {
  const [first, last] = shownKey.value === viewKey.value ? visible.value : [0, 0];
  const offset = Math.max(0, (Math.floor(first / STEP) - 1) * STEP);
  return { view: props.view, offset, limit: (Math.floor(last / STEP) + 3) * STEP - offset };
});
const page = query.data;
const total = computed(() => page.value?.total);

const scroller = useTemplateRef('scroller');
/** Heights are remembered by row, wherever the stretch starts. */
const keyOfRow = computed(() => {
  const first = start.value;
  return (index: number) => first + index;
});
const virtualizer = useVirtualizer(
  computed(() => ({
    count: Math.max(0, Math.min(end.value, total.value ?? 0) - start.value),
    getScrollElement: () => scroller.value,
    getItemKey: keyOfRow.value,
    estimateSize: () => 140,
    overscan: 2,
  })),
);
const items = computed(() =>
  virtualizer.value.getVirtualItems().map((item) => {
    const index = start.value + item.index;
    return { item, index, row: page.value?.rows[index - page.value.offset] };
  }),
);
const measure = (element: Element | ComponentPublicInstance | null) =>
  virtualizer.value.measureElement(element as Element | null);

watch(items, (shown) => {
  if (shown.length === 0) return;
  visible.value = [shown[0].index, shown[shown.length - 1].index];
  if (visible.value[1] > end.value - STRETCH / 2) end.value += STRETCH;
});
watch(
  page,
  (answer) => {
    if (shownKey.value === viewKey.value && start.value < (answer?.total ?? 0)) return;
    [shownKey.value, start.value, end.value, visible.value] = [viewKey.value, 0, STRETCH, [0, 0]];
    scroller.value?.scrollTo({ top: 0 });
  },
  { flush: 'sync' },
);

async function jumpTo(index: number): Promise<void> {
  [start.value, end.value] = [Math.max(0, index - STRETCH), index + STRETCH];
  await nextTick();
  virtualizer.value.scrollToIndex(index - start.value, { align: 'start' });
}

/** The card that a key asked for, until it has been drawn: quick keys outrun the rows. */
let wanted: number | undefined;

function focusWanted(): void {
  const next = scroller.value?.querySelector<HTMLElement>(`[data-index="${wanted}"]`);
  if (!next) return;
  wanted = undefined;
  next.focus({ preventScroll: true });
  next.scrollIntoView({ block: 'nearest' });
}
watch(items, () => wanted !== undefined && focusWanted(), { flush: 'post' });

function moveFocus(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  if (target.closest('input, textarea, select') || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === 'Escape') scroller.value?.focus();
  if (event.key !== 'j' && event.key !== 'k') return;
  const from = target.closest<HTMLElement>('[data-index]')?.dataset.index;
  const index = from ? Number(from) + (event.key === 'j' ? 1 : -1) : virtualizer.value.range?.startIndex;
  wanted = index !== undefined && index >= 0 && index < virtualizer.value.options.count ? index : undefined;
  focusWanted();
}

defineExpose({ shownKey, total, boundary: computed(() => page.value?.boundary ?? null), jumpTo });
</script>

<template>
  <div
    ref="scroller"
    class="scroller"
    tabindex="0"
    role="region"
    :aria-label="label"
    :aria-busy="query.loading.value"
    aria-keyshortcuts="j k"
    @keydown="moveFocus"
    @focusout="wanted = undefined"
  >
    <QueryState :query>
      <slot v-if="total === 0" name="empty">
        <EmptyState title="No tweets match" :icon="SearchX"
          >Remove a filter, or search for fewer words.</EmptyState
        >
      </slot>
      <div v-else class="rows" :style="{ height: `${virtualizer.getTotalSize()}px` }">
        <AppButton v-if="start > 0" class="earlier" @click="jumpTo(start)"
          >Show the {{ countOf(start, 'tweet') }} above</AppButton
        >
        <template v-for="{ item, index, row } in items" :key="`${index} ${row?.tweet.id}`">
          <div
            v-if="row"
            :ref="measure"
            class="item"
            tabindex="-1"
            :data-index="item.index"
            :style="{ translate: `0 ${item.start}px` }"
          >
            <slot :row :is-at-boundary="index === page?.boundary"><TweetCard :tweet="row.tweet" /></slot>
          </div>
          <div
            v-else
            class="item waiting"
            :style="{ translate: `0 ${item.start}px`, height: `${item.size}px` }"
          />
        </template>
      </div>
    </QueryState>
  </div>
</template>

<style scoped>
.scroller {
  min-height: 0;
  padding: 0 16px 12px;
  overflow: hidden auto;
  overflow-anchor: none;
  outline-offset: -2px;
  scrollbar-gutter: stable;
}
.rows {
  position: relative;
  container: tweets / inline-size;
  max-width: 820px;
  margin: auto;
}
.item {
  position: absolute;
  width: 100%;
  padding-top: 8px;
  outline: 0;
  scroll-margin: 12px;
}
.item:focus-visible > :deep(article) {
  outline: 2px solid var(--accent);
}
.waiting::after {
  display: block;
  height: 100%;
  border-radius: var(--radius-large);
  background: var(--sunken);
  content: '';
}
.earlier {
  position: absolute;
  z-index: 1;
  top: 2px;
  left: 50%;
  translate: -50%;
  box-shadow: var(--shadow);
}
</style>
