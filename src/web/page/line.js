// A game record with a cursor, and its form in a URL. A line is never changed in place.

/** @import {Game, Params, Side} from './api.js' */

/**
 * @typedef {object} Line
 * @property {Params} start The position before the first move.
 * @property {Params} limits Repetition and cap, where they are not the server's.
 * @property {number[]} moves Those past `ply` are for redo.
 * @property {number} ply
 */

/** @param {Params} limits @returns {Line} */
export const emptyLine = (limits) => ({ start: {}, limits, moves: [], ply: 0 });

/** The line of a game that the server has read. @param {Game} game @param {Params} limits @returns {Line} */
export function lineOf({ start: { x, o, turn }, played }, limits) {
  /** @type {Params} */
  let start = turn === 'x' ? {} : { first: turn };
  if (x.length + o.length > 0) start = { x: x.join(), o: o.join(), turn };
  return { start, limits, moves: played, ply: played.length };
}

/** @param {Line} line @param {number} ply @returns {Line} */
export const at = (line, ply) => ({ ...line, ply: Math.max(0, Math.min(ply, line.moves.length)) });

/**
 * Puts `cells` after the cursor. Where the line goes that way already, it keeps its further moves.
 * @param {Line} line @param {number[]} cells @returns {Line}
 */
export function continued(line, cells) {
  if (cells.every((cell, index) => line.moves[line.ply + index] === cell)) return line;
  return { ...line, moves: [...line.moves.slice(0, line.ply), ...cells] };
}

/** @param {Line} line @returns {Line} */
export const withoutRedo = (line) => ({ ...line, moves: line.moves.slice(0, line.ply) });

/** The API's parameters for the position after `ply` moves. @param {Line} line @returns {Params} */
export function parametersOf(line, ply = line.ply) {
  return { ...line.start, ...(ply > 0 && { moves: line.moves.slice(0, ply).join() }), ...line.limits };
}

/** The side that moves `plies` after `side` does. @param {Side} side @returns {Side} */
export const sideAfter = (side, plies = 1) => ((side === 'x') === (plies % 2 === 0) ? 'x' : 'o');

/** @param {URLSearchParams} query @param {string[]} names @returns {Params} */
export const pick = (query, names) => Object.fromEntries([...query].filter(([name]) => names.includes(name)));
