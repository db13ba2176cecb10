<script setup lang="ts">
import { countOf, formatTime } from '../../resources/format.ts';
import type { Preview } from './store.ts';

const KINDS = {
  tweet: 'Tweet',
  retweet: 'Retweet',
  account: 'Profile',
  follows: 'Follow',
  skipped: 'Skipped',
  note: 'Note',
};

defineProps<{ preview: Preview }>();
</script>

<template>
  <section class="stack preview" aria-label="Preview" tabindex="0">
    <h3 class="eyebrow">The first of {{ countOf(preview.rows, 'row') }}, as they will come in</h3>
    <p v-if="preview.remarks.length > 0" class="muted small">{{ preview.remarks.join(' ') }}</p>
    <p v-if="preview.records.length === 0" class="muted">Nothing yet.</p>
    <div v-for="({ kind, account, time, text }, index) in preview.records" :key="index">
      <p class="row">
        <span class="tag" :class="kind === 'skipped' || kind === 'note' ? 'warning' : 'accent'">{{
          KINDS[kind]
        }}</span>
        <strong class="truncate">{{ account }}</strong>
        <span v-if="time !== undefined" class="muted small push">{{ formatTime(time) }}</span>
      </p>
      <p class="words" dir="auto">{{ text }}</p>
    </div>
  </section>
</template>

<style scoped>
.preview {
  overflow: auto;
  padding-right: 8px;
}
.words {
  display: -webkit-box;
  margin-top: 2px;
  overflow: hidden;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
  overflow-wrap: anywhere;
}
</style>
