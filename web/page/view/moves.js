// The list of moves with their values, and the main line.

import { sideAfter } from '../engine/answers.js';
import { preferences } from '../state/preferences.js';
import { isGrid } from '../state/record.js';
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

/** The cells in the list, and the view for which they were put in that order. @type {{view?: View, cells: number[]}} */
let listed = { cells: [] };
let isUnderMouse = false;

/** @param {() => void} redraw */
export function connectMoves(redraw) {
  byId('moves').addEventListener('pointerenter', (event) => (isUnderMouse = event.pointerType !== 'touch'));
  byId('moves').addEventListener('pointerleave', () => {
    isUnderMouse = false;
    redraw();
  });
}

/** A search changes the order as it goes on, but not while the user may be about to click. @param {View} view @param {Move[]} moves */
function inOrder(view, moves) {
  const isHeld = isUnderMouse && listed.view === view && listed.cells.length === moves.length;
  if (!isHeld) listed = { view, cells: byEstimate(moves).map((move) => move.cell) };
  return listed.cells.flatMap((cell) => moves.filter((move) => move.cell === cell));
}

/** The card keeps its place when it has no moves, so that the game's record below it stays put. @param {Explorer} explorer @param {View} view */
export function drawMoves(explorer, view) {
  const analysis = shownAnalysis(view);
  const { turn, ended_by: ending } = view.game;
  byId('moves-card').hidden = !preferences.showsValues || isGrid(view.record);
  // The lists stay on the screen for a moment after a move, when they no longer apply.
  const isCurrent = () => explorer.view === view;

  const whyNoValues = view.refusal ? words().noValues : words().analysing;
  setText('no-moves', ending ? words().gameOver : analysis ? '' : whyNoValues);
  setText('moves-heading', ending ? words().moves : words().movesFor(sideName(turn)));
  enable(byId('play-best'), !explorer.isComputersTurn && !ending);
  const rowOf = (/** @type {Analysis} */ all, /** @type {Move} */ move) => {
    const play = () => isCurrent() && explorer.play(move.cell);
    return button(play, moveLabel(turn, move.cell), remarks(view, all, move), badge(move));
  };
  fillList('moves', analysis ? inOrder(view, analysis.moves).map((move) => rowOf(analysis, move)) : [], view);

  const mainLine = analysis?.main_line ?? [];
  const chips = mainLine.map((cell, index) => {
    const stepInto = () => isCurrent() && explorer.follow(mainLine, index + 1);
    return button(stepInto, moveLabel(sideAfter(turn, index), cell));
  });
  fillList('main-line', chips, view);
}
