// The rule picker, and links that carry the rules.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { back, cell, click, CLIPBOARD, copied, open, pickRules, played, text, typeOver } from './harness.js';

const queryOf = (link) => new URL(link).search;

test('the picker starts a game with other rules, and Back returns to the old one', async (t) => {
  const page = await open(t, '?moves=2,1');
  await pickRules(page, { columns: 4, rows: 4, line: 4, marks: 4, vanish: 'after-place' });
  assert.equal(queryOf(page.url()), '?board=4x4&line=4&keep=4&vanish=after-place&repetition=2');
  assert.equal(await page.locator('.cell').count(), 16);
  assert.equal(await text(page, 'headline'), 'A draw with best play');
  await back(page);
  assert.deepEqual(await played(page), ['X2', 'O1']);
  assert.equal(await page.inputValue('#columns'), '3');
});

test('under a limit on the whole board, it is the opponent’s mark that vanishes', async (t) => {
  const page = await open(t);
  await pickRules(page, { limit: 'keep_total', marks: 7, vanish: 'before-place' });
  assert.equal(await text(page, 'headline'), 'X wins in 9 plies');
  assert.match(await text(page, 'about'), /holds only 7 marks/);
  await click(page, 6, 7, 2, 9, 8, 1, 4);
  assert.match(await cell(page, 6), /^Cell 6, X, age 4, vanishes next/);
  assert.match(await text(page, 'detail'), /^O to move/);
});

test('rules that make no game are refused, and the game stays', async (t) => {
  const page = await open(t, '?moves=2');
  await pickRules(page, { columns: 9, rows: 9 });
  assert.match(await text(page, 'rules-problem'), /9×9 board has 81 cells/);
  assert.deepEqual(await played(page), ['X2']);
});

test('a link shows the same game on a server with other rules and another numbering', async (t) => {
  const flags = '--board 4x3 --keep 2 --vanish before-place --repetition 3 --max-plies 3 --zero-based';
  const first = await open(t, '?moves=2,1,4,8', CLIPBOARD);
  const other = await open(t, queryOf(await copied(first, 'copy-link')), { flags, ...CLIPBOARD });
  assert.equal(await text(other, 'rules'), await text(first, 'rules'));
  assert.equal(await text(other, 'headline'), 'X wins in 5 plies');
  assert.deepEqual(await played(other), ['X1', 'O0', 'X3', 'O7']);
  const again = await open(t, queryOf(await copied(other, 'copy-link')));
  assert.deepEqual(await played(again), ['X2', 'O1', 'X4', 'O8']);
});

test('a link that names only the board takes the other rules from the server', async (t) => {
  const page = await open(t, '?board=4x4', { flags: '--vanish before-place' });
  assert.equal(await text(page, 'rules'), '4×4 · 3 in a row · keep 3 · the oldest vanishes before a move');
});

test('rules under which nobody can win replace the game only if the user insists', async (t) => {
  const page = await open(t, '?moves=2');
  await pickRules(page, { columns: 4, rows: 4, line: 4 });
  assert.match(await text(page, 'rules-problem'), /nobody can win, as no side ever holds 4 marks/);
  assert.deepEqual(await played(page), ['X2']);
  await click(page, 'start-anyway');
  assert.match(await text(page, 'rules'), /^4×4 · 4 in a row · keep 3/);
  assert.equal(await page.isVisible('#start-anyway'), false);
  await pickRules(page, { line: 3, cap: 4 });
  assert.match(await text(page, 'rules-problem'), /a line takes at least 5 plies/);
});

test('a field that holds no number is told what it takes', async (t) => {
  const page = await open(t, '?moves=2');
  for (const [id, typed, valid, why] of [
    ['rows', '', '3', '“Rows” takes a whole number from 1 to 64.'],
    ['marks', '2.5', '3', '“Marks kept” takes a whole number from 1 to 64.'],
    ['cap', '1e', '', '“Draw after plies” takes a whole number from 1, or nothing for no cap.'],
  ]) {
    await typeOver(page, id, typed);
    await pickRules(page, {});
    assert.equal(await text(page, 'rules-problem'), why);
    await typeOver(page, id, valid);
  }
  assert.deepEqual(await played(page), ['X2']);
});

test('one mark is not “1 marks”', async (t) => {
  assert.match(await text(await open(t, '?board=3x3&keep_total=1'), 'rules'), / 1 mark in all/);
});
