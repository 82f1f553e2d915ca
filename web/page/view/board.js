// Draws the board: marks with their ages, and moves with their values.

import { isSettled, otherSide } from '../engine/answers.js';
import { isGrid } from '../state/record.js';
import { sideName, words } from '../words/words.js';
import { button, byId, element, enable, fill, shape } from './dom.js';
import { bestMoves, isBestGuess, particulars, shownAnalysis, SIGNS, valueWithoutHistory } from './values.js';

/** @import {Game, Move, Side} from '../engine/answers.js' */
/** @import {Explorer, View} from '../state/explorer.js' */
/** @import {Child} from './dom.js' */

/**
 * What one aspect, the mark or the value, adds to a cell.
 * @typedef {object} Layer
 * @property {(string | false)[]} classes
 * @property {Child[]} children
 * @property {(string | false)[]} spoken For a screen reader.
 */

/** @type {Side[]} */
const SIDES = ['x', 'o'];

/** The share of its colour that a mark loses as it ages. */
const FADING = 0.6;

/** The buttons outlive each position, so that the focus stays put. @param {Explorer} explorer @param {number[][]} rows */
function buildCells(explorer, rows) {
  const gridCell = (/** @type {number} */ cell) => {
    const node = button(() => explorer.play(cell));
    node.id = `cell-${cell}`;
    node.tabIndex = cell === rows[0][0] ? 0 : -1;
    return Object.assign(element('div', '', node), { role: 'gridcell' });
  };
  const gridRow = (/** @type {number[]} */ row) => {
    return Object.assign(element('div', '', ...row.map(gridCell)), { role: 'row' });
  };
  const board = byId('board');
  fill(board, rows.map(gridRow));
  board.style.setProperty('--columns', String(rows[0].length));
  board.style.setProperty('--rows', String(rows.length));
  board.classList.toggle('wide', rows[0].length > 5);
}

/** @param {View} view */
export const showsAges = (view) => view.game.rules.keep !== 'all' && !isGrid(view.record);

/** @param {Game} game @param {Side} side @param {number} cell @returns {Layer} */
function agedMark(game, side, cell) {
  const say = words();
  const age = game[side].length - game[side].indexOf(cell);
  const isVanishing = game.vanishing[side] === cell;
  // Under a limit on the whole board, a move removes a mark of the opponent.
  const nextToLoseAMark = game.rules.keep_total ? otherSide(game.turn) : game.turn;
  const isNext = isVanishing && side === nextToLoseAMark;
  const mark = shape(side, 'mark');
  if (!game.winning_line.includes(cell)) {
    mark.style.setProperty('--freshness', String(1 - (FADING * (age - 1)) / Number(game.rules.keep)));
  }
  const caption = [element('span', '', say.age(age)), isNext && element('span', '', say.vanishes)];
  return {
    classes: [isVanishing && 'vanishing', isNext && 'next'],
    children: [mark, element('span', 'age', ...caption)],
    spoken: [say.age(age), isVanishing && (isNext ? say.vanishesNext : say.vanishesLater)],
  };
}

/** @param {View} view @param {number} cell @param {boolean} isNewMove @returns {Layer} */
function markLayer(view, cell, isNewMove) {
  const { game } = view;
  const side = SIDES.find((each) => game[each].includes(cell));
  if (!side) return { classes: [], children: [shape(game.turn, 'mark ghost')], spoken: [] };
  const mark = showsAges(view)
    ? agedMark(game, side, cell)
    : { classes: [], children: [shape(side, 'mark')], spoken: [] };
  const isLast = game.played.at(-1) === cell;
  const isInLine = game.winning_line.includes(cell);
  return {
    classes: [
      side,
      ...mark.classes,
      isLast && 'last',
      isInLine && 'in-line',
      isLast && isNewMove && 'arriving',
    ],
    children: mark.children,
    spoken: [sideName(side), ...mark.spoken],
  };
}

/** A word above a figure: the distance, a bound on it, or else the result's sign. @param {Move} move */
function valueLabel(move) {
  const result = words().results[move.result];
  const distance = move.plies ?? (move.at_most && `≤${move.at_most}`);
  const caption = distance ? `${SIGNS[move.result]} ${result}` : result;
  return element(
    'span',
    'value',
    element('span', '', caption),
    element('b', '', String(distance || SIGNS[move.result])),
  );
}

/** @param {View} view @param {number} cell @returns {Layer} */
function valueLayer(view, cell) {
  const analysis = shownAnalysis(view);
  const move = analysis?.moves.find((each) => each.cell === cell);
  const repeats = view.game.repeating.includes(cell);
  const spoken = [repeats && words().repeats];
  if (!analysis || !move) return { classes: [], children: [repeats && element('span', 'flag', '↻')], spoken };
  const best = bestMoves(analysis);
  // Where all moves are alike, none stands out.
  const isStarred = best.includes(move) && best.length < analysis.moves.length;
  const starName = isSettled(analysis) ? words().best : words().recommended;
  const isGuess = isBestGuess(analysis, move);
  const hasHistory = repeats || valueWithoutHistory(view, move);
  const flags = [hasHistory && '↻', isStarred && '★', isGuess && '☆'].filter(Boolean).join('');
  return {
    classes: [move.result, isStarred && 'top', isGuess && 'guess'],
    children: [valueLabel(move), flags && element('span', 'flag', flags)],
    spoken: [
      words().value(move),
      isStarred && starName,
      isGuess && words().bestGuess,
      ...particulars(move),
      ...spoken,
    ],
  };
}

/** @type {Game | undefined} */
let lastDrawn;

/** @param {Explorer} explorer @param {View} view */
export function drawBoard(explorer, view) {
  const { game } = view;
  if (JSON.stringify(game.rows) !== JSON.stringify(lastDrawn?.rows)) buildCells(explorer, game.rows);
  const isNewMove = lastDrawn !== undefined && game.played.length === lastDrawn.played.length + 1;
  lastDrawn = game;
  for (const cell of game.rows.flat()) {
    const node = byId(`cell-${cell}`);
    const layers = [markLayer(view, cell, isNewMove), valueLayer(view, cell)];
    const label = [words().cell(cell), ...layers.flatMap((layer) => layer.spoken)].filter(Boolean).join(', ');
    const className = ['cell', ...layers.flatMap((layer) => layer.classes)].filter(Boolean).join(' ');
    enable(node, explorer.canPlay(cell));
    // Drawing the same mark again would cut its animation short.
    if (node.ariaLabel === label && node.className === `${className} arriving`) continue;
    node.className = className;
    node.ariaLabel = label;
    fill(node, [element('span', 'number', String(cell)), ...layers.flatMap((layer) => layer.children)]);
  }
}
