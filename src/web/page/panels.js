// The lists beside the board: the moves, the main line and the game so far.

import { SIGNS, valueWithoutHistory } from './board.js';
import { button, byId, element, fillList, setText } from './dom.js';
import { sideAfter } from './line.js';
import { preferences, words } from './preferences.js';
import { nameOf, sentences, shownAnalysis } from './verdict.js';

/** @import {Analysis, Graded, Side, Value} from './api.js' */
/** @import {Explorer, View} from './explorer.js' */

const GRADE_SIGNS = { best: '✓', slower: '?!', mistake: '??' };

/** @param {Value} value */
export const badge = (value) => element('span', `badge ${value.result}`, `${SIGNS[value.result]} ${words().value(value)}`);

/** @param {Side} side @param {number} cell */
export const moveName = (side, cell) => `${nameOf(side)}${cell}`;

/** @param {Side} side @param {number} cell */
const moveLabel = (side, cell) => element('b', side, moveName(side, cell));

/** @param {Explorer} explorer @param {View} view @param {Analysis} analysis */
function drawMoves(explorer, view, analysis) {
  const { turn, repeating } = view.game;
  setText('moves-heading', words().movesFor(nameOf(turn)));
  fillList('moves', analysis.moves.map((move) => {
    const timeless = valueWithoutHistory(view, move);
    const remarks = [
      move.cell === analysis.recommended && `★ ${words().recommended}`,
      repeating.includes(move.cell) && `↻ ${words().repeats}`,
      timeless && words().otherwise(words().value(timeless)),
    ];
    const remark = element('span', 'hint', remarks.filter(Boolean).join(' · '));
    return button(() => explorer.play(move.cell), moveLabel(turn, move.cell), remark, badge(move));
  }));
  fillList('main-line', analysis.main_line.map((cell, index) => {
    const stepInto = () => explorer.follow(analysis.main_line, index + 1);
    return button(stepInto, moveLabel(sideAfter(turn, index), cell));
  }));
}

/** @param {Graded} move */
function comment({ side, cell, ply, grade, best }) {
  return sentences(words().graded(moveName(side, cell), ply, words().grades[grade]), grade !== 'best' && words().better(best));
}

/** @param {Explorer} explorer @param {View} view */
function drawPlayed(explorer, { game, line }) {
  const grades = preferences.showsValues ? explorer.grades : [];
  const chips = line.moves.map((cell, index) => {
    const graded = grades.at(index);
    const chip = button(
      () => explorer.goTo(index + 1),
      element('small', '', String(index + 1)),
      moveLabel(sideAfter(game.start.turn, index), cell),
      graded && element('span', 'grade', GRADE_SIGNS[graded.grade]),
    );
    chip.className = `${graded?.grade ?? ''} ${index < line.ply ? '' : 'ahead'}`;
    chip.ariaCurrent = String(index + 1 === line.ply);
    if (graded) chip.title = chip.ariaLabel = comment(graded);
    return chip;
  });
  fillList('played', chips);
  // scrollIntoView would move the page as well.
  byId('played').scrollTop = (chips[line.ply - 1]?.offsetTop ?? 0) - byId('played').clientHeight / 2;

  const last = grades[line.ply - 1];
  const decisive = game.ended_by && grades.find((move) => move.decisive);
  const review = decisive
    ? sentences(words().decisive(moveName(decisive.side, decisive.cell), decisive.ply), words().better(decisive.best))
    : last && comment(last);
  setText('review', chips.length > 0 ? (review ?? '') : words().noMoves);
}

/** @param {Explorer} explorer @param {View} view */
export function drawPanels(explorer, view) {
  const analysis = shownAnalysis(view);
  byId('moves-card').hidden = !analysis?.moves.length;
  if (analysis) drawMoves(explorer, view, analysis);
  drawPlayed(explorer, view);
}
