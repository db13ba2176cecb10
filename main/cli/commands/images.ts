import type { Command } from 'commander';
import { countOf, formatCount } from '../../../resources/format.ts';
import type { ResultOf } from '../../api/types.ts';
import { UserError } from '../../common/errors.ts';
import { repeated } from '../arguments.ts';
import { print } from '../output.ts';
import { withApi, withStudy } from '../run.ts';

interface Choices {
  objects?: string;
  concepts?: string;
  vocabulary?: string;
  addConcept?: string[];
  removeConcept?: string[];
}

const withChoices = (command: Command): Command =>
  command
    .option('--objects <model>', 'the model that finds objects; "undertone models" lists them')
    .option('--concepts <model>', 'the model that finds concepts')
    .option(
      '--vocabulary <file>',
      'concepts from a table, a list or SentiBank\'s file; "default" for Undertone\'s own',
    )
    .option(
      '--add-concept <words>',
      'such as "protest sign" or, with a valence, "protest sign, -0.3"; may be repeated',
      repeated,
    )
    .option('--remove-concept <words>', 'may be repeated', repeated);

const choicesOf = ({ objects, concepts, vocabulary, addConcept, removeConcept }: Choices) => ({
  objects,
  concepts,
  vocabulary,
  addConcepts: addConcept,
  removeConcepts: removeConcept,
});

function describeJob(result: ResultOf<'images.analyse'>): string {
  const {
    added,
    images,
    analysed,
    tweets,
    tweetsWithFeatures,
    unmatched,
    links,
    skipped,
    models,
    vocabulary,
  } = result;
  const missing = Object.entries(models).filter(([, { isInstalled }]) => !isInstalled);
  return [
    `${countOf(images, 'image')} in the study (${formatCount(added)} new), ${formatCount(analysed)} analysed.`,
    `${formatCount(tweetsWithFeatures)} of ${countOf(tweets, 'tweet')} have image features.`,
    vocabulary && `Vocabulary: ${vocabulary.name}, ${countOf(vocabulary.size, 'concept')}.`,
    unmatched > 0 &&
      `${countOf(unmatched, 'file')} matched no tweet. Name a file by its tweet's id, as in 1234.jpg or 1234-2.jpg.`,
    ...skipped.map(
      ({ reason, count, example }) => `Skipped ${formatCount(count)}: ${reason}, such as ${example}`,
    ),
    links > 0 && `${countOf(links, 'link')} to images not fetched. --fetch downloads them.`,
    ...missing.map(
      ([kind, { id }]) =>
        `No ${kind} were looked for: the model is not installed. Run "undertone models install${id ? ` ${id}` : ''}".`,
    ),
  ]
    .filter(Boolean)
    .join('\n');
}

function describeImage({
  file,
  objects,
  concepts,
  valence,
  skipped,
}: ResultOf<'images.classify'>[number]): string {
  if (skipped) return `${file}\n  skipped: ${skipped}`;
  const list = (found: { label: string; score: number }[]): string =>
    found.map(({ label, score }) => `${label} ${score.toFixed(2)}`).join(', ') ||
    'the model is not installed';
  return `${file}\n  objects   ${list(objects)}\n  concepts  ${list(concepts)}\n  valence   ${valence?.toFixed(2) ?? 'unknown'}`;
}

export function register(program: Command): void {
  const images = program
    .command('images')
    .description("bring in a study's images, and find their objects and sentiment concepts")
    .argument('<study>')
    .option(
      '--folder <path>',
      'a folder or zip file of images named by tweet id or as in their links; may be repeated',
      repeated,
    )
    .option('--fetch', 'download the images that the tweets link to')
    .option('--retry', 'ask again for the links, and analyse again the images, that were given up')
    .option(
      '--own-server <address>',
      'with --fetch or --retry: follow links to this server on your own network',
    );
  withChoices(images).action(
    async (
      study: string,
      options: Choices & { folder?: string[]; fetch?: true; retry?: true; ownServer?: string },
    ) => {
      const { folder: paths, fetch, retry, ownServer } = options;
      const result = await withStudy(study, (call) =>
        call('images.analyse', { paths, fetch, retry, ownServer, ...choicesOf(options) }),
      );
      if (result.waiting > 0 && !paths && !fetch) {
        throw new UserError(
          `${countOf(result.waiting, 'image')} cannot be analysed: no image models are installed. Run "undertone models install".`,
        );
      }
      print(images, result, describeJob);
    },
  );

  const classify = program
    .command('classify')
    .description('print the objects, sentiment concepts and valence of image files')
    .argument('<image...>');
  withChoices(classify).action(async (files: string[], options: Choices) => {
    const results = await withApi((call) => call('images.classify', { files, ...choicesOf(options) }));
    if (results.every(({ skipped }) => skipped))
      throw new UserError(`${results[0].file}: ${results[0].skipped}.`);
    print(classify, results, (all) => all.map(describeImage).join('\n'));
  });
}
