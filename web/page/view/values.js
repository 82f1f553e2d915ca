// How a value looks, wherever it is shown.

import { isExact, isSameValue, isSettled, winnerOf } from '../engine/answers.js';
import { preferences } from '../state/preferences.js';
import { sideName, words } from '../words/words.js';
import { element } from './dom.js';

/** @import {Analysis, Move, Side, Value} from '../engine/answers.js' */
/** @import {View} from '../state/explorer.js' */

export const SIGNS = { win: '▲', draw: '=', loss: '▼', unknown: '?' };

/** The analysis, unless values are hidden. @param {View} view */
export const shownAnalysis = (view) => (preferences.showsValues ? view.analysis : null);

/** The move's value without repetition and cap, if those are known to change it. @param {View} view @param {Move} move */
export function valueWithoutHistory({ timeless }, move) {
  const other = timeless?.moves.find(({ cell }) => cell === move.cell);
  return other && isExact(other) && isExact(move) && !isSameValue(other, move) ? other : null;
}

/** The moves that are proven best. While any move is open, only a proven win is. @param {Analysis} analysis */
export function bestMoves(analysis) {
  if (isSettled(analysis)) return analysis.moves.filter((move) => isSameValue(move, analysis));
  return analysis.moves.filter((move) => move.result === 'win' && move.cell === analysis.recommended);
}

/** Names the winner, as in "X wins in 13 plies". @param {Value} value @param {Side} turn */
export function outlook(value, turn) {
  const winner = winnerOf(value, turn);
  if (winner) return words().wins(sideName(winner), value);
  return value.result === 'draw' ? words().drawn : words().unsettled;
}

/** @param {Value} value */
export function badge(value) {
  return element('span', `badge ${value.result}`, `${SIGNS[value.result]} ${words().value(value)}`);
}
