import { writeFileSync } from 'node:fs';
import { openStudy } from '../../main/store/open.ts';
import { v1 } from '../sources/samples.ts';
import { chooseInDialog, expect, expectAccessible, goTo, test } from './fixture.ts';

function file(name, content) {
  const path = test.info().outputPath(name);
  writeFileSync(path, content);
  return path;
}

async function importScreen(start) {
  const study = test.info().outputPath('study.undertone');
  openStudy(study, { create: true }).close();
  const window = await start(study);
  await goTo(window, 'Import');
  return window;
}

test('imports files, matches a table, and takes an import back', async ({ start }) => {
  const window = await importScreen(start);
  const { page } = window;
  await chooseInDialog(
    window,
    file('stream.jsonl', `${JSON.stringify(v1('1', 'Calm seas'))}\n{"id_str":"2","te`),
    file('umfrage.csv', 'Wer;Beitrag;date;Notiz\nreader_012;<b>Schön</b>;03/04/2020 12:00;x\n'),
  );
  await page.getByRole('button', { name: 'Choose files…' }).click();
  await expect(page.getByRole('region', { name: 'Imported', exact: true })).toContainText(
    'stream.jsonl, line 2',
  );

  await page.getByRole('button', { name: 'Match columns…' }).click();
  await page.getByRole('combobox', { name: 'Beitrag' }).selectOption('text');
  await page.getByRole('combobox', { name: 'Wer' }).selectOption('handle');
  await expect(page.getByRole('dialog')).toContainText('can be read in more than one way');
  await expect(page.getByRole('button', { name: 'Import 1 table' })).toBeDisabled();
  await page.getByLabel('Order of dates').selectOption('month-first');
  await page.getByLabel('Time zone').selectOption('Europe/Berlin');
  await page.getByLabel('Import Notiz').uncheck();
  await expect(page.getByRole('combobox', { name: 'Notiz' })).toHaveValue('nothing');
  await expect(page.getByRole('dialog')).toContainText('No retweets');
  await expect(page.getByRole('region', { name: 'Preview' })).toContainText(
    /@reader_012.*4 Mar 2020, 11:00.*<b>Schön<\/b>/,
  );
  await expectAccessible(window);
  await page.getByRole('button', { name: 'Import 1 table' }).click();

  const history = page.getByRole('region', { name: 'Imports in this study' });
  await expect(history.getByRole('rowheader')).toHaveText(['umfrage.csv', 'stream.jsonl, umfrage.csv']);
  await expectAccessible(window);
  await expect(page.getByRole('table', { name: 'Saved matches' })).toContainText('Wer, Beitrag');
  await history.getByRole('button', { name: 'Take back…' }).first().click();
  await page.getByRole('button', { name: 'Take back', exact: true }).click();
  await expect(page.getByText('Removed 1 account and 1 tweet.')).toBeVisible();
  await expect(history.getByRole('rowheader')).toHaveCount(1);
  await expect(page.getByRole('table', { name: 'Saved matches' })).toHaveCount(0);

  await test.step('a table that needs an answer is pointed out on whatever screen is open by then', async () => {
    await page.evaluate(() => {
      const post = MessagePort.prototype.postMessage;
      MessagePort.prototype.postMessage = function (message) {
        if (message.a?.[0] === 'imports.run') window.startImport = () => post.call(this, message);
        else post.call(this, message);
      };
    });
    await chooseInDialog(window, file('later.csv', 'id,text\n7,Calm again\n'));
    await page.getByRole('button', { name: 'Choose files…' }).click();
    await page.waitForFunction(() => window.startImport);
    await goTo(window, 'Report');
    await page.getByRole('heading', { name: 'Report' }).waitFor();
    await page.evaluate(() => window.startImport());
    await page.getByRole('button', { name: 'See why' }).click();
    await expect(page.getByRole('button', { name: 'Match columns…' })).toBeVisible();
    await expect(page.getByRole('dialog')).toHaveCount(0);
  });
});
