// The keyboard, languages, small screens and other rules.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cell, click, open, played, press, settled, text } from './harness.js';

test('a game can be played by keyboard alone', async (t) => {
  const page = await open(t);
  await press(
    page,
    'Tab',
    'Tab',
    'Tab',
    'ArrowRight',
    'Enter',
    'ArrowLeft',
    'Space',
    'ArrowDown',
    'Enter',
    '8',
    'b',
  );
  assert.deepEqual(await played(page), ['X2', 'O1', 'X4', 'O8', 'X5']);
  assert.equal(await page.evaluate(() => document.activeElement.id), 'cell-4');
  await press(page, 'u', 'u', 'r', 'Tab', 'ArrowLeft');
  assert.deepEqual(await played(page), ['X2', 'O1', 'X4']);
});

test('hidden values leave no hint', async (t) => {
  const page = await open(t, '?moves=2,1,4,8');
  assert.equal(await cell(page, 5), 'Cell 5, Win in 5, best');
  await press(page, 'v');
  assert.equal(await cell(page, 5), 'Cell 5');
  const beyondRules = (await text(page, 'main')).replace(await text(page, 'about'), '');
  assert.doesNotMatch(beyondRules, /win|loss|★|✓/i);
});

test('the page follows the browser’s language, and remembers a choice', async (t) => {
  const page = await open(t, '', { locale: 'ja-JP' });
  assert.equal(await text(page, 'headline'), 'あと13手でXの勝ち');
  assert.equal(await page.getAttribute('html', 'lang'), 'ja');
  assert.equal(await page.locator('[data-text]:empty, [aria-label="undefined"]').count(), 0);
  await click(page, 'language');
  await page.reload();
  await settled(page);
  assert.equal(await text(page, 'headline'), 'X wins in 13 plies');
});

test('the theme follows the system, and can be switched', async (t) => {
  const page = await open(t, '', { colorScheme: 'dark' });
  const red = () => page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)));
  assert.ok((await red()) < 50);
  await click(page, 'theme');
  assert.ok((await red()) > 200);
});

for (const flags of ['', '--board 4x3', '--board 5x5 --keep 2', '--board 8x1', '--board 20x1 --keep 2']) {
  test(`a phone needs no sideways scroll: ${flags || '3x3'}`, async (t) => {
    for (const locale of ['en-GB', 'ja-JP']) {
      const page = await open(t, '?moves=2,1,4,8', { flags, locale, viewport: { width: 320, height: 640 } });
      await page.click('#setup summary');
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    }
  });
}

test('ages show, and the vanishing mark’s cell is playable only under before-place', async (t) => {
  const usual = await open(t, '?moves=1,4,2,5,7,9');
  assert.equal(await cell(usual, 1), 'Cell 1, X, age 3, vanishes next');
  assert.equal(await usual.getAttribute('#cell-1', 'aria-disabled'), 'true');
  const page = await open(t, '?moves=1,4,2,5,7,9', { flags: '--vanish before-place' });
  assert.match(await cell(page, 1), /^Cell 1, X, age 3, vanishes next, (Win|Loss|Draw)/);
  await click(page, 1);
  assert.equal(await cell(page, 1), 'Cell 1, X, age 1');
});

test('ordinary tic-tac-toe, counted from 0, has no ages and ends on a full board', async (t) => {
  const page = await open(t, '?moves=4,0,1,7,6,2,5,3', { flags: '--keep all --zero-based' });
  assert.equal(await cell(page, 0), 'Cell 0, O');
  await click(page, 8);
  assert.equal(await text(page, 'headline'), 'Draw: the board is full');
});
