// Has the engine check what a link or a form gives, and makes a record of it.

import { getAnalysis, getGame } from '../engine/requests.js';
import { at, queuesOf, recordOf } from './record.js';

/** @import {Link} from './link.js' */
/** @import {GameRecord} from './record.js' */

/** What an analysis says of the text is wanted here, and not yet its values. */
const GLANCE_SECONDS = '0.01';

/** @param {Link} link @returns {Promise<GameRecord>} */
async function loadGrid({ rules, position }) {
  const { orders = [], turn } = await getAnalysis({ ...rules, ...position, time_limit: GLANCE_SECONDS });
  const game = await getGame({ ...rules, ...queuesOf(orders[0], turn) });
  if (orders.length === 1) return recordOf(game);
  // Written afresh, the grid has no cell numbers, and so means the same under any numbering.
  const square = (/** @type {number} */ cell) => {
    if (game.x.includes(cell)) return 'X';
    return game.o.includes(cell) ? 'O' : '.';
  };
  const grid = game.rows.map((row) => row.map(square).join('')).join('/');
  return { ...recordOf(game), start: { grid, turn } };
}

/** Rejects with a `Refusal` if the link is no legal game. @param {Link} link @returns {Promise<GameRecord>} */
export async function loadRecord(link) {
  if ('grid' in link.position) return loadGrid(link);
  const game = await getGame({ ...link.rules, ...link.position });
  return at(recordOf(game), link.ply ?? Infinity);
}

/** How the engine read a link that it has accepted. Notes are a courtesy, so this never rejects. @param {Link} link */
export async function notesOn({ rules, position }) {
  const analysis = await getAnalysis({ ...rules, ...position, time_limit: GLANCE_SECONDS }).catch(() => null);
  return analysis?.notes ?? [];
}
