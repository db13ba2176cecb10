<script setup lang="ts">
import { SearchX } from '@lucide/vue';
import { ref, useTemplateRef, watch } from 'vue';
import { countOf } from '../../resources/format.ts';
import { useQuery } from '../app/query.ts';
import type { TweetFilter } from '../filters/filter.ts';
import EmptyState from '../kit/EmptyState.vue';
import NoticeBox from '../kit/NoticeBox.vue';
import QueryState from '../kit/QueryState.vue';
import ListPages from './ListPages.vue';
import RankedCard from './RankedCard.vue';
import RankStrip from './RankStrip.vue';
import { type WantedModel } from './types.ts';

/** With `unseen`, the tweets of that filter which the reader has not seen; otherwise their test events. */
const props = defineProps<{ model: WantedModel; readerId: string; unseen?: TweetFilter }>();

const PAGE = 25;
const SLOW_MS = 1000;
const offset = ref(0);
const top = useTemplateRef('top');
const query = useQuery('ranking.list', () => ({
  ...props.model,
  reader: props.readerId,
  unseen: props.unseen,
  offset: offset.value,
  limit: PAGE,
}));
useQuery('ranking.readAhead', () => (query.data.value && !props.unseen ? props.model : null), {
  live: false,
});

/** Another list stays while this one loads, but not for so long that it could pass for it. A refresh hides nothing. */
const isSlow = ref(false);
let timer: ReturnType<typeof setTimeout> | undefined;
function expectAnswer(): void {
  clearTimeout(timer);
  timer = setTimeout(() => (isSlow.value = query.loading.value), SLOW_MS);
}
watch(() => JSON.stringify(props), expectAnswer, { immediate: true });
watch(query.loading, (isLoading) => {
  if (isLoading) return;
  clearTimeout(timer);
  isSlow.value = false;
});

function showRank(rank: number): void {
  offset.value = Math.floor((rank - 1) / PAGE) * PAGE;
  top.value?.parentElement?.scrollTo({ top: 0 });
}
watch(
  () => JSON.stringify(props),
  () => showRank(1),
  { flush: 'sync' },
);
</script>

<template>
  <div ref="top" class="stack list" :aria-busy="query.loading.value">
    <NoticeBox v-if="isSlow" role="status">
      Preparing the ranking… In a large study the first list takes a while. You can go on working elsewhere.
    </NoticeBox>
    <QueryState v-else v-slot="{ data }" :query>
      <EmptyState
        v-if="data.total === 0"
        :title="unseen ? 'No unseen tweets match' : 'No test events'"
        :icon="SearchX"
      >
        {{
          unseen
            ? 'Remove a filter, or search for fewer words.'
            : "All of this reader's events lie in the training period. Rank unseen tweets instead."
        }}
      </EmptyState>
      <template v-else>
        <RankStrip
          v-if="data.retweetRanks.length > 0"
          :total="data.total"
          :retweet-ranks="data.retweetRanks"
          :from="offset + 1"
          :to="offset + data.rows.length"
          @pick="showRank"
        />
        <p v-else-if="unseen" class="muted small">
          {{ countOf(data.total, 'tweet') }} that this reader did not write, retweet or pass over, likeliest
          first.
        </p>
        <ol class="stack" aria-label="Ranked tweets">
          <li v-for="row in data.rows" :key="`${readerId} ${row.tweet.id}`">
            <RankedCard :row :reader-id :wanted="model" />
          </li>
        </ol>
        <ListPages :offset :size="PAGE" :total="data.total" @turn="showRank($event + 1)" />
      </template>
    </QueryState>
  </div>
</template>

<style scoped>
.list {
  max-width: 820px;
  margin: auto;
}
ol {
  gap: 8px;
  padding: 0;
  list-style: none;
}
</style>
