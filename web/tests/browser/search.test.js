// Games that are too large to solve: bounds, unknown moves, and asking again.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cell, click, open, paste, text } from './harness.js';

const UNKNOWN = { result: 'unknown', plies: null, at_most: null };
const WITHIN_31 = { result: 'win', plies: null, at_most: 31 };

/**
 * Opens the page, and has its analyses after 2 1 4 8 tell only as much as `knowledge.position` and
 * `knowledge.five` do, since what a real search has proved by when is a matter of timing.
 */
async function openKnowing(t, knowledge) {
  const page = await open(t);
  await page.route('**/api/analyze*', async (route) => {
    const exact = await (await route.fetch()).json();
    if (knowledge.isComplete) return route.fulfill({ json: exact });
    const moves = exact.moves.map((move) => ({ ...move, ...(move.cell === 5 ? knowledge.five : UNKNOWN) }));
    const review = exact.review?.map((move) => ({ ...move, grade: null, value: UNKNOWN, best: [] }));
    return route.fulfill({ json: { ...exact, ...knowledge.position, moves, review, main_line: [] } });
  });
  await paste(page, '2 1 4 8');
  await page.locator('#search-on').waitFor();
  return page;
}

test('what is unknown is never shown as a draw, or as best', async (t) => {
  const page = await openKnowing(t, { position: { ...UNKNOWN, winner: null }, five: UNKNOWN });
  assert.equal(await text(page, 'headline'), 'Not settled yet');
  assert.equal(await cell(page, 5), 'Cell 5, Unknown');
  assert.match(await text(page, 'moves'), /X5\s+best guess, not proved/);
  assert.doesNotMatch((await text(page, 'moves')) + (await text(page, 'board')), /draw|=|★/i);
  assert.match(await text(page, 'review'), /no grade yet/);
});

test('a bound is shown as a bound, and gives way to the exact value when that is found', async (t) => {
  const knowledge = { position: WITHIN_31, five: WITHIN_31 };
  const page = await openKnowing(t, knowledge);
  assert.equal(await text(page, 'headline'), 'X wins within 31 plies');
  assert.equal(await text(page, 'detail'), 'X to move. A move on cell 5 is proved to win.');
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
