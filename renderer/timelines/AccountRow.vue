<script setup lang="ts">
import { Ban, Bot } from '@lucide/vue';
import type { ResultOf } from '../../main/api/types.ts';
import { formatCount, formatDecimal, formatShare } from '../../resources/format.ts';

defineProps<{
  account: ResultOf<'accounts.page'>['rows'][number];
  isChosen: boolean;
  isTabStop: boolean;
}>();
/** A `RouterLink` would have to keep the filter, so every row would be drawn again before the list could ask for its tweets. */
defineEmits<{ choose: [id: string] }>();
</script>

<template>
  <div class="account number" :class="{ chosen: isChosen, muted: account.isExcluded }" role="row">
    <span class="row name" role="rowheader">
      <a
        class="truncate"
        :href="`#/timelines?account=${encodeURIComponent(account.id)}`"
        :title="account.name ?? undefined"
        :tabindex="isTabStop ? 0 : -1"
        :aria-current="isChosen"
        @click.prevent="$emit('choose', account.id)"
      >
        <bdi>{{ account.handle ?? account.id }}</bdi>
      </a>
      <Ban v-if="account.isExcluded" :size="13" role="img" aria-label="excluded" />
      <Bot v-else-if="account.automated" class="bot" :size="14" role="img" aria-label="looks automated" />
    </span>
    <span role="cell">{{ formatCount(account.retweets) }}</span>
    <span role="cell" class="muted">{{ formatShare(account.sentimentShare) }}</span>
    <span role="cell" class="muted">{{ formatDecimal(account.ap, 2) }}</span>
  </div>
</template>

<style scoped>
.account {
  position: absolute;
  width: 100%;
}
.name {
  gap: 5px;
}
.name a {
  color: inherit;
  outline: 0;
  text-decoration: none;
}
.name a::after {
  position: absolute;
  inset: 0;
  content: '';
}
.account:has(:focus-visible) {
  outline: 2px solid var(--accent);
  outline-offset: -2px;
}
.account:hover {
  background: var(--sunken);
}
.account.chosen {
  background: var(--accent-soft);
  color: var(--accent);
}
.bot {
  color: var(--warning);
}
</style>
