// Nothing moves under the pointer, and a phone shows all that it takes to play.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { click, open, PHONE, played, settled } from './harness.js';

const LANDSCAPE = { ...PHONE, viewport: { width: 640, height: 340 } };
const PRESSED = ['board', 'undo', 'play-x', 'moves', 'main-line', 'game-card'];

/** Where the top left corner of each element is on the page, however far that has scrolled. */
const places = (page) =>
  page.evaluate((ids) => {
    const place = ({ offsetLeft, offsetTop }) => [offsetLeft, offsetTop];
    return Object.fromEntries(ids.map((id) => [id, place(document.getElementById(id))]));
  }, PRESSED);

for (const [name, screen] of Object.entries({ desktop: {}, phone: PHONE, landscape: LANDSCAPE })) {
  test(`no control shifts as a game is looked through, erased or ended: ${name}`, async (t) => {
    const page = await open(t, '?moves=1324687913246', screen);
    const before = await places(page);
    await page.route('**/api/move*', (route) => route.abort());
    const chip = (nth) => () => page.locator('#played button').nth(nth).click();
    const press = (id) => () => click(page, id);
    for (const act of [press(8), chip(1), chip(13), chip(6), press('new-game'), press('play-o')]) {
      await act();
      await settled(page);
      assert.deepEqual(await places(page), before);
    }
  });
}

test('a second click on a move of a long record is on the same move', async (t) => {
  const page = await open(t, `?moves=${'13246879'.repeat(5)}&repetition=never`, PHONE);
  const chip = page.locator('#played button').nth(30);
  await chip.scrollIntoViewIfNeeded();
  const box = await chip.boundingBox();
  await chip.click();
  await settled(page);
  assert.deepEqual(await chip.boundingBox(), box);
  assert.equal((await played(page)).length, 31);
});

for (const [name, screen] of Object.entries({ phone: PHONE, landscape: LANDSCAPE })) {
  test(`the whole board and the buttons to play are on the first screen: ${name}`, async (t) => {
    for (const query of ['', '?board=8x8&line=8&keep=2']) {
      for (const locale of ['en-GB', 'ja-JP']) {
        const page = await open(t, query, { ...screen, locale });
        for (const id of ['board', 'play-x', 'level', 'undo', 'new-game', 'show-values']) {
          const { x, y, width, height } = await page.locator(`#${id}`).boundingBox();
          const isInSight = x + width <= screen.viewport.width && y + height <= screen.viewport.height;
          assert.ok(isInSight, `${id} ${query} ${locale}`);
        }
      }
    }
  });
}

test('on a small cell that can be taken again, the value leaves the vanishing mark in sight', async (t) => {
  const page = await open(t, '?board=8x8&line=8&keep=2&vanish=before-place&moves=1,2,3,4', PHONE);
  const [mark, figure] = await Promise.all(
    ['.mark', '.value b'].map((part) => page.locator(`#cell-1 ${part}`).boundingBox()),
  );
  assert.ok(mark.y + mark.height <= figure.y);
  assert.equal(await page.locator('#cell-1 .mark').evaluate((node) => getComputedStyle(node).opacity), '1');
});
