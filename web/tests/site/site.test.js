// The static site, from a server that only hands out files. `npm run build` must have made it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import {
  cell,
  click,
  headline,
  openAt,
  paste,
  pickRules,
  played,
  settled,
  text,
} from '../browser/harness.js';
import { host } from '../static-server.js';

const SITE = fileURLToPath(new URL('../../dist/site/', import.meta.url));

test('a small game is solved in the page, and played offline', async (t) => {
  const page = await openAt(t, await host(t, SITE), '?moves=2,1,4,8&as=x');
  await page.context().setOffline(true);
  assert.equal(await text(page, 'headline'), 'X wins in 5 plies');
  await click(page, 'play-best', 'play-best', 'play-best');
  assert.match(await text(page, 'detail'), /You beat the computer/);
  assert.match(await text(page, 'played'), /\?!/);
});

test('under a sub-path, rules can be picked and a link restores the game', async (t) => {
  const url = await host(t, SITE, { at: '/games/arrange-line/' });
  const page = await openAt(t, url);
  await pickRules(page, { columns: 4, rows: 4, line: 4, marks: 4 });
  await click(page, 6, 7);
  assert.ok(page.url().startsWith(`${url}?board=4x4`));
  await page.reload();
  await settled(page);
  assert.deepEqual(await played(page), ['X6', 'O7']);
  assert.equal(await text(page, 'headline'), 'A draw with best play');
});

test('grids, caps and refusals work as they do under the server', async (t) => {
  const page = await openAt(t, await host(t, SITE), '?moves=2,1,4,8&max_plies=8');
  assert.match(await text(page, 'history-note'), /Without it: X wins in 5 plies/);
  await paste(page, 'OX./X../.O.');
  assert.equal(await page.locator('#orders button').count(), 4);
  await click(page, 'language');
  for (const pasted of ['2 1 2', '?board=9x9', '?vanish=soon', '?line=a', '?keep=3&keep_total=7']) {
    await paste(page, pasted);
    assert.doesNotMatch(await text(page, 'load-problem'), /[a-z]+ [a-z]+|undefined|^$/, pasted);
  }
});

test('a large game is searched, and the page answers clicks meanwhile', async (t) => {
  const page = await openAt(t, await host(t, SITE), '?board=8x8&line=5&keep=6');
  await page.locator('#searching').waitFor();
  assert.equal(await text(page, 'headline'), 'Not settled yet');
  await page.click('#cell-28');
  await page.locator('#cell-28.x').waitFor();
  await paste(page, '?board=7x7&line=4&keep=4&moves=25,1,26,2,24,3');
  await headline(page, 'X wins in 1 ply');
  assert.match(await cell(page, 23), /Win in 1/);
});

test('if the engine does not load, the page says so and can try again', async (t) => {
  const missing = new Set();
  const page = await openAt(t, await host(t, SITE, { missing }));
  missing.add('package/index.js');
  await page.reload();
  await page.getByText('could not be loaded').waitFor();
  missing.clear();
  await click(page, 'retry');
  assert.equal(await text(page, 'headline'), 'X wins in 13 plies');
});

test('a game with few wins becomes exact, and its table is there on the next visit', async (t) => {
  const page = await openAt(t, await host(t, SITE), '?board=5x5&line=5&keep=5');
  await page.click('#cell-13');
  await page.locator('#cell-13.x').waitFor();
  await headline(page, 'A draw with best play');
  // With no time, only a table that was kept can settle it.
  const askAfresh = async () => {
    const worker = new Worker('engine/worker.js', { type: 'module' });
    const parameters = { board: '5x5', line: '5', keep: '5', time_limit: '0' };
    worker.postMessage({ route: 'analyze', parameters });
    const { data } = await new Promise((resolve) => (worker.onmessage = resolve));
    worker.terminate();
    return data.answer.result;
  };
  await settled(page);
  assert.equal(await page.evaluate(askAfresh), 'draw');
});
