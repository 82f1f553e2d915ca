// The moves played so far, with their grades and a word on them.

import { hasGrade, isFlagged, otherSide } from '../engine/answers.js';
import { preferences } from '../state/preferences.js';
import { computersSide, isGrid, turnAt } from '../state/record.js';
import { moveName, sentences, sideName, words } from '../words/words.js';
import { button, byId, element, fill, fillList, setText } from './dom.js';
import { moveLabel } from './moves.js';

/** @import {GradedMove, Side} from '../engine/answers.js' */
/** @import {Explorer, View} from '../state/explorer.js' */

const GRADE_SIGNS = { best: '✓', slower: '?!', sooner: '?!', mistake: '??', flagged: '⚑', unknown: '…' };

/** The engine has one grade for a later win and an earlier loss; a reader needs two. @param {GradedMove} move */
function gradeOf(move) {
  if (move.grade === null) return isFlagged(move) ? 'flagged' : 'unknown';
  return move.grade === 'slower' && move.value.result === 'loss' ? 'sooner' : move.grade;
}

/** Says no more of a missed win or an allowed loss than is proved. @param {GradedMove} move @param {number} other */
function flagComment({ side, cell, ply, value, missed_win: missedWin }, other) {
  const say = words();
  const name = moveName(side, cell);
  if (missedWin) return say.missedWin(name, ply, other);
  return sentences(
    say.allowedLoss(name, ply, value),
    (value.plies === 2 ? say.wouldBlock : say.mayHold)(other),
  );
}

/** The moves that make a graded one slower or a mistake. @param {GradedMove} move */
const better = ({ best, isSearched }) => (isSearched ? words().betterKnown(best) : words().better(best));

/** @param {GradedMove} move */
function comment(move) {
  const grade = gradeOf(move);
  if (grade === 'flagged') return flagComment(move, move.alternative ?? move.cell);
  const isPoor = grade !== 'best' && grade !== 'unknown';
  return sentences(words().graded[grade](moveName(move.side, move.cell), move.ply), isPoor && better(move));
}

/**
 * The moves that the review is about. Against the computer, those are the user's own, which are of
 * both sides if the user has changed sides.
 * @param {Explorer} explorer @param {GradedMove[]} grades
 */
function reviewedMoves({ record, opponent }, grades) {
  if (!opponent.userSide) return grades;
  const computer = record.computerPlies.length > 0 ? computersSide(record) : otherSide(opponent.userSide);
  return grades.filter((move) => move.side !== computer && !record.computerPlies.includes(move.ply));
}

/** What to learn from a finished game. @param {GradedMove[]} moves @param {boolean} areUsers */
function lesson(moves, areUsers) {
  const decisive = moves.find((move) => move.decisive);
  if (decisive) {
    return sentences(
      words().decisive(moveName(decisive.side, decisive.cell), decisive.ply),
      better(decisive),
    );
  }
  const isAllGraded = moves.every(hasGrade);
  // Without every grade, the last move that let something go tells the most.
  const lastFlagged = moves.filter(isFlagged).at(-1);
  if (!isAllGraded && lastFlagged) return comment(lastFlagged);
  if (!areUsers || moves.length === 0) return '';
  const { side } = moves[0];
  const areAllOfSide = moves.every((move, index) => move.side === side && move.ply <= 2 * index + 2);
  const wasAlwaysLost = areAllOfSide && moves.every((move) => move.best_value.result === 'loss');
  const flaw =
    moves.find((move) => move.grade === 'mistake') ?? moves.find((move) => move.grade === 'slower');
  const withoutFlaw = isAllGraded ? words().flawless : words().noFlawProved;
  return sentences(
    wasAlwaysLost && words().lostFromStart(sideName(side)),
    flaw ? comment(flaw) : withoutFlaw,
  );
}

/** @param {Explorer} explorer @param {View} view @param {GradedMove[]} grades */
function review(explorer, { record, game }, grades) {
  if (record.moves.length === 0) return isGrid(record) ? '' : words().noMoves;
  const moves = reviewedMoves(explorer, grades.slice(0, record.ply));
  const last = moves.at(-1);
  return (game.ended_by && lesson(moves, explorer.opponent.userSide !== null)) || (last ? comment(last) : '');
}

/** The signs of a search are explained only where they show. @param {GradedMove[]} grades */
function drawLegend(grades) {
  const legend = { ...words().gradeLegend, ...(!grades.every(hasGrade) && words().ungradedLegend) };
  const entries = Object.entries(legend).map(([key, meaning]) => {
    const grade = /** @type {keyof typeof GRADE_SIGNS} */ (key);
    return element('span', grade, element('b', 'grade', GRADE_SIGNS[grade]), ` ${meaning}`);
  });
  fill(byId('grade-legend'), entries);
}

/** A chip that is in sight, as one is that was clicked, stays where it is. scrollIntoView would move the page too. @param {HTMLElement} chip */
function bringIntoList({ offsetTop: top, offsetHeight: height }) {
  const list = byId('played');
  const isInSight = top + height > list.scrollTop && top < list.scrollTop + list.clientHeight;
  if (!isInSight) list.scrollTop = top + height - list.clientHeight / 2;
}

/** @param {Explorer} explorer @param {View} view */
export function drawPlayed(explorer, view) {
  const { record } = view;
  const showsGrades = preferences.showsValues || explorer.wantsReview;
  const grades = showsGrades ? view.grades : [];
  const chips = record.moves.map((cell, index) => {
    const ply = index + 1;
    const graded = grades.at(index);
    const chip = button(
      () => explorer.goTo(ply),
      element('small', '', String(ply)),
      moveLabel(turnAt(record, index), cell),
      // The sign has its room before it comes, so that no chip shifts.
      showsGrades && element('span', 'grade', graded && GRADE_SIGNS[gradeOf(graded)]),
    );
    chip.className = `${graded?.grade ?? (graded && isFlagged(graded) ? 'flagged' : '')} ${ply > record.ply ? 'ahead' : ''}`;
    chip.ariaCurrent = String(ply === record.ply);
    if (graded) {
      chip.title = comment(graded);
      chip.ariaLabel = chip.title;
    }
    return chip;
  });
  fillList('played', chips, record);
  if (chips[record.ply - 1]?.isConnected) bringIntoList(chips[record.ply - 1]);

  setText('review', review(explorer, view, grades));
  byId('grade-legend').hidden = grades.length === 0;
  drawLegend(grades);
}
