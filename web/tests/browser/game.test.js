// Playing, stepping and loading games.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cell, click, headline, open, paste, played, position, settled, text } from './harness.js';

test('X beats the perfect computer from an edge in 13 plies', async (t) => {
  const page = await open(t);
  assert.equal(await text(page, 'headline'), 'X wins in 13 plies');
  assert.equal(await cell(page, 1), 'Cell 1, Draw');
  await click(page, 'play-x', 2);
  for (let left = 11; left > 0; left -= 2) {
    assert.match(await text(page, 'headline'), new RegExp(`^X wins in ${left} pl`));
    await page.locator('#moves button').first().click();
    await settled(page);
  }
  assert.equal(await text(page, 'headline'), 'X has won');
  assert.match(await text(page, 'detail'), /You beat the computer/);
  assert.equal((await played(page)).length, 13);
  assert.equal(await page.locator('.cell.in-line.x').count(), 3);
});

test('the computer opens as X at each level, and undo goes back to the user’s turn', async (t) => {
  const page = await open(t);
  for (const level of ['1', '9', 'easy', 'good', 'perfect']) {
    await page.selectOption('#level', level);
    const asked = page.waitForRequest((request) => request.url().endsWith(`&level=${level}&vary=true`));
    await click(page, 'explore', 'new-game', 'play-o');
    await asked;
    assert.equal((await played(page)).length, 1);
  }
  const opening = await played(page);
  await click(page, 'play-best');
  assert.equal((await played(page)).length, 3);
  await click(page, 'undo');
  assert.deepEqual(await played(page), opening);
});

test('a link keeps a level of the ladder', async (t) => {
  const page = await open(t, '?as=x&level=3');
  assert.equal(await page.locator('#level :checked').textContent(), 'Level 3');
  await click(page, 5);
  assert.match(page.url(), /&level=3$/);
  assert.equal((await played(page)).length, 2);
});

test('undo, redo and a reload keep the game and the place in it', async (t) => {
  const page = await open(t);
  await click(page, 2, 1, 4, 8, 'undo', 'undo', 'redo');
  assert.equal(position(page), '?moves=2,1,4,8&ply=3');
  await page.reload();
  await settled(page);
  assert.deepEqual(await played(page), ['X2', 'O1', 'X4']);
  await click(page, 'redo');
  assert.equal(await text(page, 'headline'), 'X wins in 5 plies');
  await click(page, 'undo', 9);
  assert.equal(position(page), '?moves=2,1,4,9');
});

test('the main line can be stepped through to the win', async (t) => {
  const page = await open(t, '?moves=2,1,4,8');
  await page.locator('#main-line button').first().click();
  await settled(page);
  await click(page, 'redo', 'redo', 'redo', 'redo');
  assert.equal(await text(page, 'headline'), 'X has won');
});

test('a bad move list is explained as text, and changes nothing', async (t) => {
  const page = await open(t, '?moves=5');
  for (const [moves, why] of [
    ['2 1 2', 'ply 3, cell 2 is taken'],
    ['<i>x</i>', '“<i>x</i>” is not a cell'],
  ]) {
    await paste(page, moves);
    await page.locator('#load-problem', { hasText: why }).waitFor();
    assert.equal(await page.locator('#load-problem *').count(), 0);
    assert.deepEqual(await played(page), ['X5']);
  }
});

test('a pasted game is graded, and can be copied', async (t) => {
  const page = await open(t, '', { permissions: ['clipboard-read', 'clipboard-write'] });
  await paste(page, '1.Ob3 Xa3 2.Oa2 Xb1 3.Oc3');
  await headline(page, 'X wins in 3 plies');
  assert.equal(await text(page, 'review'), 'O3 at ply 5 was a mistake. Best was 5.');
  await click(page, 'copy-moves');
  await page.getByText('Copied').waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), 'O2 X1 O4 X8 O3');
});

test('a grid offers each order of its marks', async (t) => {
  const page = await open(t);
  await page.click('#setup summary');
  await page.fill('[name=grid]', 'OX./X../.O.');
  await page.click('#setup-form button');
  await page.locator('#orders button').first().click();
  await settled(page);
  assert.equal(await page.locator('#orders button').count(), 0);
  await headline(page, 'X wins in 5 plies');
  assert.equal(position(page), '?x=2,4&o=1,8&turn=x');
});

test('repetition is announced, ends the game, and can be switched off', async (t) => {
  const page = await open(t, '?moves=1324687913246');
  assert.match(await text(page, 'history-note'), /Playing 8 draws by repetition/);
  await click(page, 8);
  assert.equal(await text(page, 'headline'), 'Draw by repetition');
  await page.selectOption('#repetition', 'never');
  await page.waitForURL(/repetition=never/);
  await settled(page);
  assert.equal(await page.locator('#moves button').count(), 3);
});

test('a value that the cap changed is shown beside the table’s', async (t) => {
  const page = await open(t, '?moves=2,1,4,8&max_plies=8');
  assert.equal(await text(page, 'headline'), 'A draw with best play');
  assert.match(await text(page, 'history-note'), /Without it: X wins in 5 plies/);
  assert.match(await text(page, 'moves'), /otherwise: Win in 5/);
});

test('a bad link says why, and leaves a board to play on', async (t) => {
  const page = await open(t, '?moves=2,2');
  assert.match(await text(page, 'problem'), /cell 2 is taken/);
  await click(page, 5);
  assert.deepEqual(await played(page), ['X5']);
  assert.equal(await page.isVisible('#problem'), false);
});

test('a late answer does not overwrite a newer one', async (t) => {
  const page = await open(t);
  const held = new Promise((resolve) => page.route('**/api/game?*text=5', resolve, { times: 1 }));
  await page.fill('#paste', '5');
  await page.click('#paste-form button');
  const route = await held;
  await page.fill('#paste', '2148');
  await page.click('#paste-form button');
  await page.getByRole('heading', { name: 'X wins in 5 plies' }).waitFor();
  await Promise.all([page.waitForEvent('requestfinished'), route.continue()]);
  await click(page, 5);
  assert.deepEqual(await played(page), ['X2', 'O1', 'X4', 'O8', 'X5']);
});

test('without values the board still works, and they can be asked for again', async (t) => {
  const page = await open(t);
  await page.route('**/api/analyze*', (route) => route.abort());
  await click(page, 2);
  assert.match(await text(page, 'problem'), /does not answer/);
  assert.equal(await cell(page, 2), 'Cell 2, X, age 1');
  await page.unrouteAll();
  await click(page, 'retry');
  assert.equal(await text(page, 'headline'), 'X wins in 12 plies');
});
