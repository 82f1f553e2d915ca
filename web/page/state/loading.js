// Has the engine check what a link or a form gives, and makes a record of it.

import { asRefusal } from '../engine/refusal.js';
import { getAnalysis, getGame } from '../engine/requests.js';
import { at, queuesOf, recordOf } from './record.js';

/** @import {Note} from '../engine/answers.js' */
/** @import {Link} from './link.js' */
/** @import {GameRecord} from './record.js' */

/** @typedef {{record: GameRecord, notes: Note[]}} Loaded */

/** What an analysis says of the text is wanted here, and not yet its values. */
const GLANCE_SECONDS = '0.01';

/** Marks whose ages can be in several orders are no one game yet. @param {Link} link @returns {Promise<Loaded>} */
async function loadGrid({ rules, position }) {
  const glance = await getAnalysis({ ...rules, ...position, time_limit: GLANCE_SECONDS });
  const { orders = [], turn, notes = [] } = glance;
  const game = await getGame({ ...rules, ...queuesOf(orders[0], turn) });
  // Written afresh, the grid has no cell numbers, and so means the same under any numbering.
  const square = (/** @type {number} */ cell) => {
    if (game.x.includes(cell)) return 'X';
    return game.o.includes(cell) ? 'O' : '.';
  };
  const grid = game.rows.map((row) => row.map(square).join('')).join('/');
  return { record: { ...recordOf(game), start: { grid, turn } }, notes };
}

/** Rejects with a `Refusal` if the link is no legal game. @param {Link} link @returns {Promise<Loaded>} */
export async function loadRecord(link) {
  try {
    const game = await getGame({ ...link.rules, ...link.position });
    const record = { ...recordOf(game), computerPlies: link.computerPlies ?? [] };
    return { record: at(record, link.ply ?? Infinity), notes: game.notes ?? [] };
  } catch (error) {
    if (asRefusal(error).problem.code !== 'several-orders') throw error;
    return loadGrid(link);
  }
}
