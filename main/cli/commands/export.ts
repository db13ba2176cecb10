import { Argument, type Command } from 'commander';
import { countOf } from '../../../resources/format.ts';
import type { InputOf } from '../../api/table.ts';
import { UserError } from '../../common/errors.ts';
import { filterOf } from '../filter-options.ts';
import { MODEL_OPTIONS, modelOf, withModelOptions } from '../model-options.ts';
import { print } from '../output.ts';
import { withStudy } from '../run.ts';
import { sharingOption, withLeftOut } from '../sharing-option.ts';
import { timelineChanges, withTimelineOptions } from '../timeline-options.ts';

interface Options {
  out: string;
  run?: string;
  factors?: InputOf<'exports.libffm'>['factors'];
  sharing: InputOf<'exports.tweets'>['sharing'];
}

/** Each export, and the options that it takes besides `--out` and the filter. */
const OPTIONS_OF = {
  tweets: ['sharing'],
  retweets: ['sharing'],
  events: ['sharing', ...MODEL_OPTIONS],
  scores: ['sharing', 'run'],
  libffm: ['run', 'factors', 'exposure', 'window', 'minRetweets', 'readers', 'split'],
};
type Kind = keyof typeof OPTIONS_OF;

function refuseStrayOptions(command: Command, kind: Kind): void {
  const stray = Object.values(OPTIONS_OF)
    .flat()
    .find((name) => !OPTIONS_OF[kind].includes(name) && command.getOptionValueSource(name) === 'cli');
  const flag = command.options.find((option) => option.attributeName() === stray)?.long;
  if (flag) throw new UserError(`${flag} does not apply to an export of ${kind}.`);
}

export function register(program: Command): void {
  const kinds =
    "every original, every retweet, every event with its variables and an R script, a run's test scores, or events with features for libffm";
  const command = program
    .command('export')
    .description('save tweets, retweets, events, scores or features for other programs')
    .argument('<study>', 'the study file')
    .addArgument(new Argument('<what>', kinds).choices(Object.keys(OPTIONS_OF)))
    .requiredOption('--out <path>', 'a .csv, .xlsx, .parquet or .jsonl file; for libffm a folder')
    .addOption(sharingOption())
    .option(
      '--run <run>',
      "scores: a run's number or name (default: the latest); libffm: take its events and features",
    )
    .option('--factors <factors>', 'libffm: none, or such as publisher+topic (default: all three)', (text) =>
      text === 'none' ? [] : text.split('+'),
    );
  withModelOptions(command, 'events, for the script: ');
  withTimelineOptions(command).action((study: string, kind: Kind, options: Options) => {
    refuseStrayOptions(command, kind);
    const { out: path, run, factors, sharing } = options;
    return withStudy(study, async (call) => {
      if (kind === 'events') {
        const filter = await filterOf(command, call);
        const result = await call('exports.events', { path, sharing, filter, model: modelOf(command) });
        const script =
          result.script === null ? '' : `, and an R script that fits the model to ${result.script}`;
        return print(command, result, ({ rows }) =>
          withLeftOut(`Wrote ${countOf(rows, 'row')} to ${path}${script}.`, result),
        );
      }
      if (kind === 'libffm') {
        const result = await call('exports.libffm', {
          path,
          run,
          factors,
          timelines: await timelineChanges(command, call),
        });
        const events = countOf(result.trainEvents + result.testEvents, 'event');
        return print(command, result, () => `Wrote ${events} to train.ffm and test.ffm in ${path}.`);
      }
      const selection = { path, run, sharing, filter: await filterOf(command, call) };
      const result = await call(`exports.${kind}`, selection);
      print(command, result, ({ rows }) => withLeftOut(`Wrote ${countOf(rows, 'row')} to ${path}.`, result));
    });
  });
}
