<script setup lang="ts">
import { computed } from 'vue';
import { countOf } from '../../resources/format.ts';
import type { Mapping, Preview } from './store.ts';

/** Each has a long list to choose from, and thousands would stall the window. */
const MOST_SHOWN = 300;
const NO_FIELD = ['kept', 'variable', 'attribute', 'nothing'] as const;

const { preview, mapping } = defineProps<{ preview: Preview; mapping: Mapping }>();
const emit = defineEmits<{ choose: [choice: Mapping] }>();

/** Those that came in at first stand on top. The order then stays, so that no row moves under the hand. */
const order = computed<number[]>((earlier) => {
  if (earlier?.length === preview.columns.length) return earlier;
  const isOut = (index: number): number => Number(preview.columns[index].becomes === 'nothing');
  return [...preview.columns.keys()].sort((one, other) => isOut(one) - isOut(other));
});
const rows = computed(() =>
  order.value.slice(0, MOST_SHOWN).map((index) => ({ ...preview.columns[index], column: index + 1 })),
);

/** A label names its subject before a colon, unless that is the row's own tweet. */
const fieldsBySubject = computed(() =>
  Map.groupBy(preview.fields, ({ label }) => /^(.+?):/.exec(label)?.[1] ?? 'The tweet'),
);

const holdsField = (becomes: string): boolean => !NO_FIELD.some((as) => as === becomes);

/** Columns that came in by themselves until they were unticked. Ticked again, they become what they were. */
const unticked = new Set<number>();

function assign(column: number, choice: string): void {
  const was = preview.columns[column - 1].becomes;
  const as = NO_FIELD.find((each) => each === choice);
  const columns = Object.entries(mapping.columns ?? {}).filter(([, held]) => held !== column);
  const others = mapping.others?.filter((other) => other.column !== column) ?? [];
  const hadChoice = others.length < (mapping.others?.length ?? 0);
  const isBack = unticked.delete(column) && as === 'kept';
  if (as === 'nothing' && !hadChoice) unticked.add(column);
  if (!as) columns.push([choice, column]);
  else if (!isBack) others.push({ column, as });
  // Another column that the user did not pick must not slip into the field.
  if (!as && holdsField(was)) columns.unshift([was, null]);
  emit('choose', { columns: Object.fromEntries(columns), others });
}
</script>

<template>
  <div class="columns">
    <table aria-label="Columns">
      <thead>
        <tr>
          <th class="tick">Use</th>
          <th>Column</th>
          <th>Becomes</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ column, name, example, becomes, detail, isUsable } in rows" :key="column">
          <td class="tick">
            <input
              type="checkbox"
              :aria-label="`Import ${name}`"
              :checked="becomes !== 'nothing'"
              :disabled="!isUsable"
              @change="assign(column, ($event.target as HTMLInputElement).checked ? 'kept' : 'nothing')"
            />
          </td>
          <th scope="row">
            <p class="truncate" :class="{ muted: becomes === 'nothing' }">{{ name }}</p>
            <p class="muted small truncate example" :title="example">{{ example }}</p>
          </th>
          <td>
            <select
              :class="{ muted: becomes === 'nothing' }"
              :aria-label="name"
              :value="becomes"
              @change="assign(column, ($event.target as HTMLSelectElement).value)"
            >
              <option value="nothing">Left out{{ becomes === 'nothing' ? `: ${detail}` : '' }}</option>
              <optgroup label="Your own">
                <option value="variable">
                  A tweet's variable{{ becomes === 'variable' ? `: ${detail}` : '' }}
                </option>
                <option value="attribute">
                  An account attribute{{ becomes === 'attribute' ? `: ${detail}` : '' }}
                </option>
              </optgroup>
              <optgroup v-for="[about, fields] in fieldsBySubject" :key="about" :label="about">
                <option v-for="{ field, label } in fields" :key="field" :value="field">
                  {{ label }}
                </option>
              </optgroup>
            </select>
          </td>
        </tr>
      </tbody>
    </table>
    <p v-if="order.length > MOST_SHOWN" class="muted small more">
      And {{ countOf(order.length - MOST_SHOWN, 'more column') }}, which the command line can change.
    </p>
  </div>
</template>

<style scoped>
.columns {
  overflow: auto;
  border: 1px solid var(--line);
  border-radius: var(--radius);
}
table {
  table-layout: fixed;
}
.tick {
  width: 44px;
  padding-right: 0;
}
.example {
  font-weight: normal;
}
select {
  width: 100%;
}
.more {
  padding: 8px 12px;
}
</style>
