<script setup lang="ts">
import AppButton from '../kit/AppButton.vue';
import ModalDialog from '../kit/ModalDialog.vue';
import NoticeBar from '../kit/NoticeBar.vue';
import { question } from './notices.ts';
</script>

<template>
  <div class="notices" aria-live="polite"><NoticeBar /></div>
  <ModalDialog
    v-if="question"
    :open="true"
    :width="420"
    :title="question.title"
    :description="question.text"
    @update:open="question.answer(false)"
  >
    <template #actions>
      <AppButton @click="question.answer(false)">{{ question.refusal ?? 'Cancel' }}</AppButton>
      <AppButton primary :danger="question.isFinal" @click="question.answer(true)">{{
        question.action
      }}</AppButton>
    </template>
  </ModalDialog>
</template>

<style scoped>
/* A row of the window's own, so that a notice never covers a button. */
.notices {
  grid-row: 2;
}
.notices > .notice {
  padding: 4px 10px 4px 19px;
  border-top: 1px solid var(--line);
  border-radius: 0;
}
</style>
