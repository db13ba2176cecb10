import { type AccountName, accountNames } from '../../store/accounts/profiles.ts';
import { columnOf } from '../../variables/values.ts';
import type { Study } from '../../store/study.ts';
import { corpusOf } from '../../store/timelines/corpus.ts';

export interface AccountActivity extends AccountName {
  posts: number;
  retweets: number;
  /** The paper's Eq. 12, among the retweets that VADER scored. Null with none. */
  sentimentShare: number | null;
}

function count(study: Study): AccountActivity[] {
  const { publisher, retweets } = corpusOf(study);
  const hasSentiment = columnOf(study, 'has_sentiment');
  const posts = new Int32Array(retweets.start.length);
  for (let tweet = 0; tweet < publisher.length; tweet++) if (publisher[tweet] >= 0) posts[publisher[tweet]]++;
  return accountNames(study).map(({ key, id, handle, name }) => {
    const [start, end] = [retweets.start[key], retweets.start[key + 1]];
    let [scored, withSentiment] = [0, 0];
    for (let entry = start; entry < end; entry++) {
      const flag = hasSentiment[retweets.tweet[entry]];
      if (flag >= 0) scored++;
      if (flag > 0) withSentiment++;
    }
    const sentimentShare = scored > 0 ? withSentiment / scored : null;
    return { key, id, handle, name, posts: posts[key], retweets: end - start, sentimentShare };
  });
}

/** Every account with its counts, in the order of their handles. Do not change the result. */
export function accountActivity(study: Study): AccountActivity[] {
  return study.cached('account activity', () => study.snapshot(() => count(study)));
}
