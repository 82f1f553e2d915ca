// Games that are too large to solve: bounds, unknown moves, and asking again.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cell, click, open, paste, settled, text } from './harness.js';

const UNKNOWN = { result: 'unknown', plies: null, at_most: null };
const WITHIN_31 = { result: 'win', plies: null, at_most: 31, at_least: 3 };
const UNGRADED = {
  grade: null,
  value: UNKNOWN,
  best: [],
  decisive: false,
  missed_win: false,
  allowed_loss: false,
};

/**
 * Opens the page, and has its analyses after 2 1 4 8 tell only as much as `knowledge.position` and
 * `knowledge.five` do, since what a real search has proved by when is a matter of timing.
 */
async function openKnowing(t, knowledge) {
  const page = await open(t);
  await page.route('**/api/analyze*', async (route) => {
    const exact = await (await route.fetch()).json();
    if (knowledge.isComplete) return route.fulfill({ json: exact });
    const moves = exact.moves.map((move) => ({
      ...move,
      ...(move.cell === 5 ? knowledge.five : (knowledge.other?.(move.cell) ?? UNKNOWN)),
    }));
    const review = exact.review?.map((move) => ({ ...move, ...UNGRADED }));
    return route.fulfill({ json: { ...exact, ...knowledge.position, moves, review, main_line: [] } });
  });
  await paste(page, '2 1 4 8');
  await page.locator('#search-on').waitFor();
  return page;
}

test('what is unknown is never shown as a draw, or as best', async (t) => {
  const page = await openKnowing(t, { position: { ...UNKNOWN, winner: null, proven: false }, five: UNKNOWN });
  assert.equal(await text(page, 'headline'), 'Not settled yet');
  assert.equal(await cell(page, 5), 'Cell 5, Unknown, best guess, not proved');
  assert.match(await text(page, 'cell-5'), /☆/);
  assert.match(await text(page, 'moves'), /X5\s+☆ best guess, not proved/);
  assert.doesNotMatch((await text(page, 'moves')) + (await text(page, 'board')), /draw|=|★/i);
  assert.match(await text(page, 'review'), /no grade yet/);
  assert.deepEqual(await page.locator('#played .grade').allInnerTexts(), ['…', '…', '…', '…']);
});

test('unknown moves show how long they are safe, and are sorted by their estimates', async (t) => {
  const guessed = (number) => ({ ...UNKNOWN, safe_for: 7, estimate: number / 10 });
  const position = { ...UNKNOWN, safe_for: 7, winner: null, proven: false, recommended: 9 };
  const page = await openKnowing(t, { position, five: guessed(5), other: guessed });
  assert.deepEqual(await page.locator('#moves b').allInnerTexts(), ['X9', 'X7', 'X6', 'X5', 'X3']);
  assert.match(await text(page, 'moves'), /X7\s+safe for 7 plies · estimate \+0.70/);
  assert.match(await text(page, 'detail'), /X does not lose within 7 plies/);
});

test('the last move that is not proved to lose is starred', async (t) => {
  const other = () => ({ result: 'loss', plies: 2, at_most: null });
  const page = await openKnowing(t, { position: { ...UNKNOWN, winner: null }, five: UNKNOWN, other });
  assert.equal(await text(page, 'detail'), 'X to move. Every move but 5 loses.');
  assert.match(await text(page, 'cell-5'), /★/);
});

test('a grade that has been shown stays when a later search proves less', async (t) => {
  const page = await open(t, '?moves=2,1,4,8');
  const before = await page.locator('#played .grade').allInnerTexts();
  await page.route('**/api/analyze*', async (route) => {
    const exact = await (await route.fetch()).json();
    return route.fulfill({
      json: { ...exact, review: exact.review?.map((move) => ({ ...move, ...UNGRADED })) },
    });
  });
  await click(page, 5);
  await page.locator('#search-on').waitFor();
  assert.equal(before.at(-1), '??');
  assert.deepEqual(await page.locator('#played .grade').allInnerTexts(), [...before, '…']);
});

test('an ungraded move does not hide the lesson of a lost game', async (t) => {
  const page = await open(t, '?board=7x7&line=4&keep=4&moves=9,17,10,11,12,23,16,29&as=x');
  await page.locator('#review', { hasText: /at ply \d (loses|decided|was a mistake)/ }).waitFor();
  assert.match(await text(page, 'review'), /^X/);
});

test('the page says when the perfect player has guessed', async (t) => {
  const page = await open(t, '?board=8x8&line=5&keep=7&as=o');
  await page.locator('#detail', { hasText: 'Your turn' }).waitFor();
  await settled(page);
  assert.match(await text(page, 'detail'), /The computer’s move was a guess/);
});

test('a bound is shown as a bound, and gives way to the exact value when that is found', async (t) => {
  const knowledge = { position: WITHIN_31, five: WITHIN_31 };
  const page = await openKnowing(t, knowledge);
  assert.equal(await text(page, 'headline'), 'X wins within 31 plies');
  assert.equal(
    await text(page, 'detail'),
    'X to move. A move on cell 5 is proved to win. It takes at least 3 plies.',
  );
  assert.match(await text(page, 'cell-5'), /≤31/);
  knowledge.isComplete = true;
  await click(page, 'search-on');
  await page.locator('#searching').waitFor({ state: 'hidden' });
  assert.equal(await text(page, 'headline'), 'X wins in 5 plies');
  assert.match(await text(page, 'review'), /O8 at ply 4 was a mistake/);
  assert.equal(await page.isVisible('#search-on'), false);
});

test('the computer finds a win in a game that is far too large to solve', async (t) => {
  const page = await open(t, '?board=7x7&line=4&keep=4&moves=25,1,26,2,24,3&as=o');
  assert.equal(await text(page, 'headline'), 'X has won');
  assert.match(await text(page, 'detail'), /The computer beat you/);
});
