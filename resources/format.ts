// Undertone's words are English, so its numbers and dates are too, whatever the system's locale.
const UNKNOWN = '–';
const DAY = { day: 'numeric', month: 'short', year: 'numeric', timeZone: 'UTC' } as const;

/** A formatter takes milliseconds to make, which a command that needs none should not pay. */
function onDemand(make: () => { format(value: number): string }): (value: number) => string {
  let formatter: ReturnType<typeof make> | undefined;
  return (value) => (formatter ??= make()).format(value);
}

const whole = onDemand(() => new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 }));
const plain = onDemand(() => new Intl.NumberFormat('en-US', { maximumFractionDigits: 4 }));
const dates = onDemand(() => new Intl.DateTimeFormat('en-GB', DAY));
const times = onDemand(
  () =>
    new Intl.DateTimeFormat('en-GB', { ...DAY, hour: '2-digit', minute: '2-digit', timeZoneName: 'short' }),
);

type Maybe = number | null | undefined;

function known(value: Maybe, write: (value: number) => string): string {
  return value == null || Number.isNaN(value) ? UNKNOWN : write(value);
}

/** `12,345` */
export const formatCount = (value: Maybe): string => known(value, whole).replace('-', '−');

/** `1 reader`, `2,000 readers` */
export const countOf = (count: number, singular: string, plural = `${singular}s`): string =>
  `${formatCount(count)} ${count === 1 ? singular : plural}`;

/** `0.686`, `−0.34` */
export const formatDecimal = (value: Maybe, digits = 3): string =>
  known(value, (number) =>
    number
      .toFixed(digits)
      .replace(/^-(?=[0.]*$)/, '')
      .replace('-', '−'),
  );

/** `+0.012`, `−0.340` */
export const formatSigned = (value: Maybe, digits = 3): string =>
  formatDecimal(value, digits).replace(/^(?=[\d.]*[1-9])/, '+');

/** Any number, with no more digits than it needs: `12,345`, `0.25`, `−0.0499`. */
export const formatNumber = (value: Maybe): string => known(value, plain).replace('-', '−');

/** `64%` from 0.64, `<1%` from 0.002 and `>99%` from 0.998: a few are not none, and nearly all is not all. */
export const formatShare = (value: Maybe, digits = 0): string =>
  known(value, (share) => {
    const [percent, step] = [(share * 100).toFixed(digits), 10 ** -digits];
    if (share > 1e-9 && Number(percent) === 0) return `<${step.toFixed(digits)}%`;
    if (share < 1 - 1e-9 && Number(percent) === 100) return `>${(100 - step).toFixed(digits)}%`;
    return `${percent}%`;
  });

/** `20 Sept 2020`, in UTC as everywhere in a study. */
export const formatDate = (value: Maybe): string => known(value, dates);

/** `20 Sept 2020, 13:09 UTC` */
export const formatTime = (value: Maybe): string => known(value, times);

/** `40 s`, `3 min` */
export const formatDuration = (seconds: number): string =>
  seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;

export const fileName = (path: string): string => path.replace(/^.*[\\/]/, '');

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** `Account type` from `account_type` */
export const inWords = (id: string): string => capitalised(id.replaceAll('_', ' '));

/** `publisher, topic and sentiment` */
export const listed = (items: readonly string[]): string => new Intl.ListFormat('en-GB').format(items);

/** A paragraph from those of its sentences that apply. */
export const paragraph = (...sentences: (string | false | null | undefined)[]): string =>
  sentences.filter(Boolean).join(' ');

/** How each kind of figure is written, in tables, charts and sentences alike. */
export const FORMATS = {
  decimal: (value: Maybe) => formatDecimal(value),
  signed: (value: Maybe) => formatSigned(value),
  score: (value: Maybe) => formatSigned(value, 2),
  share: (value: Maybe) => formatShare(value, 1).replace('-', '−'),
  ratio: (value: Maybe) => formatDecimal(value, value != null && value >= 10 ? 1 : 2),
  /** `+12.0%` from 0.12 */
  change: (value: Maybe) => known(value, (share) => `${formatSigned(share * 100, 1)}%`),
  /** `+9.0 points` from 0.09: a difference between two shares. */
  points: (value: Maybe) => known(value, (share) => `${formatSigned(share * 100, 1)} points`),
  count: formatCount,
  amount: (value: Maybe) =>
    known(value, (number) =>
      formatNumber(Number(number.toPrecision(Math.max(3, String(Math.trunc(Math.abs(number))).length)))),
    ),
  p: (value: Maybe) => known(value, (p) => (p < 0.001 ? '< 0.001' : formatDecimal(p))),
  exact: (value: Maybe) => known(value, String),
};
export type NumberFormat = keyof typeof FORMATS;

interface Interval {
  low: number;
  high: number;
}

export const hasInterval = ({ low, high }: Interval): boolean =>
  Number.isFinite(low) && Number.isFinite(high);

/** `1.06 to 1.27` */
export function formatInterval(interval: Interval, format: NumberFormat = 'decimal'): string {
  return hasInterval(interval)
    ? `${FORMATS[format](interval.low)} to ${FORMATS[format](interval.high)}`
    : UNKNOWN;
}

/** `1.16 (1.06 to 1.27)`, or just the value where it has no interval. */
export function formatEstimate(
  estimate: Interval & { value: number },
  format: NumberFormat = 'decimal',
): string {
  return (
    FORMATS[format](estimate.value) + (hasInterval(estimate) ? ` (${formatInterval(estimate, format)})` : '')
  );
}
