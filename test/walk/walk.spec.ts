import { once } from 'node:events';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Random } from '../../main/common/random.ts';
import { openStudy } from '../../main/store/open.ts';
import { SCREENS } from '../../resources/screens.ts';
import { cliJson } from '../support/cli.ts';
import { expect, test } from '../window/fixture.ts';

const SEED = Number(process.env.SEED ?? 1);
const GESTURES = Number(process.env.GESTURES ?? 1000);
/** A closed study to walk a copy of, in place of a small demo. */
const { STUDY } = process.env;
/** After this many, the walk must find its way out to another screen. */
const ON_ONE_SCREEN = 20;

const TYPED = [
  '',
  '0',
  '-1',
  '3',
  '4,8',
  '2.5',
  '99999999999',
  'ferry',
  '"a b',
  '<b>&',
  '=1+1',
  '東京 🎉',
  '2024-03-20',
  'x'.repeat(300),
];
const KEYS = ['Escape', 'Enter', 'Tab', 'ArrowDown', 'ArrowRight', '1', '2', 'z', 'j'];
/** What JavaScript, SQLite or a schema says, and no user should read. Statistics may say that figures "are undefined". */
const RAW =
  /(?<!are )undefined|\bNaN\b|Infinity|\[object|is not (a function|iterable|defined)|Cannot (read|destructure|convert)|Invalid (input|array|time|typed)|SQLITE|constraint failed|no such (table|column)/;

/** Stands between the app and every host, so that no request leaves this computer. */
async function refusingProxy() {
  const server = createServer((socket) => socket.destroy())
    .listen(0, '127.0.0.1')
    .unref();
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

/** Image links are turned to `server`: the app looks their hosts up before it asks any proxy. */
function makeStudy(path, server) {
  if (STUDY) copyFileSync(STUDY, path);
  else {
    cliJson('demo', path, '--events', '3000');
    cliJson('ablate', path, '--factors', 'publisher+sentiment', '--grid', 'k=4', '--seeds', '1');
  }
  const study = openStudy(path);
  const turn = "UPDATE tweet_media SET location = ? || '/' || location WHERE location LIKE '%://%'";
  study.write('images', () => study.sql(turn).run(server));
  study.close();
}

/** In the page: the buttons that ask a network's own servers do nothing, by mouse or by key. */
function disarmCollectors() {
  const isCollector = (button) =>
    /^(Get a real sample|Start (collecting|listening)|(Continue|Update|Listen)…)/.test(
      button?.innerText.trim(),
    );
  const swallow = (event) => (event.preventDefault(), event.stopImmediatePropagation());
  addEventListener('click', (event) => isCollector(event.target.closest('button')) && swallow(event), true);
}

function filesIn(folder) {
  const files = {
    'tweets.csv':
      'id,user,text,date\n1,wren,A lovely ferry,2024-03-02\n2,lark,RT @wren: A lovely ferry,2024-03-03\n',
    'words.csv': 'word,category\nferry,boats\nlove*,warm\n',
    'accounts.csv': 'handle,side\nwren,left\n',
    'empty.json': '',
  };
  mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return [...Object.keys(files), 'gone.csv'].map((name) => join(folder, name));
}

/** The system's dialogs are cancelled every third time. Nothing opens outside the app. */
function standInForTheSystem({ app }, files) {
  return app.evaluate(({ dialog, shell }, files) => {
    let turn = 0;
    dialog.showOpenDialog = async () => ({ filePaths: ++turn % 3 ? [files[turn % files.length]] : [] });
    dialog.showSaveDialog = async (_, { defaultPath }) => ({ filePath: ++turn % 3 ? defaultPath : '' });
    dialog.showMessageBox = async () => ({ response: ++turn % 2 });
    shell.openExternal = shell.showItemInFolder = async () => {};
  }, files);
}

/** In the page: what a hand could reach, with no more than three of a kind, so that long lists do not take over. */
function controlsInReach() {
  const met = new Map();
  const roles = ['radio', 'menuitem', 'option', 'tab', 'img'].map((role) => `[role=${role}]`);
  const layer =
    [...document.querySelectorAll('[role=dialog], [role=alertdialog], [role=menu]')].at(-1) ?? document;
  return [...layer.querySelectorAll(`button, a[href], input, select, textarea, summary, ${roles}`)].filter(
    (control) => {
      if (control.disabled || control.closest('nav, [inert]') || !control.checkVisibility()) return false;
      const kind = `${control.closest('tr, li, article, [role=row]') ? '' : control.textContent}${control.tagName}${control.className}${control.ariaLabel}${control.type}`;
      met.set(kind, (met.get(kind) ?? 0) + 1);
      return met.get(kind) <= 3;
    },
  );
}

async function gesture(page, random) {
  const any = (items) => items[random.below(items.length)];
  if (random.float() < 0.1) {
    const key = any(KEYS);
    await page.keyboard.press(key);
    return `press ${key}`;
  }
  const all = await page.evaluateHandle(controlsInReach);
  const control = (
    await all.evaluateHandle((all, at) => all[Math.floor(at * all.length)], random.float())
  ).asElement();
  if (!control) return page.keyboard.press('Escape').then(() => 'nothing in reach');
  const { name, kind, options } = await control.evaluate((element) => ({
    name: (element.ariaLabel ?? element.labels?.[0]?.innerText ?? element.innerText ?? '').slice(0, 50),
    kind: element.type,
    options: element.options?.length,
  }));
  // A control that moves or goes before the hand arrives is a miss, as it is for a person.
  const tried = (doing, words) =>
    doing.then(
      () => `${words} “${name}”`,
      () => `miss “${name}”`,
    );
  const quick = { timeout: 1500, force: true };
  if (options) {
    const index = random.below(options);
    return tried(control.selectOption({ index }, quick), `option ${index} of`);
  }
  if (['text', 'search', 'number', 'textarea', 'date', 'password'].includes(kind)) {
    const text = any(TYPED);
    const typing = control.selectText(quick).then(async () => {
      await page.keyboard.press('Backspace');
      await page.keyboard.insertText(text);
      await page.keyboard.press(any(['Tab', 'Enter', 'End']));
    });
    return tried(typing, `type ${JSON.stringify(text.slice(0, 20))} in`);
  }
  const clickCount = random.float() < 0.25 ? 2 : 1;
  return tried(control.click({ ...quick, clickCount }), `click ${clickCount}×`);
}

/** Esc, and agreeing to discard what was typed, must lead out of anything. */
async function leaveFor(page, { label, path }) {
  await expect(async () => {
    const discard = page.getByRole('button', { name: /^Discard/ });
    if (await discard.isVisible()) await discard.click({ timeout: 1500 });
    else await page.keyboard.press('Escape');
    await page
      .getByRole('navigation', { name: 'Screens' })
      .getByRole('link', { name: label })
      .click({ timeout: 700 });
    await page.waitForURL(new RegExp(`#${path}`), { timeout: 700 });
  }).toPass({ timeout: 60_000, intervals: [50] });
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
}

test('a random walk over the window meets no raw error and no dead end', async ({ start }, info) => {
  test.setTimeout(180_000 + GESTURES * 2000);
  const [study, proxy] = [info.outputPath('walk.undertone'), await refusingProxy()];
  makeStudy(study, proxy);
  const env = { http_proxy: proxy, https_proxy: proxy, no_proxy: 'none.invalid', HF_ENDPOINT: proxy };
  const window = await start(study, undefined, env);
  await window.page.addInitScript(disarmCollectors);
  await window.page.reload();
  await standInForTheSystem(window, filesIn(info.outputPath('files')));
  const [{ page }, random, trail] = [window, new Random(SEED), []];
  try {
    for (let done = 0; done < GESTURES; done++) {
      if (done % ON_ONE_SCREEN === 0) {
        const screen = SCREENS[(SEED + done / ON_ONE_SCREEN) % SCREENS.length];
        await leaveFor(page, screen);
        trail.push(`— ${screen.label}`);
      }
      await page.waitForTimeout(random.below(120));
      trail.push(await gesture(page, random));
      const raw = (await page.locator('body').innerText()).split('\n').filter((line) => RAW.test(line));
      expect.soft(raw, trail.slice(-8).join('\n')).toEqual([]);
      if (raw.length > 0) await page.reload();
    }
    await leaveFor(page, SCREENS[0]);
  } finally {
    writeFileSync(info.outputPath('gestures.txt'), trail.join('\n'));
  }
  expect(trail.filter((step) => /^(miss|nothing)/.test(step)).length).toBeLessThan(GESTURES / 3);
});
