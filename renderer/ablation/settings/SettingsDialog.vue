<script setup lang="ts">
import { storeToRefs } from 'pinia';
import { ref, watch } from 'vue';
import { useQuery } from '../../app/query.ts';
import AppButton from '../../kit/AppButton.vue';
import ModalDialog from '../../kit/ModalDialog.vue';
import SegmentedControl from '../../kit/SegmentedControl.vue';
import { defaultSettings, useAblation } from '../store.ts';
import type { Choices } from '../types.ts';
import EventSettings from './EventSettings.vue';
import SearchSettings from './SearchSettings.vue';

defineProps<{ choices: Choices }>();
const open = defineModel<boolean>('open', { required: true });

const PARTS = [
  { value: 'events', label: 'Readers and events' },
  { value: 'search', label: 'Search and seeds' },
] as const;

const ablation = useAblation();
const { switches } = storeToRefs(ablation);
const part = ref<(typeof PARTS)[number]['value']>('events');
const { error } = useQuery('ablation.settings', () => (open.value ? switches.value : null));

let before = '';
watch(open, (isOpen) => {
  if (isOpen) before = JSON.stringify(switches.value);
  else if (error.value) switches.value = JSON.parse(before) as typeof switches.value;
  else if (JSON.stringify(switches.value) !== before) void ablation.follow();
});

/** The protocol sets the timelines, so earlier choices give way to it. The scope stays. */
function followProtocol(): void {
  switches.value.timelines = { scope: switches.value.timelines.scope };
}
</script>

<template>
  <ModalDialog
    v-model:open="open"
    title="Settings"
    description="The results follow once you close this."
    :width="660"
    :problem="error"
    :unsaved="error !== undefined"
  >
    <div>
      <label>
        <input v-model="switches.paperProtocol" type="checkbox" @change="followProtocol" /> The paper's exact
        protocol
      </label>
      <p class="muted small">
        To replicate Harakawa et al. (2018): timelines from follow lists, their readers and split, and a
        search with no short cuts.
      </p>
    </div>
    <div class="row"><SegmentedControl v-model="part" label="Kind of setting" :options="PARTS" /></div>
    <div class="stack part">
      <EventSettings v-if="part === 'events'" />
      <SearchSettings v-else :choices />
    </div>
    <template #actions>
      <AppButton quiet @click="Object.assign(switches, defaultSettings())">Back to the defaults</AppButton>
      <AppButton primary @click="open = error !== undefined">Done</AppButton>
    </template>
  </ModalDialog>
</template>

<style scoped>
.part {
  min-height: 330px;
}
.part :deep(.columns) {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(170px, 1fr));
  align-items: start;
  gap: 12px 16px;
}
</style>
