<script setup lang="ts">
import { ZoomOut } from '@lucide/vue';
import type { EChartsOption } from 'echarts';
import { computed, useTemplateRef, watch } from 'vue';
import { useQuery } from '../app/query.ts';
import { theme, VChart } from '../analysis/echarts.ts';
import SaveExhibit from '../analysis/SaveExhibit.vue';
import { useFilter, withoutPart } from '../filters/filter.ts';
import AppButton from '../kit/AppButton.vue';
import { activityFigure, activityOption } from '../tweets/activity-chart.ts';
import type { View } from '../tweets/types.ts';

const props = defineProps<{ view?: View }>();

const filter = useFilter();
const chart = useTemplateRef('chart');
const { data: activity, loading } = useQuery('tweets.strip', () =>
  props.view ? { source: props.view.source, filter: props.view.filter } : null,
);

const option = computed<EChartsOption | undefined>(() => {
  if (!activity.value?.bars.length) return undefined;
  const full = activityOption(activity.value);
  return {
    ...full,
    tooltip: { ...full.tooltip, padding: [2, 8], textStyle: { fontSize: 11, lineHeight: 14 } },
    legend: {
      selectedMode: false,
      textStyle: { fontSize: 11 },
      padding: [3, 0],
      itemWidth: 8,
      itemHeight: 8,
    },
    grid: { left: 0, right: 0, top: 22, bottom: 2 },
    yAxis: { type: 'value', show: false, max: 'dataMax' },
    brush: { xAxisIndex: 0, toolbox: [], seriesIndex: [], transformable: false },
  };
});

const { data: parts } = useQuery('filters.describe', () => ({ filter: filter.value }));
const scope = computed(() => parts.value?.map(({ subject, text }) => `${subject}: ${text}.`).join(' ') ?? '');
const figure = computed(() => activity.value && activityFigure(activity.value, scope.value));

/** Zooms to the whole bars that a drag or a click touches. */
function zoom([first, last = first]: number[]): void {
  if (!activity.value) return;
  const { step } = activity.value;
  const { from = -Infinity, until = Infinity } = filter.value;
  chart.value?.dispatchAction({ type: 'brush', areas: [] });
  filter.value = {
    ...filter.value,
    from: Math.max(from, Math.floor(first / step) * step),
    until: Math.min(until, (Math.floor(last / step) + 1) * step),
  };
}

function zoomToBrush(event: unknown): void {
  const [area] = (event as { areas: { coordRange: number[] }[] }).areas;
  if (area) zoom(area.coordRange);
}

function zoomToClick({ offsetX, offsetY }: { offsetX: number; offsetY: number }): void {
  const point = [offsetX, offsetY];
  if (chart.value?.containPixel('grid', point))
    zoom((chart.value.convertFromPixel('grid', point) as number[]).slice(0, 1));
}

// A new option resets the chart, and with it the brush under the pointer.
watch(
  [option, theme, chart],
  () =>
    setTimeout(() =>
      chart.value?.dispatchAction({
        type: 'takeGlobalCursor',
        key: 'brush',
        brushOption: { brushType: 'lineX' },
      }),
    ),
  { flush: 'post' },
);
</script>

<template>
  <div v-if="activity?.bars.length !== 0" class="strip" :aria-busy="loading">
    <VChart
      v-if="option"
      ref="chart"
      role="img"
      aria-label="Tweets over time, by sentiment. The date filter zooms from the keyboard."
      :option
      :theme
      :update-options="{ notMerge: true }"
      autoresize
      @brushend="zoomToBrush"
      @zr:click="zoomToClick"
    />
    <div class="row tools">
      <AppButton
        v-if="(filter.from ?? filter.until) !== undefined"
        quiet
        :icon="ZoomOut"
        @click="filter = withoutPart(filter, 'dates')"
        >All dates</AppButton
      >
      <span v-else class="muted">Drag to zoom</span>
      <SaveExhibit v-if="figure" :exhibit="figure" />
    </div>
  </div>
</template>

<style scoped>
.strip {
  position: relative;
  height: 96px;
}
.tools {
  position: absolute;
  top: -4px;
  right: -6px;
  gap: 4px;
  font-size: 11.5px;
}
.tools :deep(button) {
  height: 24px;
}
</style>
