<script setup lang="ts">
import { X } from '@lucide/vue';
import {
  DialogContent,
  DialogDescription,
  DialogOverlay,
  DialogPortal,
  DialogRoot,
  DialogTitle,
} from 'reka-ui';
import { provide, ref } from 'vue';
import { clearFailures, confirmFirst, useNoticePlace } from '../app/notices.ts';
import { DISCARD, useUnsaved } from '../app/unsaved.ts';
import AppButton from './AppButton.vue';
import { checkFields, LATE_FIELDS, type LateField } from './fields.ts';
import NoticeBar from './NoticeBar.vue';
import NoticeBox from './NoticeBox.vue';

const { width = 480, unsaved } = defineProps<{
  title: string;
  description?: string;
  width?: number;
  /** It holds work that closing would lose, so Esc, a click beside it, leaving and quitting all ask first. */
  unsaved?: boolean;
  /** Stays in sight above the buttons, as does any failure that is not caught while the dialog is open. */
  problem?: string;
}>();
const open = defineModel<boolean>('open', { required: true });

const place = useNoticePlace(open);
const body = ref<HTMLElement>();
const lateFields = new Set<LateField>();
let isWaiting = false;
provide(LATE_FIELDS, lateFields);

const late = (): LateField[] => [...lateFields].filter((field) => field.isLate());
useUnsaved(() => open.value && unsaved, { discard: () => (open.value = false) });

async function dismiss(): Promise<void> {
  const hasRefusedText = [
    ...(body.value?.querySelectorAll<HTMLInputElement>('[aria-invalid=true]') ?? []),
  ].some(({ value }) => value !== '');
  if ((unsaved || hasRefusedText || late().length > 0) && !(await confirmFirst(DISCARD))) return;
  clearFailures(place);
  open.value = false;
}

/** A failure is about the last thing that was tried. */
function beforeButton(event: MouseEvent): HTMLButtonElement | null {
  const button = (event.target as Element).closest('button');
  if (button) clearFailures(place);
  return button;
}

/** The main button acts on what is typed, or not at all. */
async function beforeAction(event: MouseEvent): Promise<void> {
  const button = beforeButton(event);
  if (!button?.matches('.primary') || !body.value) return;
  const isValid = checkFields(body.value);
  if (isValid && late().length === 0) return;
  event.preventDefault();
  event.stopPropagation();
  if (!isValid || isWaiting) return;
  isWaiting = true;
  await Promise.all(late().map((field) => field.handOver())).finally(() => (isWaiting = false));
  if (button.isConnected) setTimeout(() => button.click());
}
</script>

<template>
  <DialogRoot :open @update:open="dismiss">
    <DialogPortal>
      <DialogOverlay class="modal-overlay" @click="dismiss" />
      <DialogContent
        class="floating stack modal-dialog"
        :style="{ width: `${width}px` }"
        @interact-outside.prevent
      >
        <div class="modal-heading">
          <DialogTitle>{{ title }}</DialogTitle>
          <DialogDescription class="muted">{{ description }}</DialogDescription>
        </div>
        <div
          v-if="$slots.default"
          ref="body"
          class="stack modal-body"
          @submit.capture="clearFailures(place)"
          @click.capture="beforeButton"
        >
          <slot />
        </div>
        <NoticeBox v-if="problem" tone="danger">{{ problem }}</NoticeBox>
        <NoticeBar :place />
        <div v-if="$slots.actions" class="row wrap modal-actions" @click.capture="beforeAction">
          <slot name="actions" />
        </div>
        <AppButton quiet class="modal-close" :icon="X" label="Close" @click="dismiss" />
      </DialogContent>
    </DialogPortal>
  </DialogRoot>
</template>

<style>
.modal-overlay {
  position: fixed;
  z-index: 30;
  inset: 0;
  background: rgb(10 8 30 / 45%);
}
/* Held by its top, so that its controls stay under the hand when it grows or shrinks. */
.modal-dialog {
  position: fixed;
  top: 6vh;
  left: 50%;
  max-width: 94vw;
  max-height: 88vh;
  padding: 18px 20px;
  outline: 0;
  overflow-wrap: break-word;
  translate: -50%;
}
.modal-dialog:not(:has(.modal-body)) {
  top: 24vh;
}
.modal-heading {
  padding-right: 28px;
}
.modal-heading h2 {
  display: -webkit-box;
  overflow: hidden;
  font-size: 15px;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}
.modal-body {
  margin: -4px;
  padding: 4px;
  overflow: auto;
}
.modal-body label {
  max-width: 100%;
  overflow-wrap: anywhere;
}
/* The field says what is wrong with it, and the engine's refusal would only say it again. */
.modal-dialog:has([aria-invalid='true']) .notice.danger {
  display: none;
}
.modal-actions {
  justify-content: end;
}
.modal-close {
  position: absolute;
  top: 14px;
  right: 14px;
}
</style>
