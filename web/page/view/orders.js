// A grid has no ages, so the user chooses among the orders in which its marks may have come.

import { winnerOf } from '../engine/answers.js';
import { preferences } from '../state/preferences.js';
import { isGrid, queuesOf } from '../state/record.js';
import { words } from '../words/words.js';
import { button, byId, element, fillList, setText } from './dom.js';
import { outlook } from './values.js';

/** @import {Explorer, View} from '../state/explorer.js' */

/** Enough for four marks a side. */
const MOST_ORDERS_SHOWN = 576;

/** @param {Explorer} explorer @param {View} view */
export function drawOrders(explorer, { record, analysis, game }) {
  const orders = (isGrid(record) && analysis?.orders) || [];
  const shown = orders.slice(0, MOST_ORDERS_SHOWN);
  byId('orders-card').hidden = orders.length === 0;
  setText('orders-note', words().orders(orders.length, shown.length));
  const rows = shown.map((order) => {
    const start = queuesOf(order, game.turn);
    const winner = winnerOf(order, game.turn) ?? '';
    return button(
      () => explorer.chooseOrder(start),
      element('b', 'x', `X ${start.x}`),
      element('b', 'o', `O ${start.o}`),
      preferences.showsValues && element('span', `outlook ${winner}`, outlook(order, game.turn)),
    );
  });
  fillList('orders', rows, record);
}
