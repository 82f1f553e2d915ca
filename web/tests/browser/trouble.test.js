// Refusals, slow answers, and the page on a phone.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { click, open, paste, PHONE, pickRules, played, settled, text } from './harness.js';

/** Each is refused with advice that, on the command line, would name a flag. */
const REFUSED = [
  '0 1',
  '1 4 2 5 7 9 1',
  '132468791324687',
  'XO/..',
  'XOX/OXO/...',
  '--x 1,1 --o 2',
  '1,1 2,2',
  'two',
  '--x 10000',
  'play b b2',
  '?board=9x9',
  '?line=',
  '?vanish=soon',
];

const isOnScreen = (page, id) =>
  page.locator(`#${id}`).evaluate((node) => {
    const { top, bottom, height } = node.getBoundingClientRect();
    return height > 0 && top >= 0 && bottom <= innerHeight;
  });

test('a refusal names no flag, and follows the page’s language', async (t) => {
  const page = await open(t);
  for (const pasted of REFUSED) {
    await paste(page, pasted);
    assert.doesNotMatch(await text(page, 'load-problem'), /`|--|=|undefined|did not work|^$/, pasted);
    await click(page, 'language');
    assert.doesNotMatch(await text(page, 'load-problem'), /[a-z]+ [a-z]+\b|undefined|^$/, pasted);
    await click(page, 'language');
  }
});

test('a refusal goes when its form is edited, or the game goes on', async (t) => {
  const page = await open(t);
  for (const mend of [() => page.fill('#paste', '2 1'), () => click(page, 5)]) {
    await paste(page, '2 2');
    assert.equal(await page.isVisible('#load-problem'), true);
    await mend();
    assert.equal(await page.isVisible('#load-problem'), false);
  }
});

test('on a phone, a refusal is on the screen', async (t) => {
  const page = await open(t, '', PHONE);
  await paste(page, '2 2');
  assert.ok(await isOnScreen(page, 'load-problem'));
  await pickRules(page, { columns: 40 });
  assert.ok(await isOnScreen(page, 'rules-problem'));
  await page.route('**/api/analyze*', (route) => route.abort());
  await paste(page, '2 1');
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  assert.ok(await isOnScreen(page, 'problem'));
});

test('a slow answer shows a sign of work', async (t) => {
  const page = await open(t);
  assert.equal(await page.isVisible('#progress'), false);
  const held = new Promise((resolve) => page.route('**/api/game*', resolve, { times: 1 }));
  await page.click('#cell-2');
  await page.waitForFunction(() => getComputedStyle(document.getElementById('progress')).opacity === '1');
  assert.ok(await isOnScreen(page, 'progress'));
  await (await held).continue();
  await settled(page);
  assert.equal(await page.isVisible('#progress'), false);
});

test('on a slow link, keys take effect in their order', async (t) => {
  const page = await open(t);
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route('**/api/**', (route) => released.then(() => route.continue()));
  for (const key of ['2', '1', '4', '8', 'u', 'r', 'b', 'u']) await page.keyboard.press(key);
  release();
  await page.waitForURL(/moves=2,1,4,8,5&ply=4$/);
  await settled(page);
  assert.deepEqual(await played(page), ['X2', 'O1', 'X4', 'O8']);
});

test('on a slow link, a key waits for the paste or the Back before it', async (t) => {
  const page = await open(t, '?moves=2,1');
  await page.route('**/api/game*', (route) => setTimeout(() => route.continue().catch(() => {}), 300));
  await page.fill('#paste', '5 1');
  await page.keyboard.press('Enter');
  await page.click('#cell-9');
  await page.waitForURL(/moves=5,1,9$/);
  await settled(page);
  await page.goBack();
  await page.keyboard.press('3');
  await page.waitForURL(/moves=5,1,3$/);
  await settled(page);
  assert.deepEqual(await played(page), ['X5', 'O1', 'X3']);
});

test('a request that hangs can be sent again, and the keys behind it are kept', async (t) => {
  const page = await open(t);
  await page.route('**/api/game*', () => {}, { times: 1 });
  for (const key of ['2', '1']) await page.keyboard.press(key);
  await page.getByText('no answer yet').waitFor();
  await page.click('#retry');
  await page.waitForURL(/moves=2,1$/);
  await settled(page);
  assert.equal(await page.isVisible('#problem'), false);
});

test('after a 503 the computer no longer thinks, and can be asked again', async (t) => {
  const page = await open(t, '?as=x');
  await page.route('**/api/move*', (route) => route.fulfill({ status: 503 }), { times: 1 });
  await click(page, 2);
  assert.equal(await text(page, 'detail'), 'The computer could not move.');
  assert.match(await text(page, 'problem'), /busy/);
  await click(page, 'retry');
  assert.equal((await played(page)).length, 2);
  assert.equal(await page.isVisible('#problem'), false);
});

test('on a phone, everything that can be pressed is at least 44 pixels each way', async (t) => {
  for (const locale of ['en-GB', 'ja-JP']) {
    const page = await open(t, '?moves=2,1,4,8', { ...PHONE, locale });
    await page.click('#setup summary');
    const tooSmall = await page
      .locator('button, select, textarea, summary, .switch, .fields input')
      .evaluateAll((nodes) =>
        nodes
          .filter((node) => node.checkVisibility() && Math.min(node.offsetWidth, node.offsetHeight) < 44)
          .map((node) => node.outerHTML),
      );
    assert.deepEqual(tooSmall, []);
  }
});
