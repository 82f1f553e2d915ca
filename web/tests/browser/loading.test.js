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

test('the page says how it read what could mean two things', async (t) => {
  const page = await open(t);
  await paste(page, '(1,2) (1,1)');
  assert.deepEqual(await played(page), ['X2', 'O1']);
  assert.match(await text(page, 'load-problem'), /^Pairs were read as \(row, column\), with \(1,1\)/);
});
