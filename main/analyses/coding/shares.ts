import { greatest, least } from 'd3-array';
import { z } from 'zod';
import type { Exhibit, Finding } from '../../../resources/exhibits.ts';
import { countOf, formatCount, formatEstimate, formatShare, paragraph } from '../../../resources/format.ts';
import { cite } from '../../../resources/references.ts';
import { codableTweets } from '../../coding/samples/draw.ts';
import { weightingOf } from '../../coding/samples/weights.ts';
import { type CodeShare, type Domain, domainFinder, sharesIn } from '../../coding/shares.ts';
import { FEWEST_CLUSTERS } from '../../statistics/estimate.ts';
import { byIdOrName } from '../../store/coding/codebook.ts';
import { hasClassifier } from '../../store/coding/coded-tweets.ts';
import { tweetIdOf } from '../../store/coding/tweets.ts';
import type { Study } from '../../store/study.ts';
import { variableId } from '../../variables/filter/schema.ts';
import { groupTweets } from '../../variables/groups.ts';
import { tweetVariableOf, variableOf } from '../../variables/index.ts';
import { analysis, Unavailable } from '../analysis.ts';
import { filtered } from '../options.ts';
import { withoutExcluded } from '../scope.ts';
import { tweetsIn } from '../selections.ts';
import { type TableColumn, tableOf } from '../table.ts';
import { chosenVariable, codedChoices, codedScope, gapsIn, samplingInWords } from './scope.ts';

type Row = CodeShare & { label: string; domain: Domain };

/** Past this part of the tweets, those that could not be drawn change what the shares are shares of. */
const NOTABLE_GAP = 0.05;

function exhibitsOf(
  study: Study,
  rows: Row[],
  heading: { id: string; title: string; caption: string },
  grouping?: string,
): Exhibit[] {
  const opens = ({ cases }: Row) =>
    tweetsIn(cases.length, { tweets: cases.map((key) => tweetIdOf(study, key)) });
  const ofGroups: TableColumn<Row>[] = [
    { name: grouping ?? '', value: ({ label }) => label },
    { name: 'Tweets', format: 'count', value: ({ domain }) => domain.tweets.length },
    { name: 'Coded', format: 'count', value: ({ domain }) => domain.coded.length },
  ];
  const ofClassifier: TableColumn<Row>[] = [
    { name: 'Sample alone', format: 'share', value: ({ sampleAlone }) => sampleAlone },
    { name: 'Guesses alone', format: 'share', value: ({ guessed }) => guessed },
  ];
  const columns: TableColumn<Row>[] = [
    ...(grouping ? ofGroups : []),
    { name: 'Code', value: ({ code }) => code.name },
    { name: 'With the code', format: 'count', value: ({ cases }) => cases.length },
    { name: 'Share', format: 'share', estimate: ({ share }) => share, isStrong: () => true },
    ...(Number.isNaN(rows[0].guessed) ? [] : ofClassifier),
  ];
  return [
    {
      ...heading,
      kind: 'intervals',
      across: grouping ?? 'Code',
      series: grouping ? { title: 'Code' } : undefined,
      value: { title: 'Share of tweets', format: 'share', min: 0 },
      marks: rows.map((row) => ({
        label: grouping ? row.label : row.code.name,
        series: grouping && row.code.name,
        value: row.share,
        note: `${formatCount(row.cases.length)} of ${countOf(row.domain.coded.length, 'coded tweet')}`,
        opens: opens(row),
      })),
    },
    tableOf({ ...heading, id: `${heading.id}-table` }, rows, columns, opens),
  ];
}

const shareOf = ({ share }: CodeShare): number => share.value;

const plain = ({ code, share, sampleAlone, guessed, cases }: CodeShare) => ({
  code: code.name,
  ...{ share: share.value, low: share.low, high: share.high, se: share.se },
  ...{ sampleAlone, guessed, cases: cases.length },
});

const sharesOptions = filtered.extend({
  ...codedScope.shape,
  by: variableId
    .optional()
    .meta({ title: 'Group by', description: 'any variable', variables: 'tweets', none: 'Nothing' }),
  only: z.string().optional().meta({ title: 'Code', description: 'show only this code' }),
  top: z.int().min(1).max(1000).default(15).describe('how many groups, the largest first'),
});

function estimated(study: Study, options: z.output<typeof sharesOptions>) {
  const { by, top } = options;
  const variable = chosenVariable(study, options);
  if (variable.kind === 'text') throw new Unavailable(`${variable.name} is free text, which has no shares.`);
  const only = options.only === undefined ? undefined : byIdOrName(variable.codes, options.only);
  if (options.only !== undefined && !only)
    throw new Unavailable(`${variable.name} has no code “${options.only}”. Choose another.`);
  const weighting = weightingOf(study, variable, options.sample);
  if (weighting.answers.length === 0) {
    throw new Unavailable(
      weighting.ofUnknownChance.length > 0
        ? `Undertone does not know how the tweets coded for ${variable.name} were drawn. Say so under Samples, or with the command “codes drawn”.`
        : `Shares need a random sample with final codes for ${variable.name}. Tweets that were coded from a card, or because the classifier was unsure, do not count.`,
    );
  }
  const filter = withoutExcluded(study, options.filter);
  const domainOf = domainFinder(weighting);
  const matching = Int32Array.from(codableTweets(study, [variable], filter));
  const whole = domainOf(matching);
  if (whole.coded.length === 0) throw new Unavailable('No tweet of the coded sample matches the filter.');
  const groups = (by === undefined ? [] : groupTweets(study, by, filter)).map((group) => ({
    group,
    domain: domainOf(group.keys),
  }));
  const shown = groups.filter(({ domain }) => domain.coded.length >= FEWEST_CLUSTERS).slice(0, top);
  // Only coded tweets have codes, so the guesses for a group of them say nothing of the tweets that it stands for.
  const restsOnCodes = [by, ...(filter.where ?? []).map((condition) => condition.variable)].some(
    (id) => id !== undefined && variableOf(study, id).section === 'Codes',
  );
  const [overall, ...byGroup] = sharesIn(
    study,
    variable,
    [whole, ...shown.map(({ domain }) => domain)],
    !restsOnCodes,
  ).map((found) => found.filter(({ code }) => code === (only ?? code)));
  const isCorrected = !Number.isNaN(overall[0].guessed);
  return {
    ...{ variable, weighting, whole, overall, shown, byGroup, isCorrected, restsOnCodes },
    how: isCorrected
      ? 'The classifier’s guesses, corrected by the coded sample'
      : 'The coded sample, weighted',
    grouping: by === undefined ? undefined : tweetVariableOf(study, by).label,
    groupCount: groups.length,
    unrepresented: matching.length - whole.tweets.length,
  };
}

