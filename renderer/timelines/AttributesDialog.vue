<script setup lang="ts">
import { FileSpreadsheet, Trash2 } from '@lucide/vue';
import { computed, ref } from 'vue';
import { ENCODINGS } from '../../resources/encodings.ts';
import { countOf, fileName, formatCount, inWords } from '../../resources/format.ts';
import { call } from '../app/api.ts';
import { desktop } from '../app/desktop.ts';
import { useJob } from '../app/jobs.ts';
import { confirmFirst } from '../app/notices.ts';
import { useQuery } from '../app/query.ts';
import AppButton from '../kit/AppButton.vue';
import FormField from '../kit/FormField.vue';
import ModalDialog from '../kit/ModalDialog.vue';
import QueryState from '../kit/QueryState.vue';

const open = defineModel<boolean>('open', { required: true });

const TABLES = [{ name: 'Tables', extensions: ['csv', 'tsv', 'txt', 'xlsx', 'parquet', 'json', 'jsonl'] }];
const attributes = useQuery('accounts.attributes', () => ({}));
const hasSome = computed(() => Boolean(attributes.data.value?.length));
const reading = useJob('accounts.addAttributes');
const chosen = ref<{ path: string; keep: string[]; encoding?: string }>();
const trial = useQuery(
  'accounts.addAttributes',
  () => (chosen.value ? { ...chosen.value, dryRun: true } : null),
  { live: false },
);
const preview = computed(() => chosen.value && trial.data.value);
const marks = computed(() => {
  const found = preview.value?.attributes.flatMap(({ missing }) => missing.map(({ mark }) => mark)) ?? [];
  return [...new Set([...found, ...(chosen.value?.keep ?? [])])].sort();
});

async function chooseTable(): Promise<void> {
  const [path] = await desktop.chooseFiles({ title: 'Choose a table of accounts', kinds: TABLES });
  if (!path) return;
  chosen.value = { path, keep: [] };
  // The same file may have been mended meanwhile.
  trial.reload();
}

async function add(): Promise<void> {
  if (chosen.value) await call('accounts.addAttributes', { ...chosen.value, keep: [...chosen.value.keep] });
  chosen.value = undefined;
}

async function remove(name: string): Promise<void> {
  const text = 'Filters that use it will stop working until you add it again from its table.';
  if (await confirmFirst({ title: `Remove "${name}"?`, text, action: 'Remove' }))
    await call('accounts.forgetAttribute', { name });
}
</script>

<template>
  <ModalDialog
    v-model:open="open"
    title="Account attributes"
    description="Facts such as party or country. Each becomes a filter and a grouping on every screen; accounts without a value form the group “unknown”."
    :width="620"
    :problem="trial.error.value"
  >
    <template v-if="chosen && preview">
      <p>
        <strong>{{ fileName(chosen.path) }}</strong> covers {{ countOf(preview.matched, 'account') }} of this
        study, by its column {{ preview.accountColumns.join(' or ') }}.
        <span v-if="preview.leftOut.length > 0" class="muted"
          >Not read: {{ preview.leftOut.join('; ') }}.</span
        >
        <span v-if="preview.unmatched > 0" class="muted">
          Not in the study, and left out: {{ countOf(preview.unmatched, 'row') }}, such as
          {{ preview.unmatchedExamples.map(({ account }) => account).join(', ') }}.
        </span>
      </p>
      <table aria-label="What the table would add">
        <thead>
          <tr>
            <th>Attribute</th>
            <th class="number">Accounts</th>
            <th class="number">Values</th>
            <th>Such as</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="{ name, isNew, accounts, distinct, examples } in preview.attributes" :key="name">
            <th>{{ name }} <span v-if="!isNew" class="tag warning">replaces values</span></th>
            <td class="number">{{ formatCount(accounts) }}</td>
            <td class="number">{{ formatCount(distinct) }}</td>
            <td class="muted truncate values">{{ examples.join(', ') }}</td>
          </tr>
        </tbody>
      </table>
      <label v-for="mark in marks" :key="mark"
        ><input v-model="chosen.keep" type="checkbox" :value="mark" /> “{{ mark }}” is a value, and not a mark
        of a missing one</label
      >
      <FormField v-if="preview.encoding" label="Encoding" inline>
        <select
          :value="preview.encoding"
          @change="chosen.encoding = ($event.target as HTMLSelectElement).value"
        >
          <option v-for="(label, name) in ENCODINGS" :key="name" :value="name">{{ label }}</option>
        </select>
      </FormField>
    </template>
    <QueryState v-else v-slot="{ data }" :query="attributes">
      <table v-if="data.length > 0" aria-label="Attributes">
        <thead>
          <tr>
            <th>Attribute</th>
            <th class="number">Accounts</th>
            <th>Commonest values</th>
            <td />
          </tr>
        </thead>
        <tbody>
          <tr v-for="{ name, accounts, commonest } in data" :key="name">
            <th>{{ inWords(name) }}</th>
            <td class="number">{{ formatCount(accounts) }}</td>
            <td class="muted truncate values">
              {{
                commonest
                  .slice(0, 6)
                  .map((group) => `${group.value} (${formatCount(group.accounts)})`)
                  .join(', ')
              }}
            </td>
            <td class="number">
              <AppButton quiet :icon="Trash2" :label="`Remove ${name}`" @click="remove(name)" />
            </td>
          </tr>
        </tbody>
      </table>
      <p class="muted">
        Use a CSV or Excel table with a row for each account: a column called <b>handle</b> or <b>user_id</b>,
        and a column for each attribute.
      </p>
    </QueryState>
    <template #actions>
      <template v-if="preview">
        <AppButton @click="chosen = undefined">Cancel</AppButton>
        <AppButton primary :disabled="!!reading" @click="add()"
          >Add {{ countOf(preview.attributes.length, 'attribute') }}</AppButton
        >
      </template>
      <template v-else>
        <AppButton :primary="!hasSome" :icon="FileSpreadsheet" :disabled="!!reading" @click="chooseTable"
          >Add from a table…</AppButton
        >
        <AppButton v-if="hasSome" primary @click="open = false">Done</AppButton></template
      >
    </template>
  </ModalDialog>
</template>

<style scoped>
tbody th {
  font-weight: 500;
  white-space: nowrap;
}
.values {
  width: 55%;
  max-width: 0;
}
</style>
