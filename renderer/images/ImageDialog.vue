<script setup lang="ts">
import { Eraser, MessageSquareText, ScanSearch } from '@lucide/vue';
import { countOf, formatCount } from '../../resources/format.ts';
import { useQuery } from '../app/query.ts';
import { useOpenTweets } from '../filters/filter.ts';
import { useParameter } from '../filters/route.ts';
import AppButton from '../kit/AppButton.vue';
import ModalDialog from '../kit/ModalDialog.vue';
import NoticeBox from '../kit/NoticeBox.vue';
import QueryState from '../kit/QueryState.vue';
import { eraseAfterAsking } from '../removal/erase.ts';
import FindingList from './FindingList.vue';
import { describe } from './findings.ts';
import ImagePicture from './ImagePicture.vue';
import ValenceTag from './ValenceTag.vue';

const { id } = defineProps<{ id: string }>();

const opened = useParameter('image');
const like = useParameter('like', 'image', 'describe', 'view');
const openTweets = useOpenTweets();
const query = useQuery('images.details', () => ({ id }));
const image = query.data;
const cards = useQuery('tweets.cards', () =>
  image.value ? { ids: image.value.tweets.slice(0, 1) } : null,
).data;
const erase = () => eraseAfterAsking('this image', { images: [{ id }] }, () => (opened.value = undefined));
</script>

<template>
  <ModalDialog
    :open="true"
    title="Image"
    :description="
      image &&
      `${formatCount(image.width)} × ${formatCount(image.height)} pixels, in ${countOf(image.tweets.length, 'tweet')}`
    "
    :width="820"
    @update:open="opened = undefined"
  >
    <QueryState v-slot="{ data }" :query>
      <NoticeBox v-if="data.problem" tone="warning">This image was skipped: {{ data.problem }}.</NoticeBox>
      <div class="sides">
        <div class="stack">
          <ImagePicture :id class="large" :alt="describe(data)" whole />
          <p v-for="tweet in cards" :key="tweet.id" class="words">
            <bdi v-if="tweet.publisher?.handle" class="muted">@{{ tweet.publisher.handle }}</bdi>
            {{ tweet.text }}
          </p>
        </div>
        <div class="stack">
          <p v-if="data.valence !== null" class="row">
            <strong>Valence</strong> <ValenceTag :valence="data.valence" />
            <span class="muted small">from its five concepts, by their weights</span>
          </p>
          <FindingList kind="concepts" :findings="data.concepts" />
          <FindingList kind="objects" :findings="data.objects" />
        </div>
      </div>
    </QueryState>
    <template v-if="image" #actions>
      <AppButton danger :icon="Eraser" @click="erase">Erase…</AppButton>
      <AppButton :icon="ScanSearch" :disabled="image.concepts.length === 0" @click="like = id">
        More like this
      </AppButton>
      <AppButton primary :icon="MessageSquareText" @click="openTweets({ tweets: image.tweets })">
        Show {{ countOf(image.tweets.length, 'tweet') }}
      </AppButton>
    </template>
  </ModalDialog>
</template>

<style scoped>
.sides {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 330px;
  gap: 22px;
}
.large {
  height: 300px;
  border-radius: var(--radius);
}
.words {
  display: -webkit-box;
  overflow: hidden;
  overflow-wrap: anywhere;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 3;
}
</style>
