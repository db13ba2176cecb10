<script setup lang="ts">
import { computed } from 'vue';
import { ofTweets, useVariables, type Variable } from './variables.ts';

const { only = ofTweets } = defineProps<{
  /** Which to offer; by default all that describe tweets. */
  only?: (variable: Variable) => boolean;
  /** The label of a first choice that stands for no variable. */
  none?: string;
}>();
const id = defineModel<string | undefined>();

const variables = useVariables((variable) => only(variable));
const sections = computed(() => Map.groupBy(variables.value ?? [], ({ section }) => section));
const chosen = computed({
  get: () => variables.value?.find((variable) => variable.id === id.value)?.ref ?? id.value ?? '',
  set: (ref) => (id.value = ref || undefined),
});
const isRemoved = computed(() => chosen.value && variables.value?.every(({ ref }) => ref !== chosen.value));
</script>

<template>
  <select v-model="chosen">
    <option v-if="none" value="">{{ none }}</option>
    <option v-if="isRemoved" :value="chosen" disabled>(removed)</option>
    <optgroup v-for="[section, members] in sections" :key="section" :label="section">
      <option v-for="{ ref, label, help } in members" :key="ref" :value="ref" :title="help">
        {{ label }}
      </option>
    </optgroup>
  </select>
</template>

<style scoped>
select {
  max-width: 220px;
}
label:not(.inline) > select {
  max-width: 100%;
}
</style>
