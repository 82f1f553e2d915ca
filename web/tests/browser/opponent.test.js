// Playing against the computer, and what the page says of it afterwards.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { click, open, played, settled, text } from './harness.js';

async function playUntilTheEnd(page, move) {
  while (await page.locator('#moves button').count()) {
    await move().click();
    await settled(page);
  }
}

test('who beat whom does not change when the user switches sides', async (t) => {
  const page = await open(t, '?moves=2,1,4,8&as=o');
  await playUntilTheEnd(page, () => page.locator('#moves button').first());
  assert.match(await text(page, 'detail'), /The computer beat you/);
  await click(page, 'play-x');
  assert.match(await text(page, 'detail'), /The computer beat you/);
  await page.reload();
  await settled(page);
  assert.match(await text(page, 'detail'), /The computer beat you/);
});

test('a game that the computer took no part in is nobody’s victory over it', async (t) => {
  const page = await open(t, '?moves=1,4,2,5,3');
  for (const mode of ['play-x', 'play-o']) {
    await click(page, mode);
    assert.equal(await text(page, 'detail'), 'A line on 1, 2, 3.');
  }
});

test('the computer replies after a click on the main line', async (t) => {
  const page = await open(t, '?as=x');
  await page.locator('#main-line button').nth(2).click();
  await settled(page);
  assert.equal((await played(page)).length, 4);
  assert.match(await text(page, 'detail'), /^Your turn/);
});

test('undo always ends on the user’s turn, and the computer replies to the next move', async (t) => {
  const page = await open(t, '?as=o');
  await click(page, 'play-best');
  for (const key of ['u', 'u', 'u']) await page.keyboard.press(key);
  await settled(page);
  assert.equal((await played(page)).length, 1);
  assert.match(await text(page, 'detail'), /^Your turn/);
  await click(page, 'play-best', 'to-start', 'play-best');
  assert.equal((await played(page)).length, 3);
});

test('while the user looks back the computer says that it waits, and can be told to move', async (t) => {
  const page = await open(t, '?moves=2,1,4,8&as=x');
  await page.locator('#played button').first().click();
  await settled(page);
  assert.match(await text(page, 'detail'), /waits/);
  await click(page, 'resume');
  assert.equal((await played(page)).length, 2);
});

test('a double click plays one move', async (t) => {
  const page = await open(t);
  const targets = ['#play-best', '#moves button', '#main-line button'];
  for (const [index, target] of targets.entries()) {
    await page.locator(target).first().dblclick({ delay: 100 });
    await settled(page);
    assert.equal((await played(page)).length, index + 1, target);
  }
  // Here the cell that X takes is at once free for O.
  const board = await open(t, '?board=3x3&keep_total=1&vanish=before-place');
  await board.locator('#cell-5').dblclick({ delay: 100 });
  await settled(board);
  assert.deepEqual(await played(board), ['X5']);
});

test('the perfect computer does not always open alike', async (t) => {
  const page = await open(t);
  const request = page.waitForRequest(/api\/move/);
  await click(page, 'play-o');
  const url = (await request).url();
  const answers = await Promise.all(Array.from({ length: 60 }, async () => (await fetch(url)).json()));
  assert.deepEqual([...new Set(answers.map(({ cell }) => cell))].sort(), [2, 4, 6, 8]);
});

test('the review of a game lost as O is about O’s moves, and has a legend', async (t) => {
  const page = await open(t, '?moves=2&as=o');
  await playUntilTheEnd(page, () => page.locator('#moves button').last());
  assert.match(await text(page, 'review'), /^O was lost from its first move.* O\d at ply 2 lost sooner/);
  assert.doesNotMatch(await text(page, 'main'), /slower/);
  assert.match(await text(page, 'grade-legend'), /✓ best\s+\?! wins later or loses sooner\s+\?\? gives away/);
  await click(page, 'undo', 'undo');
  assert.match(await text(page, 'review'), /^O\d at ply|^$/);
});

test('the advice tells the only wins from the soonest', async (t) => {
  const page = await open(t);
  assert.match(await text(page, 'about'), /3 in a row.*keeps only 3 marks/);
  assert.equal(await text(page, 'detail'), 'X to move. Only a move on cell 2, 4, 6 or 8 wins.');
  const later = await open(t, '?moves=2,1,4,8,5,6,9,2');
  assert.match(await text(later, 'detail'), /cell 1 wins soonest; some others win later/);
});

test('the review never blames the user for a move of the computer', async (t) => {
  const page = await open(t, '?as=o');
  // The computer opens in a corner, which gives the win away.
  await page.route('**/api/move*', (route) => route.fulfill({ json: { cell: 1 } }), { times: 1 });
  await click(page, 'new-game', 'play-x');
  await page.selectOption('#repetition', '3');
  await page.waitForURL(/repetition=3/);
  await page.reload();
  await settled(page);
  assert.equal((await played(page))[0], 'X1');
  assert.equal(await text(page, 'review'), '');
  await playUntilTheEnd(page, () => page.locator('#moves button').last());
  assert.match(await text(page, 'review'), /^X\d at ply [3579]/);
});

test('with values hidden, a finished game offers its review, and the next game has no hint', async (t) => {
  const page = await open(t, '?moves=2,1,4,8,5,6,9,2');
  await click(page, 'show-values');
  assert.equal(await page.isVisible('#show-review'), false);
  await click(page, 1, 'show-review');
  assert.match(await text(page, 'review'), /decided the game/);
  await click(page, 'undo');
  assert.match(await text(page, 'played'), /\?\?/);
  await click(page, 'new-game', 5);
  assert.doesNotMatch(await text(page, 'main'), /mistake|\?\?/);
});
