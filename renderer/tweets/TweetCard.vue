<script setup lang="ts">
import { BadgeCheck, Eraser, ExternalLink, Image, Repeat2, Scale } from '@lucide/vue';
import { computed, ref } from 'vue';
import { RouterLink } from 'vue-router';
import { countOf, formatCount, formatTime } from '../../resources/format.ts';
import TweetCodes from '../coding/TweetCodes.vue';
import { accountRoute } from '../filters/filter.ts';
import TweetImages from '../images/TweetImages.vue';
import WhyThisScore from '../rankings/WhyThisScore.vue';
import { eraseAfterAsking } from '../removal/erase.ts';
import AccountAvatar from './AccountAvatar.vue';
import ToneTag from './ToneTag.vue';
import TweetFacts from './TweetFacts.vue';
import TweetRetweeters from './TweetRetweeters.vue';
import TweetText from './TweetText.vue';
import type { Tweet } from './types.ts';

const { tweet } = defineProps<{
  tweet: Tweet;
  /** With a reader's id, the card offers why the model scores the tweet as it does for that reader. */
  readerId?: string;
  /** For coders: no machine scores, counts, codes or links to other screens. */
  blind?: boolean;
  highlighted?: boolean;
}>();
defineSlots<{ context?(): unknown; tags?(): unknown; footer?(): unknown; default?(): unknown }>();

const opened = ref<'retweeters' | 'why'>();
const toggle = (part: typeof opened.value) => (opened.value = opened.value === part ? undefined : part);
/** An attribute whose value speaks for itself, such as a party, stands beside the name. */
const facts = computed(() =>
  Object.groupBy(tweet.facts, ({ section, value }) =>
    section === 'Accounts' && /^\p{L}/u.test(String(value)) && !/^(yes|no|true|false)$/i.test(String(value))
      ? 'publisher'
      : 'other',
  ),
);
const handle = computed(() => tweet.publisher?.handle && `@${tweet.publisher.handle}`);
const name = computed(
  () => tweet.publisher?.name || handle.value || tweet.publisher?.id || 'Unknown publisher',
);
</script>

