// Getting games into the page and out of it, and back after they were erased.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  back,
  cell,
  click,
  CLIPBOARD,
  copied,
  open,
  paste,
  pickRules,
  played,
  position,
  settled,
  text,
} from './harness.js';

const GAME = ['X2', 'O1', 'X4', 'O8'];

test('Back takes a move back, and Forward makes it again', async (t) => {
  const page = await open(t);
  await click(page, 2, 1);
  await back(page);
  assert.deepEqual(await played(page), ['X2']);
  await page.goForward();
  await settled(page);
  assert.deepEqual(await played(page), ['X2', 'O1']);
});

test('whatever erases moves can be undone, by a button and by Back', async (t) => {
  const page = await open(t, '?moves=2,1,4,8');
  const erasures = [
    () => click(page, 'new-game', 'new-game'),
    () => paste(page, '5'),
    () => click(page, 'to-start', 9),
    () => click(page, 'to-start', 'play-o'),
  ];
  for (const erase of erasures) {
    for (const bringBack of [() => click(page, 'restore'), () => back(page)]) {
      await erase();
      await bringBack();
      await page.evaluate(() => document.getElementById('to-end').click());
      await settled(page);
      assert.deepEqual(await played(page), GAME, `${erase} ${bringBack}`);
    }
  }
});

test('Play as X and an empty Load erase nothing', async (t) => {
  const page = await open(t, '?moves=2,1,4,8');
  await click(page, 'to-start', 'play-x', 'to-end');
  await paste(page, ' \n');
  assert.match(await text(page, 'load-problem'), /nothing to load/);
  await page.click('#setup summary');
  await page.click('#setup-form button');
  assert.match(await text(page, 'setup-problem'), /nothing to load/);
  assert.deepEqual(await played(page), GAME);
});

test('the paste box reads back the page’s own link and moves, with a set-up position', async (t) => {
  const page = await open(t, '?x=2,4&o=1,8&turn=x&moves=5,6', CLIPBOARD);
  const moves = await copied(page, 'copy-moves');
  assert.equal(moves, '--x 2,4 --o 1,8 --turn x X5 O6');
  for (const pasted of [moves, await copied(page, 'copy-link')]) {
    await click(page, 'new-game');
    await paste(page, `${pasted}\n`);
    assert.equal(position(page), '?x=2,4&o=1,8&turn=x&moves=5,6');
  }
});

test('the paste box takes a grid, and tells a grid’s faults as such', async (t) => {
  const page = await open(t);
  for (const grid of ['OX./X../.O.', 'OX.\nX..\n.O.\n', '|O|X|3|\n|X|5|6|\n|7|O|9|', 'OX X   O ']) {
    await click(page, 'new-game');
    await paste(page, grid);
    assert.equal(position(page), '?grid=OX./X../.O.&turn=x', grid);
  }
  await paste(page, 'OX./X..');
  assert.match(await text(page, 'load-problem'), /board has 3 rows, and the grid has 2/);
});

test('a pasted grid that does not tell the turn goes to the form that can', async (t) => {
  const page = await open(t);
  await paste(page, 'XOX\nOXO\n...');
  assert.match(await text(page, 'load-problem'), /Choose a side under “To move”/);
  await page.selectOption('#setup-turn', 'o');
  await page.click('#setup-form button');
  await settled(page);
  assert.equal(position(page), '?grid=XOX/OXO/...&turn=o');
  assert.equal(await page.isVisible('#load-problem'), false);
});

test('a grid in the address is on the board, and each order says who wins', async (t) => {
  const page = await open(t, '?grid=XOX/OXO/...&turn=x');
  assert.deepEqual(
    [await cell(page, 1), await cell(page, 2), await cell(page, 7)],
    ['Cell 1, X', 'Cell 2, O', 'Cell 7'],
  );
  const orders = await page.locator('#orders button').allInnerTexts();
  assert.equal(orders.length, 36);
  for (const order of orders) assert.match(order, /[XO] wins in \d+ pl|A draw/);
  assert.equal(await text(page, 'headline'), 'It depends on the ages');
  await page.locator('#orders button').first().click();
  await settled(page);
  assert.equal(await cell(page, 1), 'Cell 1, X, age 3, vanishes next');
  await back(page);
  assert.equal(await page.locator('#orders button').count(), 36);
});

test('the page says how it read a text', async (t) => {
  const page = await open(t);
  const link = `${new URL(page.url()).host}/?board=3x3&moves=2,1&utm_source=mail`;
  for (const [pasted, shown, how] of [
    ['(1,2) (1,1)', '?moves=2,1', /^The text was read as moves. Pairs were read as \(row, column\)/],
    ['1 2 3\n4 X 6\n7 8 9', '?x=5&o=&turn=o', /^The text was read as a grid.$/],
    [link, '?moves=2,1', /read as a link/],
    ['--x 100010000 --o 000100100', '?grid=X../OX./O..&turn=x', /a bit for each cell/],
  ]) {
    await paste(page, pasted);
    assert.equal(position(page), shown);
    assert.match(await text(page, 'reading'), how);
  }
});

test('a text that is no game leaves the board alone, and is told why', async (t) => {
  const page = await open(t, '?moves=2,1,4,8');
  for (const [pasted, why] of [
    ['1 2 3 4 5 6 7 8 9', /At ply 8, the game is over/],
    ['https://example.com/', /no link to a game/],
    ['https://example.com/watch?v=1&x=2', /no link to a game/],
    ['example.com/game?level=3', /no link to a game/],
    ['--x 2,4,9 --o 1,8,3', /Add “--turn x”/],
    ['(;SZ[3];B[bb])', /SGF records are not read/],
  ]) {
    await paste(page, pasted);
    assert.match(await text(page, 'load-problem'), why);
    assert.deepEqual(await played(page), GAME);
  }
});

test('the way back outlasts new games and rules in which the user has not moved', async (t) => {
  const page = await open(t, '?moves=2,1,4,8,5&as=o');
  await click(page, 'new-game', 'new-game');
  await pickRules(page, { columns: 4 });
  await pickRules(page, { columns: 3 });
  await click(page, 'restore');
  assert.deepEqual(await played(page), [...GAME, 'X5']);
  assert.equal(await page.isVisible('#restore'), false);
});

test('nothing is offered back where nothing was erased', async (t) => {
  const page = await open(t, '?moves=2,1,4,8');
  await page.selectOption('#repetition', 'never');
  await page.waitForURL(/repetition=never/);
  assert.equal(await page.isVisible('#restore'), false);
  const grid = await open(t, '?grid=OX./X../.O.');
  await grid.locator('#orders button').first().click();
  await settled(grid);
  assert.equal(await grid.isVisible('#restore'), false);
});

test('after Undo, Back goes on backward, and Forward forward', async (t) => {
  const page = await open(t);
  await click(page, 2, 1, 4, 8, 'undo', 'undo');
  await back(page);
  assert.equal(position(page), '?moves=2,1,4,8&ply=1');
  await click(page, 'redo', 'redo');
  await page.goForward();
  await settled(page);
  assert.deepEqual(await played(page), GAME);
  await click(page, 'to-start');
  await page.evaluate(() => history.back());
  await page.waitForFunction(() => history.state.entry === 0);
  await settled(page);
  assert.deepEqual(await played(page), []);
});
