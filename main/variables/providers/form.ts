import { languageName } from '../../../resources/languages.ts';
import { readPairs } from '../../store/bulk.ts';
import type { Study } from '../../store/study.ts';
import { keyedTexts } from '../../store/text/analysis.ts';
import { keyLimit, readColumn, tweetColumn } from '../../store/tweets/columns.ts';
import { languageOfMark } from '../../text/language.ts';
import { hasLink } from '../../text/links.ts';
import { groupsFrom, numbersFrom } from '../reading.ts';
import { columnOf } from '../values.ts';
import type { Provider, Variable } from '../variable.ts';

const TEXT = { section: 'Text', describes: 'tweet' } as const;

function readLinks(study: Study): Float64Array {
  const [keys, locations] = readPairs<string>(
    study,
    'SELECT tweet AS key, location AS value FROM tweet_media',
  );
  const images = Map.groupBy(locations, (_, row) => keys[row]);
  const column = new Float64Array(keyLimit(study));
  for (const [key, text] of keyedTexts(study)) if (hasLink(text, images.get(key) ?? [])) column[key] = 1;
  return column;
}

const FLAG = { section: 'Form', describes: 'tweet', kind: 'boolean' } as const;

const flag = (id: string, label: string, help: string, keys: string): Variable => ({
  ...{ ...FLAG, id, label, help },
  read: (study: Study) => readColumn(study, { select: `SELECT key, 1 AS value FROM (${keys})`, absent: 0 }),
});

export const formVariables: Provider = () => [
  {
    ...TEXT,
    id: 'words',
    label: 'Words',
    help: 'How many words it has.',
    kind: 'number',
    isWhole: true,
    ...numbersFrom({ select: 'SELECT tweet AS key, length AS value FROM tweet_sentiment' }),
  },
  {
    ...TEXT,
    id: 'length',
    label: 'Length',
    help: 'ln(1 + words), the form in which a regression holds length fixed.',
    kind: 'number',
    read: (study: Study) => columnOf(study, 'words').map(Math.log1p),
  },
  {
    ...TEXT,
    id: 'language',
    label: 'Language',
    help: 'The language of its text: as you or the source gave it, or else as detected.',
    kind: 'category',
    labelOf: (_, code) => languageName(code) ?? code,
    parse: (_, typed) => languageOfMark(typed) ?? typed,
    ...groupsFrom('SELECT tweet AS key, language AS value FROM tweet_sentiment'),
  },
  {
    ...TEXT,
    id: 'hashtag',
    label: 'Hashtag',
    help: 'Its hashtags, in lower case.',
    kind: 'category',
    several: true,
    none: 'no hashtag',
    labelOf: (_, tag) => `#${tag}`,
    parse: (_, typed) => typed.replace(/^#/, ''),
    ...groupsFrom('SELECT tweet AS key, hashtags AS value FROM tweet_tokens', (list) => list.split(' ')),
  },
  flag(
    'has_image',
    'Has an image',
    'It has an image, or a link to one.',
    'SELECT tweet AS key FROM tweet_images UNION ALL SELECT tweet FROM tweet_media',
  ),
  {
    ...FLAG,
    id: 'has_link',
    label: 'Has a link',
    help: 'Its text holds a web address.',
    read: (study: Study) => study.snapshot(() => readLinks(study)),
  },
  flag(
    'is_reply',
    'Is a reply',
    'It answers a tweet or an account.',
    'SELECT key FROM tweets WHERE coalesce(reply_to_id, reply_to_account) NOT NULL',
  ),
  flag(
    'is_quote',
    'Is a quote',
    'It quotes another tweet.',
    'SELECT key FROM tweets WHERE coalesce(quoted_id, quoted_handle, quoted_text) NOT NULL',
  ),
  {
    id: 'referenced',
    label: 'Referenced only',
    help: 'It was not collected in its own right: another record embeds it or points at it.',
    section: 'Form',
    describes: 'tweet',
    kind: 'boolean',
    sharing: 'category',
    read: (study: Study) => tweetColumn(study, 'referenced'),
  },
];
