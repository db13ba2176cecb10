<script setup lang="ts">
import { type Component, ref } from 'vue';

type Handler = (event: MouseEvent) => unknown;

const { onClick = [] } = defineProps<{
  primary?: boolean;
  quiet?: boolean;
  danger?: boolean;
  icon?: Component;
  /** The name of a button that shows only its icon. */
  label?: string;
  type?: 'button' | 'submit';
  /** `@click`. Until its promise settles, the button takes no other click. */
  onClick?: Handler | Handler[];
}>();

const isBusy = ref(false);

async function act(event: MouseEvent): Promise<void> {
  if (isBusy.value) return event.preventDefault();
  const results = [onClick].flat().map((handle) => handle(event));
  isBusy.value = results.some((result) => result instanceof Promise);
  await Promise.all(results).finally(() => (isBusy.value = false));
}
</script>

<template>
  <button
    :type="type ?? 'button'"
    class="button"
    :class="{ primary, quiet, danger, square: !$slots.default }"
    :aria-label="label"
    :title="label"
    :aria-disabled="isBusy || undefined"
    @click="act"
  >
    <component :is="icon" v-if="icon" :size="15" aria-hidden="true" />
    <slot />
  </button>
</template>

<style scoped>
.button {
  display: inline-flex;
  flex: none;
  align-items: center;
  justify-content: center;
  gap: 6px;
  height: 28px;
  padding: 0 11px;
  border: 1px solid var(--line-strong);
  border-radius: var(--radius);
  background: var(--surface);
  font-weight: 500;
  white-space: nowrap;
}
.square {
  width: 28px;
  padding: 0;
}
.quiet {
  border-color: transparent;
  background: none;
  color: var(--muted);
}
.button:enabled:hover {
  background: var(--sunken);
}
.button[aria-pressed='true'] {
  background: var(--accent-soft);
  color: var(--accent);
}
.button[aria-disabled='true'] {
  opacity: 0.5;
  cursor: progress;
  transition: opacity 0s 200ms;
}
.danger {
  color: var(--danger);
}
.primary.danger {
  --accent: var(--danger);
}
.primary {
  border-color: transparent;
  background: var(--accent);
  color: var(--on-accent);
}
.button.primary:enabled:hover {
  background: color-mix(in srgb, var(--accent) 86%, var(--text));
}
</style>
