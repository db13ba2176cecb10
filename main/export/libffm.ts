import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Task } from '../common/task.ts';
import { writeWholeFile } from '../common/whole-file.ts';
import { type Dataset, type FeatureGroup, rowOf } from '../learn/dataset.ts';
import type { Bytes } from '../tables/write/bytes.ts';
import { writeRowsAsText } from '../tables/write/text-file.ts';

const UNSEEN = -1;
const EVENTS_A_REPORT = 1000;
const [SPACE, COLON, LINE_END] = Buffer.from(' :\n');

/** Enough digits for what libffm keeps of a value. */
const formatValue = (value: number): number => Math.round(value * 1e6) / 1e6;

function entriesOf({ events }: Dataset, group: FeatureGroup, event: number): [from: number, to: number] {
  const row = rowOf(events, group.side, event);
  return [group.starts[row], group.starts[row + 1]];
}

/** One numbering across groups, of the features that training shows. libffm would give any other a random weight. */
function numberFeatures(data: Dataset, train: Uint32Array): { numbers: Int32Array[]; count: number } {
  let count = 0;
  const numbers = data.groups.map((group) => {
    const numberOf = new Int32Array(group.size).fill(UNSEEN);
    for (const event of train) {
      const [from, to] = entriesOf(data, group, event);
      for (let entry = from; entry < to; entry++) {
        if (numberOf[group.features[entry]] === UNSEEN) numberOf[group.features[entry]] = count++;
      }
    }
    return numberOf;
  });
  return { numbers, count };
}

/** Writes `train.ffm` and `test.ffm`: for each event a line with its label, then `field:feature:value` entries. */
export async function writeLibffm(
  folder: string,
  data: Dataset,
  rows: { train: Uint32Array; test: Uint32Array },
  task: Task,
) {
  const fields = [...new Set(data.groups.map((group) => group.field))];
  const fieldOf = data.groups.map((group) => fields.indexOf(group.field));
  const { numbers, count } = numberFeatures(data, rows.train);

  let done = 0;
  function addLine(bytes: Bytes, event: number): void {
    if (done++ % EVENTS_A_REPORT === 0)
      task.report('Writing events', done, rows.train.length + rows.test.length);
    bytes.numeral(data.events.label[event]);
    data.groups.forEach((group, index) => {
      const [from, to] = entriesOf(data, group, event);
      for (let entry = from; entry < to; entry++) {
        const feature = numbers[index][group.features[entry]];
        if (feature === UNSEEN) continue;
        bytes.byte(SPACE);
        bytes.numeral(fieldOf[index]);
        bytes.byte(COLON);
        bytes.numeral(feature);
        bytes.byte(COLON);
        bytes.numeral(formatValue(group.values[entry]));
      }
    });
    bytes.byte(LINE_END);
  }
  const write = (draft: string, events: Uint32Array) => writeRowsAsText(draft, '', events, addLine);

  await mkdir(folder, { recursive: true });
  // Nested, so that neither file takes its name before both are complete: they share one numbering.
  await writeWholeFile(join(folder, 'train.ffm'), async (trainDraft) => {
    await write(trainDraft, rows.train);
    await writeWholeFile(join(folder, 'test.ffm'), (testDraft) => write(testDraft, rows.test));
  });
  return {
    path: folder,
    trainEvents: rows.train.length,
    testEvents: rows.test.length,
    fields,
    features: count,
  };
}