<template>
  <article class="card" :class="{ highlighted }" :aria-label="`Tweet by ${name}`">
    <div v-if="$slots.context" class="row wrap small context"><slot name="context" /></div>
    <AccountAvatar :account="tweet.publisher" />
    <div class="body">
      <header class="row">
        <div class="byline">
          <RouterLink
            v-if="tweet.publisher && !blind"
            class="truncate name"
            :to="accountRoute(tweet.publisher.id, 'activity')"
            ><bdi>{{ name }}</bdi></RouterLink
          >
          <bdi v-else class="truncate name">{{ name }}</bdi>
          <BadgeCheck
            v-if="tweet.publisher?.verified"
            class="muted"
            :size="14"
            role="img"
            aria-label="verified"
          />
          <bdi v-if="handle !== name" class="muted truncate" dir="ltr">{{ handle }}</bdi>
          <span
            v-for="{ id, label, value } in blind ? [] : facts.publisher"
            :key="id"
            class="tag attribute"
            :title="label"
            ><span class="visually-hidden">{{ label }}</span
            ><bdi class="truncate">{{ value }}</bdi></span
          >
          <time class="muted small number">{{
            tweet.createdAt === null ? 'time unknown' : formatTime(tweet.createdAt)
          }}</time>
        </div>
        <slot name="tags" />
        <ToneTag v-if="!blind" :tweet />
      </header>
      <p v-if="tweet.replyTo" class="muted small">
        Replying to <bdi>@{{ tweet.replyTo }}</bdi>
      </p>
      <TweetText v-if="tweet.text !== null" :pieces="tweet.pieces" :blind />
      <p v-else class="muted">
        <i>The study knows this tweet only by its id, {{ tweet.id }}.</i>
      </p>
      <TweetImages v-if="tweet.hasImages" :tweet-id="tweet.id" :blind />
      <blockquote v-if="tweet.quoted">
        <strong class="small muted"
          >Quoting <bdi>{{ tweet.quoted.handle ? `@${tweet.quoted.handle}` : 'another tweet' }}</bdi></strong
        >
        <TweetText :pieces="tweet.quoted.pieces" :blind />
      </blockquote>
      <footer v-if="!blind" class="row wrap small muted">
        <button
          v-if="tweet.retweetsInStudy > 0"
          :aria-expanded="opened === 'retweeters'"
          @click="toggle('retweeters')"
        >
          <Repeat2 :size="14" aria-hidden="true" /> {{ formatCount(tweet.retweetsInStudy) }} in this study
        </button>
        <TweetFacts :facts="facts.other ?? []" />
        <span v-if="tweet.imageLinks > 0 && !tweet.hasImages" title="Bring them in on the Images screen">
          <Image :size="13" aria-hidden="true" /> {{ countOf(tweet.imageLinks, 'image') }}, not fetched
        </span>
        <span v-if="tweet.referenced" title="Known only because another record embeds or points at it"
          >Referenced only</span
        >
        <div class="row wrap actions">
          <button v-if="readerId" :aria-expanded="opened === 'why'" @click="toggle('why')">
            <Scale :size="13" aria-hidden="true" /> Why this score
          </button>
          <slot name="footer" />
          <TweetCodes :tweet-id="tweet.id" />
          <button
            class="push erase"
            title="Erase this tweet…"
            aria-label="Erase this tweet…"
            @click="eraseAfterAsking('this tweet', { tweets: [tweet.id] })"
          >
            <Eraser :size="13" aria-hidden="true" />
          </button>
          <a
            v-if="tweet.url"
            class="muted outside"
            :href="tweet.url"
            target="_blank"
            rel="noreferrer"
            :title="`Open in your browser: ${tweet.url}`"
            aria-label="Open in your browser"
          >
            <ExternalLink :size="13" aria-hidden="true" />
          </a>
        </div>
      </footer>
      <TweetRetweeters v-if="opened === 'retweeters' && !blind" :tweet />
      <WhyThisScore v-if="opened === 'why' && readerId && !blind" :reader-id :tweet-id="tweet.id" />
      <slot />
    </div>
  </article>
</template>

<style scoped>
.card {
  position: relative;
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  gap: 8px 11px;
  padding: 12px 14px 10px;
  border: 1px solid var(--line);
  border-radius: var(--radius-large);
  background: var(--surface);
  outline-offset: -2px;
}
.highlighted {
  border-color: color-mix(in srgb, var(--accent) 55%, var(--line));
  box-shadow: inset 3px 0 var(--accent);
}
.context {
  grid-column: 1 / -1;
  color: var(--muted);
}
.body {
  display: flex;
  flex-direction: column;
  gap: 4px;
}
header {
  align-items: start;
  gap: 5px;
}
@container tweets (width < 440px) {
  .card {
    grid-template-columns: minmax(0, 1fr);
    gap: 4px;
  }
  .card > .avatar {
    display: none;
  }
}
.byline {
  display: flex;
  flex: 1;
  flex-wrap: wrap;
  align-items: center;
  gap: 0 6px;
  min-width: 0;
}
.name {
  color: inherit;
  font-weight: 600;
  text-decoration: none;
}
.attribute {
  max-width: 140px;
  padding-block: 0;
}

a.name:hover {
  text-decoration: underline;
}
blockquote {
  margin-top: 2px;
  padding: 7px 11px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--background);
}
footer,
.actions {
  gap: 0 16px;
}
:is(footer, .actions) > :not(.actions) {
  display: inline-flex;
  align-items: center;
  gap: 5px;
  min-height: 24px;
}
/* They move to the next line together. */
.actions {
  flex: auto;
}
.erase:not(:last-child) {
  margin-right: -16px;
}
.card:not(:hover, :focus-within) .erase {
  opacity: 0;
}
.actions > :is(.outside, .erase) {
  justify-content: end;
  width: 24px;
}
:is(footer, .actions) > :is(a, button):hover,
[aria-expanded='true'] {
  color: var(--accent);
}
</style>
