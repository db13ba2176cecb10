import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serve } from '../collect/servers/serve.ts';
import { cliJson } from '../support/cli.ts';
import { NO_MODELS } from '../support/no-models.ts';
import { installTinyModels, plain } from '../support/tiny-models.ts';
import { chooseInDialog, expect, expectAccessible, goTo, test } from './fixture.ts';

test.afterEach(() => (process.env.UNDERTONE_MODELS = NO_MODELS));

test("the demo's pictures are analysed, searched and charted, and every chart leads to its tweets", async ({
  start,
}, info) => {
  const [study, list] = [info.outputPath('demo.undertone'), info.outputPath('colours.txt')];
  process.env.UNDERTONE_MODELS = installTinyModels(info.outputPath('models'));
  cliJson('demo', study, '--events', '3000');
  writeFileSync(list, 'angry fire\nhappy lawn\nsad night\nred green meadow\ngreen blue sea, 0.9\n');
  const window = await start(study);
  const { page } = window;
  const tiles = page.getByRole('list', { name: 'Images' }).getByRole('button');
  await goTo(window, 'Images');
  await expect(tiles.first()).toContainText('Not analysed');
  await expect(tiles.first().locator('canvas')).toHaveJSProperty('height', 256);

  await page.getByRole('button', { name: 'Vocabulary' }).click();
  await chooseInDialog(window, list);
  await page.getByRole('button', { name: 'Load a list' }).click();
  await expect(page.getByRole('dialog')).toContainText('5 concepts', { timeout: 30_000 });
  await page.getByLabel('Concepts of your own').fill('blue <b>sky</b>, 0.25');
  await page.getByRole('button', { name: 'Use the default' }).click({ timeout: 30_000 });
  await page
    .getByRole('dialog', { name: 'Replace the vocabulary?' })
    .getByRole('button', { name: 'Cancel' })
    .click();
  await page
    .getByRole('dialog', { name: 'Vocabulary', exact: true })
    .getByRole('button', { name: 'Close' })
    .click();
  await page.getByRole('button', { name: 'Keep editing' }).click();
  await page.getByRole('button', { name: 'Apply 1 change' }).click({ timeout: 30_000 });
  await expect(page.getByRole('list', { name: 'Concepts' })).toContainText('blue <b>sky</b>', {
    timeout: 30_000,
  });
  await expect(page.getByLabel('Concepts of your own')).toHaveValue('');
  await page.keyboard.press('Escape');

  await page.getByLabel('Describe an image').fill('red');
  await page.keyboard.press('Enter');
  await expect(page.getByText('The nearest of')).toBeVisible({ timeout: 30_000 });
  await expectAccessible(window);
  await tiles.first().press('Enter');
  await expect(page.getByRole('region', { name: 'objects' }).getByRole('link').first()).toHaveText('tomato');
  await expectAccessible(window);
  await page.getByRole('button', { name: 'More like this' }).click();
  await expect(page.getByRole('img', { name: 'the chosen image' })).toBeVisible();

  await page.getByRole('radio', { name: 'Patterns' }).check();
  const mismatch = page.getByRole('link', { name: /^Negative image, positive text/ });
  const count = await mismatch.locator('strong').innerText();
  await expectAccessible(window);
  await mismatch.click();
  await expect(page.getByText(`${count} tweets`, { exact: true })).toBeVisible();
  await expect(page.getByRole('list', { name: 'Concepts in the images' }).first()).toBeVisible();

  await page.goBack();
  const chart = page.getByRole('region', { name: 'Commonest concepts', exact: true });
  await chart.getByRole('button', { name: 'Show the numbers' }).click();
  const row = chart.getByRole('row').filter({ hasText: 'angry fire' });
  const tweets = await row.locator('> *').nth(1).innerText();
  await row.getByRole('link').click();
  await expect(page.getByText(`${tweets} tweets`, { exact: true })).toBeVisible();
});

test('without models, images come in from a folder and from a server that the user names, and nothing is downloaded unasked', async ({
  start,
}, info) => {
  const [study, table, folder] = ['plain.undertone', 'tweets.csv', 'pictures'].map((name) =>
    info.outputPath(name),
  );
  process.env.UNDERTONE_MODELS = info.outputPath('models');
  mkdirSync(folder, { recursive: true });
  const photo = await plain([200, 120, 20]).png().toBuffer();
  using own = await serve(({ url }) => (url.pathname === '/gone.png' ? [404, {}] : [200, photo]));
  using other = await serve(() => [200, photo]);
  const links = [`${own.address}/sun.png`, `${own.address}/gone.png`, `${other.address}/moon.png`];
  const linking = links.map((link, place) => `${103 + place},Look at this one,${link}\n`).join('');
  writeFileSync(table, `id,text,image_urls\n101,A fine day,\n102,A poor day,\n${linking}`);
  writeFileSync(join(folder, '102.jpg'), 'no image');
  await plain([20, 120, 200]).toFile(join(folder, '101.png'));
  cliJson('import', study, table);
  const window = await start(study);
  const { page } = window;
  await goTo(window, 'Images');
  await chooseInDialog(window, folder);
  await page.getByRole('button', { name: 'Choose a folder' }).click();
  await page.getByText('1 image skipped').click({ timeout: 30_000 });
  await expect(page.getByText(/Not a JPEG.*102\.jpg/)).toBeVisible();

  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  await press('Download…');
  await press('Download');
  await page.getByText('4 images skipped').click();
  await expect(page.getByText('Not a public address: 3,')).toBeVisible();
  expect([...own.requests, ...other.requests]).toEqual([]);
  await press('The server is my own…');
  await expect(page.getByLabel('Server', { exact: true })).toHaveValue('');
  await page.getByLabel('Server', { exact: true }).fill(own.address);
  await press('Download');
  await expect(page.getByRole('list', { name: 'Images' }).getByRole('button')).toHaveCount(2);
  await page.getByText('3 images skipped').click();
  await expect(page.getByText(`Dead link (404): ${links[1]}`)).toBeVisible();
  // The trust has ended with that download.
  await press('Try again');
  await expect(page.getByText('Not a public address: 2,')).toBeAttached();
  expect([own.requests.length, other.requests.length]).toEqual([2, 0]);

  await page.getByRole('button', { name: 'Get the models' }).click();
  await expect(page.getByRole('group', { name: 'SigLIP' })).toContainText(/816 MB.*Apache-2\.0/);
  await expect(page.getByRole('button', { name: /^Download .*919 MB/ })).toBeEnabled();
  await expectAccessible(window);
});
