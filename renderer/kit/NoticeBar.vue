<script setup lang="ts">
import { X } from '@lucide/vue';
import { computed } from 'vue';
import { type Notice, notices } from '../app/notices.ts';
import AppButton from './AppButton.vue';
import NoticeBox from './NoticeBox.vue';

const { place } = defineProps<{ /** A dialog's; without it, the window's own. */ place?: symbol }>();

const waiting = computed(() => [...notices.values()].filter((notice) => notice.place === place));
const newest = computed(() => waiting.value.at(-1));

function act({ text, action }: Notice): unknown {
  notices.delete(text);
  return action?.run();
}
</script>

<template>
  <NoticeBox v-if="newest" :key="newest.text" :tone="newest.isFailure ? 'danger' : 'info'">
    <div class="words">{{ newest.text }}</div>
    <template #actions>
      <span v-if="waiting.length > 1" class="tag">{{ waiting.length - 1 }} more</span>
      <AppButton v-if="newest.action" @click="act(newest)">{{ newest.action.label }}</AppButton>
      <AppButton quiet :icon="X" label="Dismiss" @click="notices.delete(newest.text)" />
    </template>
  </NoticeBox>
</template>

<style scoped>
.words {
  max-height: 20vh;
  overflow: auto;
}
</style>
