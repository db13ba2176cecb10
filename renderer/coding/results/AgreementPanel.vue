<script setup lang="ts">
import { Scale } from '@lucide/vue';
import { computed } from 'vue';
import { useRouter } from 'vue-router';
import { countOf, paragraph } from '../../../resources/format.ts';
import AnalysisView from '../../analysis/AnalysisView.vue';
import { useQuery } from '../../app/query.ts';
import AppButton from '../../kit/AppButton.vue';
import NoticeBox from '../../kit/NoticeBox.vue';
import type { Variable } from '../types.ts';

const { variable, sample } = defineProps<{ variable: Variable; sample?: string }>();

const { data } = useQuery('coding.disputes', () => ({ variable: variable.id, sample }));
const standing = computed(() => {
  const { disputed = 0, unsettled = 0, lapsed = 0, overruling = 0 } = data.value ?? {};
  return paragraph(
    disputed > 0 && `The coders differ on ${countOf(disputed, 'tweet')}.`,
    unsettled > 0 && `${countOf(unsettled, 'is', 'are')} still to settle, with no final code until then.`,
    disputed > 0 && unsettled === 0 && 'Every disagreement is settled.',
    lapsed > 0 &&
      `On ${countOf(lapsed, 'settled tweet')} the coders have since come to agree, so their answer counts.`,
    overruling > 0 &&
      `On ${countOf(overruling, 'tweet')} a settled code counts although the coders do not differ.`,
  );
});
const router = useRouter();
const settle = () => router.push({ query: { tab: 'settle', variable: variable.id, sample } });
</script>

<template>
  <NoticeBox v-if="data && standing" :tone="data.unsettled > 0 ? 'warning' : 'info'">
    {{ standing }}
    <template #actions>
      <AppButton :primary="data.unsettled > 0" :icon="Scale" @click="settle">{{
        data.unsettled > 0 ? 'Settle disagreements' : 'Review'
      }}</AppButton>
    </template>
  </NoticeBox>
  <AnalysisView analysis="agreement" :fixed="{ variable: variable.id, sample }" />
</template>
