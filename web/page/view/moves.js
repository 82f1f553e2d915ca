// The list of moves with their values, and the main line.

import { sideAfter } from '../engine/answers.js';
import { moveName, sideName, words } from '../words/words.js';
import { button, byId, element, enable, fillList, setText } from './dom.js';
import { badge, isBestGuess, particulars, shownAnalysis, valueWithoutHistory } from './values.js';

/** @import {Analysis, Move, Side} from '../engine/answers.js' */
/** @import {Explorer, View} from '../state/explorer.js' */

/** @param {Side} side @param {number} cell */
export const moveLabel = (side, cell) => element('b', side, moveName(side, cell));

/** @param {View} view @param {Analysis} analysis @param {Move} move */
function remarks(view, analysis, move) {
  const timeless = valueWithoutHistory(view, move);
  const recommendation = isBestGuess(analysis, move) ? `☆ ${words().bestGuess}` : `★ ${words().recommended}`;
  const parts = [
    move.cell === analysis.recommended && recommendation,
    ...particulars(move),
    view.game.repeating.includes(move.cell) && `↻ ${words().repeats}`,
    timeless && words().otherwise(words().value(timeless)),
  ];
  return element('span', 'hint', parts.filter(Boolean).join(' · '));
}

/** The unknown moves keep their place among the others, with the best estimate first. @param {Move[]} moves */
function byEstimate(moves) {
  const unknown = moves.filter((move) => move.result === 'unknown');
  unknown.sort((one, other) => (other.estimate ?? 0) - (one.estimate ?? 0));
  return moves.map((move) => (move.result === 'unknown' && unknown.shift()) || move);
}

/** @param {Explorer} explorer @param {View} view */
export function drawMoves(explorer, view) {
  const analysis = shownAnalysis(view);
  byId('moves-card').hidden = !analysis?.moves.length;
  if (!analysis) return;
  const { turn } = view.game;
  // The lists stay on the screen for a moment after a move, when they no longer apply.
  const isCurrent = () => explorer.view === view;

  setText('moves-heading', words().movesFor(sideName(turn)));
  enable(byId('play-best'), !explorer.isComputersTurn);
  const rows = byEstimate(analysis.moves).map((move) => {
    const play = () => isCurrent() && explorer.play(move.cell);
    return button(play, moveLabel(turn, move.cell), remarks(view, analysis, move), badge(move));
  });
  fillList('moves', rows, view);

  const chips = analysis.main_line.map((cell, index) => {
    const stepInto = () => isCurrent() && explorer.follow(analysis.main_line, index + 1);
    return button(stepInto, moveLabel(sideAfter(turn, index), cell));
  });
  fillList('main-line', chips, view);
  byId('main-line-heading').hidden = chips.length === 0;
}
