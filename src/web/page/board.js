// Draws the board: marks with their ages, and moves with their values.

import { button, byId, element, enable, fill, setText, shape } from './dom.js';
import { words } from './preferences.js';
import { isSameValue, nameOf, sentences, shownAnalysis } from './verdict.js';

/** @import {Game, Move, Side} from './api.js' */
/** @import {Child} from './dom.js' */
/** @import {Explorer, View} from './explorer.js' */

/** What one aspect adds to a cell. @typedef {{classes: (string | false)[], children: Child[], said: (string | false)[]}} Layer */

export const SIGNS = { win: '▲', draw: '=', loss: '▼' };

/** @type {Side[]} */
const SIDES = ['x', 'o'];

/** Whether history or the cap changed this move's value, and from what. @param {View} view @param {Move} move */
export function valueWithoutHistory({ timeless }, move) {
  return timeless?.moves.find((other) => other.cell === move.cell && !isSameValue(other, move));
}

/** The buttons outlive each position, so that the focus stays put. @param {Explorer} explorer @param {number[][]} rows */
function build(explorer, rows) {
  const gridCell = (/** @type {number} */ cell) => {
    const node = button(() => explorer.play(cell));
    node.id = `cell-${cell}`;
    node.tabIndex = cell === rows[0][0] ? 0 : -1;
    return Object.assign(element('div', '', node), { role: 'gridcell' });
  };
  const board = byId('board');
  fill(board, rows.map((row) => Object.assign(element('div', '', ...row.map(gridCell)), { role: 'row' })));
  board.style.setProperty('--columns', String(rows[0].length));
  board.style.setProperty('--rows', String(rows.length));
}

/** @param {Game} game @param {number} cell @param {boolean} isNew @returns {Layer} */
function markLayer(game, cell, isNew) {
  const side = SIDES.find((each) => game[each].includes(cell));
  if (!side) return { classes: [], children: [shape(game.turn, 'mark ghost')], said: [] };
  const say = words();
  const age = game[side].length - game[side].indexOf(cell);
  const { keep } = game.rules;
  const isVanishing = game.vanishing[side] === cell;
  const isNext = isVanishing && side === game.turn;
  const isLast = game.played.at(-1) === cell;
  const isInLine = game.winning_line.includes(cell);
  const mark = shape(side, 'mark');
  if (keep !== 'all' && !isInLine) mark.style.setProperty('--freshness', String(1 - (0.6 * (age - 1)) / keep));
  const caption = [element('span', '', say.age(age)), isNext && element('span', '', say.vanishes)];
  return {
    classes: [side, isVanishing && 'vanishing', isNext && 'next', isLast && 'last', isLast && isNew && 'arriving', isInLine && 'in-line'],
    children: [mark, keep !== 'all' && element('span', 'age', ...caption)],
    said: [nameOf(side), keep !== 'all' && say.age(age), isVanishing && (isNext ? say.vanishesNext : say.vanishesLater)],
  };
}

/** @param {View} view @param {number} cell @returns {Layer} */
function valueLayer(view, cell) {
  const analysis = shownAnalysis(view);
  const move = analysis?.moves.find((each) => each.cell === cell);
  const repeats = view.game.repeating.includes(cell);
  const said = [repeats && words().repeats];
  if (!analysis || !move) return { classes: [], children: [repeats && element('span', 'flag', '↻')], said };
  // Where all moves are alike, none stands out.
  const isBest = isSameValue(move, analysis) && analysis.moves.some((other) => !isSameValue(other, move));
  const flags = (repeats || valueWithoutHistory(view, move) ? '↻' : '') + (isBest ? '★' : '');
  const result = words().results[move.result];
  const [label, figure] = move.plies === null ? [result, SIGNS.draw] : [`${SIGNS[move.result]} ${result}`, String(move.plies)];
  return {
    classes: [move.result, isBest && 'top'],
    children: [element('span', 'value', label, element('b', '', figure)), flags && element('span', 'flag', flags)],
    said: [words().value(move), isBest && words().grades.best, ...said],
  };
}

/** @type {Game | undefined} */
let lastDrawn;

/** @param {Explorer} explorer @param {View} view */
export function drawBoard(explorer, view) {
  const { game } = view;
  if (JSON.stringify(game.rows) !== JSON.stringify(lastDrawn?.rows)) build(explorer, game.rows);
  const isNew = game.played.length === (lastDrawn?.played.length ?? NaN) + 1;
  lastDrawn = game;
  for (const cell of game.rows.flat()) {
    const node = byId(`cell-${cell}`);
    const layers = [markLayer(game, cell, isNew), valueLayer(view, cell)];
    const label = [words().cell(cell), ...layers.flatMap((layer) => layer.said)].filter(Boolean).join(', ');
    const className = ['cell', ...layers.flatMap((layer) => layer.classes)].filter(Boolean).join(' ');
    enable(node, game.legal.includes(cell) && !explorer.isComputersTurn);
    // Drawing the same mark again would cut its animation short.
    if (node.ariaLabel === label && node.className === `${className} arriving`) continue;
    node.className = className;
    node.ariaLabel = label;
    fill(node, [element('span', 'number', String(cell)), ...layers.flatMap((layer) => layer.children)]);
  }
  const valueLegend = shownAnalysis(view) && !game.ended_by && words().valueLegend(nameOf(game.turn));
  setText('legend', sentences(valueLegend, game.rules.keep !== 'all' && words().ageLegend));
}
