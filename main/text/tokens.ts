import { isAscii } from './chunks.ts';
import { LINK } from './links.ts';

/** What stands between two spaces, in lower case and without links. Tags have no # or @, and are parted by spaces. */
interface ChunkWords {
  words: string[];
  hashtags: string;
  mentions: string;
}

const HASHTAG = /(?<![a-z\d_&])#([\p{L}\p{M}\p{N}_\u200c]+)/giu;
/** Mastodon's `@name@host.org`, Bluesky's `@name.host.org`, or a plain `@name`. */
export const MENTION = /(?<![\w@])@((?:\w{1,64}@)?(?:[\w-]{1,63}\.){1,8}[a-z]{2,24}(?!\w)|\w+)/g;

/** Unicode's word boundaries, as they apply to lower-case ASCII. */
const ASCII_WORD = /\w+(?:(?:(?<=[a-z])['.](?=[a-z])|(?<=\d)['.,;](?=\d))\w+)*/g;
/** The segmenter's time grows faster than its input, so a run without any space is fed to it in pieces. */
const PIECE = /.{1,1000}/gsu;

let segmenter: Intl.Segmenter | undefined;

export function splitWords(text: string): string[] {
  if (isAscii(text)) return text.match(ASCII_WORD) ?? [];
  if (!/\p{L}/u.test(text)) return [];
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
  const words: string[] = [];
  // Versions of Unicode disagree on whether a colon joins letters. In tweets it never does.
  for (const piece of text.replaceAll(':', ' ').match(PIECE) ?? []) {
    for (const { segment, isWordLike } of segmenter.segment(piece)) if (isWordLike) words.push(segment);
  }
  return words;
}

const NO_WORDS: ChunkWords = { words: [], hashtags: '', mentions: '' };

export function wordsOf(chunk: string): ChunkWords {
  if (/^[a-z]+$/i.test(chunk)) return { words: [chunk.toLowerCase()], hashtags: '', mentions: '' };
  if (chunk.startsWith('https://') || (chunk.startsWith('http://') && isAscii(chunk))) return NO_WORDS;
  const [hashtags, mentions]: string[][] = [[], []];
  const take = (tags: string[], tag: string): string => {
    tags.push(tag.toLowerCase());
    return ' ';
  };
  const plain = isAscii(chunk)
    ? chunk
    : chunk
        .normalize('NFKC')
        .replaceAll('’', "'")
        .replace(/[“”…–—]/g, ' ');
  let prose = /[.:]/.test(plain) ? plain.replace(LINK, ' ') : plain;
  if (prose.includes('#'))
    prose = prose.replace(HASHTAG, (whole, tag: string) =>
      /\p{L}/u.test(tag) ? take(hashtags, tag) : whole,
    );
  if (prose.includes('@')) prose = prose.replace(MENTION, (_, handle: string) => take(mentions, handle));
  return {
    words: splitWords(prose.toLowerCase()),
    hashtags: hashtags.join(' '),
    mentions: mentions.join(' '),
  };
}
