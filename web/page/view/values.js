// How a value looks, wherever it is shown.

import { FOR_EVER, isExact, isSameValue, isSettled, winnerOf } from '../engine/answers.js';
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

/** The moves that are proven best. While any move is open, only the recommended one can be. @param {Analysis} analysis */
export function bestMoves(analysis) {
  if (isSettled(analysis)) return analysis.moves.filter((move) => isSameValue(move, analysis));
  const isProven = analysis.proven && analysis.result !== 'loss';
  return analysis.moves.filter((move) => isProven && move.cell === analysis.recommended);
}

/** @param {Analysis} analysis @param {Move} move */
export const isBestGuess = (analysis, move) => !analysis.proven && move.cell === analysis.recommended;

/** What is known beside the result: the lower bound, and the estimate. @param {Value} value */
export function particulars({ at_least: least, safe_for: safe, estimate }) {
  const say = words();
  return [
    typeof least === 'number' && say.atLeast(least),
    typeof safe === 'number' && (safe === FOR_EVER ? say.cannotLose : say.safeFor(safe)),
    typeof estimate === 'number' &&
      say.estimate(`${estimate < 0 ? '−' : '+'}${Math.abs(estimate).toFixed(2)}`),
  ];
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
