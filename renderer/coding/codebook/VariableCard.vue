<script setup lang="ts">
import { Pencil, Trash2 } from '@lucide/vue';
import { RouterLink } from 'vue-router';
import { withinGroup } from '../../../resources/filter.ts';
import { countOf } from '../../../resources/format.ts';
import { tweetsRoute } from '../../filters/filter.ts';
import AppButton from '../../kit/AppButton.vue';
import PanelCard from '../../kit/PanelCard.vue';
import CodeDot from '../CodeDot.vue';
import { KIND_NAMES } from '../types.ts';
import { type Entry, usesOf } from './draft.ts';

const { variable } = defineProps<{ variable: Entry }>();
defineEmits<{ edit: []; remove: [] }>();

const tweetsWith = (code: string) => tweetsRoute(withinGroup({}, `code_${variable.id}`, code));
</script>

<template>
  <PanelCard :title="variable.name" :help="variable.definition">
    <template #actions>
      <span class="tag"
        >{{ KIND_NAMES[variable.kind] }}{{ variable.subject === 'image' ? ', about the image' : '' }}</span
      >
      <AppButton quiet :icon="Pencil" :label="`Edit ${variable.name}`" @click="$emit('edit')" />
      <AppButton quiet :icon="Trash2" :label="`Remove ${variable.name}`" @click="$emit('remove')" />
    </template>
    <p v-if="variable.kind === 'text'" class="muted">{{ countOf(variable.answers, 'answer') }}</p>
    <table v-else>
      <tbody>
        <tr v-for="code in variable.codes.filter(({ removed }) => !removed)" :key="code.id">
          <td class="key">
            <kbd v-if="code.hotkey">{{ code.hotkey.toUpperCase() }}</kbd>
          </td>
          <th scope="row">
            <span class="row"
              ><CodeDot :colour="code.colour" /><strong>{{ code.name }}</strong
              ><span v-if="code.value !== null && `${code.value}` !== code.name" class="muted">{{
                code.value
              }}</span></span
            >
          </th>
          <td class="muted">{{ code.definition }}</td>
          <td class="number muted count">
            {{ usesOf(variable, code.id) > 0 ? countOf(usesOf(variable, code.id), 'answer') : '' }}
          </td>
          <td class="number count">
            <RouterLink v-if="variable.finals[code.id]" :to="tweetsWith(code.id)"
              >final for {{ countOf(variable.finals[code.id], 'tweet') }}</RouterLink
            >
          </td>
        </tr>
      </tbody>
    </table>
  </PanelCard>
</template>

<style scoped>
.key {
  width: 20px;
  padding: 5px 0;
}
th {
  width: 220px;
}
strong {
  font-weight: 500;
}
.count {
  width: 0;
  white-space: nowrap;
}
</style>