type Found = ReturnType<typeof estimated>;

function allExhibits(study: Study, found: Found): Exhibit[] {
  const { variable, whole, overall, shown, byGroup, how, grouping, groupCount } = found;
  const sizes = `${formatCount(whole.coded.length)} coded of ${countOf(whole.tweets.length, 'tweet')}`;
  const exhibits = exhibitsOf(
    study,
    overall.map((share) => ({ ...share, label: '', domain: whole })),
    {
      id: 'shares',
      title: `Shares of ${variable.name}`,
      caption: `${how}: ${sizes}. 95% intervals cover the sampling.`,
    },
  );
  if (grouping && shown.length > 0) {
    const rows = shown.flatMap(({ group: { label }, domain }, place) =>
      byGroup[place].map((share) => ({ ...share, label, domain })),
    );
    const caption = paragraph(
      `${how}: ${sizes}. 95% intervals cover the sampling.`,
      shown.length < groupCount &&
        `The largest ${shown.length} of ${formatCount(groupCount)} groups with ${FEWEST_CLUSTERS} coded tweets or more.`,
    );
    exhibits.unshift(
      ...exhibitsOf(
        study,
        rows,
        {
          id: 'shares-by-group',
          title: `Shares of ${variable.name} by ${grouping.toLowerCase()}`,
          caption,
        },
        grouping,
      ),
    );
  }
  return exhibits;
}

function findingsOf(study: Study, found: Found): Finding[] {
  const { variable, whole, overall, shown, how, grouping, unrepresented, isCorrected, restsOnCodes } = found;
  const gap = unrepresented / (unrepresented + whole.tweets.length);
  // Of two codes, the rarer is the one that was looked for.
  const leading =
    overall.length === 2 && variable.kind !== 'multiple'
      ? least(overall, shareOf)
      : greatest(overall, shareOf);
  const findings: (Finding | false | undefined)[] = [
    leading && {
      kind: 'lead',
      text: `${variable.name} is “${leading.code.name}” in ${formatEstimate(leading.share, 'share')} of ${countOf(whole.tweets.length, 'tweet')}.`,
      grounds: `${how}.`,
    },
    unrepresented > 0 && {
      kind: gap > NOTABLE_GAP ? 'caution' : 'detail',
      text: `Nothing is said of ${countOf(unrepresented, 'other tweet')} (${formatShare(gap, 1)}), which had no chance of being drawn.`,
    },
    grouping !== undefined &&
      shown.length === 0 && {
        kind: 'caution',
        text: `No group by ${grouping.toLowerCase()} has ${FEWEST_CLUSTERS} coded tweets.`,
      },
    !isCorrected &&
      !restsOnCodes && {
        kind: 'detail',
        text: `Training the classifier${hasClassifier(study, variable) ? ' again' : ''} may narrow the intervals.`,
      },
  ];
  return findings.flatMap((finding) => finding || []);
}

export const shares = analysis({
  title: 'Shares of the codes',
  question: 'What share of all the tweets has each code, going by the coded sample?',
  options: sharesOptions,
  choices(study, options) {
    const choices = codedChoices(study);
    const codes = choices.variable.usual === undefined ? [] : chosenVariable(study, options).codes;
    const offered = codes.map(({ name }) => ({ value: name, label: name }));
    return {
      ...choices,
      only: { offered: codes.length > 1 ? [{ value: '', label: 'All' }, ...offered] : [] },
    };
  },
  run(study, options) {
    const found = estimated(study, options);
    const { variable, weighting, whole, overall, shown, byGroup, isCorrected, unrepresented } = found;
    return {
      data: {
        variable: variable.name,
        isCorrected,
        ...{ tweets: whole.tweets.length, coded: whole.coded.length, unrepresented },
        shares: overall.map(plain),
        groups: shown.map(({ group: { value, label }, domain }, place) => ({
          ...{ value, label, tweets: domain.tweets.length, coded: domain.coded.length },
          shares: byGroup[place].map(plain),
        })),
      },
      findings: [...findingsOf(study, found), ...gapsIn(weighting)],
      exhibits: allExhibits(study, found),
      methods: [
        paragraph(
          samplingInWords(study, weighting),
          isCorrected &&
            `A code’s share is the mean of a classifier’s probabilities over all tweets, plus the weighted mean of code minus probability over the sample ${cite('angelopoulos', 'egami')}. The tweets fall into five folds, and each probability comes from a classifier that saw no code of that fold.`,
          'The 95% intervals come from the variance of that weighted mean, with one imagined error of each sign added, and Student’s t. They cover the sampling of tweets, not the coders’ errors.',
        ),
      ],
    };
  },
});
