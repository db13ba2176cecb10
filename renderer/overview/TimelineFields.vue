<script setup lang="ts">
import type { ResultOf } from '../../main/api/types.ts';
import { countOf } from '../../resources/format.ts';
import { useQuery } from '../app/query.ts';
import FilterBar from '../filters/FilterBar.vue';
import FormField from '../kit/FormField.vue';
import NoticeBox from '../kit/NoticeBox.vue';
import QueryState from '../kit/QueryState.vue';

/** The fields change this object in place, so it must be reactive and the caller's own copy. */
const settings = defineModel<ResultOf<'timelines.settings'>>({ required: true });

const isComplete = (): boolean => [settings.value.window, settings.value.minRetweets].every(Number.isInteger);
const outcome = useQuery('timelines.summary', () => (isComplete() ? settings.value : null));
</script>

<template>
  <div class="stack">
    <div class="fields">
      <FormField
        label="What a reader could have seen"
        help="Automatic uses follow lists if half or more of the active accounts have one."
      >
        <select v-model="settings.exposure">
          <option value="auto">Automatic</option>
          <option value="follows">What their followees sent (the paper’s)</option>
          <option value="stream">Every collected tweet</option>
        </select>
      </FormField>
      <FormField
        label="Window"
        help="How many tweets on either side of a retweet count as passed over. The paper (Harakawa et al. 2018) takes 5."
      >
        <input v-model.lazy.number="settings.window" type="number" min="1" max="1000" required />
      </FormField>
      <FormField
        label="Readers"
        help="The paper’s filter asks for 100 tweets, and 100 to 1,000 followees and followers."
      >
        <select v-model="settings.readers">
          <option value="active">Accounts with enough usable retweets</option>
          <option value="paper">The paper’s filter</option>
        </select>
      </FormField>
      <FormField
        label="Least usable retweets"
        help="A lower number gives more readers, each with less to learn from."
      >
        <input
          v-model.lazy.number="settings.minRetweets"
          type="number"
          min="1"
          required
          :disabled="settings.readers === 'paper'"
        />
      </FormField>
      <FormField
        label="Test set"
        help="The paper’s protocol lets one reader’s future into another’s training: use it only to replicate."
      >
        <select v-model="settings.split">
          <option value="time">The last fifth of all events</option>
          <option value="paper">The last fifth of each reader’s (the paper’s)</option>
        </select>
      </FormField>
    </div>
    <fieldset>
      <legend class="small">
        <strong>Scope</strong> <span class="muted">Only these tweets are on timelines. Empty means all.</span>
      </legend>
      <FilterBar v-model="settings.scope" without-retweets />
    </fieldset>
    <QueryState v-slot="{ data }" :query="outcome">
      <NoticeBox :tone="data.shortfall ? 'warning' : 'info'" aria-live="polite">
        {{
          data.shortfall?.reason ??
          `This gives ${countOf(data.readers, 'reader')} and ${countOf(data.events, 'event')}.`
        }}
      </NoticeBox>
    </QueryState>
  </div>
</template>

<style scoped>
.fields {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 12px 18px;
}
.fields > :last-child {
  grid-column: 1 / -1;
}
legend {
  margin-bottom: 3px;
  padding: 0;
}
</style>
