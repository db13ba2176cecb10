<script setup lang="ts">
import { Bot, CircleHelp, Trash2 } from '@lucide/vue';
import { computed, ref } from 'vue';
import { countOf, formatCount, formatDecimal, formatShare, formatTime } from '../../../resources/format.ts';
import TableCard from '../../analysis/TableCard.vue';
import { call } from '../../app/api.ts';
import { useJob } from '../../app/jobs.ts';
import { useQuery } from '../../app/query.ts';
import { tweetsRoute } from '../../filters/filter.ts';
import { useParameter } from '../../filters/route.ts';
import AppButton from '../../kit/AppButton.vue';
import EmptyState from '../../kit/EmptyState.vue';
import JobProgress from '../../kit/JobProgress.vue';
import NoticeBox from '../../kit/NoticeBox.vue';
import QueryState from '../../kit/QueryState.vue';
import StatTile from '../../kit/StatTile.vue';
import TextModelOffer from '../../models/TextModelOffer.vue';
import NewSample from '../samples/NewSample.vue';
import type { Variable } from '../types.ts';

const { variable } = defineProps<{ variable: Variable }>();

/** With a rare code a useful classifier is often less accurate than the commonest answer, whose macro F1 stays below a half. */
const USEFUL_F1 = 0.6;

const classifier = useQuery('coding.classifier', () => ({ variable: variable.id }));
const [job, tab] = [useJob('coding.extend'), useParameter('tab')];
const isDrawing = ref(false);
const train = () => call('coding.extend', { variable: variable.id });

const guessedTweets = computed(() =>
  tweetsRoute({ where: [{ variable: `machine_${variable.id}`, values: [null], not: true }] }),
);
</script>

<template>
  <JobProgress v-if="job" :job />
  <TextModelOffer
    >With the multilingual model the classifier reads meaning as well as words, and learns much more from a
    few hundred codes.</TextModelOffer
  >
  <QueryState v-slot="{ data: { report, finalCodes } }" :query="classifier">
    <EmptyState v-if="!report" :icon="Bot" :title="`Extend ${variable.name} to the uncoded tweets`">
      A small classifier learns from your {{ countOf(finalCodes, 'tweet') }} with a final code, and guesses
      the rest. Its guesses are always marked as machine-made and kept apart from people’s codes.
      <template #actions>
        <AppButton primary :icon="Bot" :disabled="Boolean(job) || variable.kind === 'text'" @click="train"
          >Train the classifier</AppButton
        >
      </template>
    </EmptyState>
    <template v-else>
      <div class="row wrap">
        <p class="muted">
          Learnt from {{ countOf(report.examples, 'final code') }} on {{ formatTime(report.trainedAt) }}, by
          {{ report.readsMeaning ? 'words and meaning' : 'words alone' }}.
          <template v-if="finalCodes !== report.examples"
            >The study now has {{ formatCount(finalCodes) }}.</template
          >
        </p>
        <AppButton class="push" :icon="CircleHelp" @click="isDrawing = true"
          >Code the least certain…</AppButton
        >
        <AppButton
          :primary="finalCodes !== report.examples"
          :icon="Bot"
          :disabled="Boolean(job)"
          @click="train"
          >Train again</AppButton
        >
        <AppButton
          quiet
          :icon="Trash2"
          label="Remove the machine-made codes"
          :disabled="Boolean(job)"
          @click="call('coding.removeMachineCodes', { variable: variable.id })"
        />
      </div>
      <NoticeBox
        v-if="report.accuracy <= report.baseline && (report.macroF1 ?? 0) < USEFUL_F1"
        tone="warning"
      >
        It does no better than always giving the commonest answer. Code more tweets before you use its
        guesses.
      </NoticeBox>
      <div class="tiles">
        <StatTile
          label="Accuracy"
          :value="formatShare(report.accuracy, 1)"
          :note="`${report.folds}-fold cross-validation`"
        />
        <StatTile
          label="Commonest answer"
          :value="formatShare(report.baseline, 1)"
          note="The accuracy to beat"
        />
        <StatTile label="Macro F1" :value="formatDecimal(report.macroF1)" note="Each code counts the same" />
        <StatTile
          label="Machine-made codes"
          :value="formatCount(report.guessed)"
          note="Tweets that nobody had coded"
          :to="guessedTweets"
        />
      </div>
      <TableCard :table="report.table" />
      <NewSample
        v-if="isDrawing"
        :variables="[variable]"
        :name="`Least certain after ${report.examples}`"
        :least-certain-of="variable.id"
        @drawn="tab = 'samples'"
        @close="isDrawing = false"
      />
    </template>
  </QueryState>
</template>
