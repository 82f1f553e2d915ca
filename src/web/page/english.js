// Everything that the page says, in English. `japanese.js` must have the same shape.

/** @import {Rules, Value} from './api.js' */

/** @param {number | null} count */
const plies = (count) => `${count} ${count === 1 ? 'ply' : 'plies'}`;

/** @param {number[]} cells */
const anyOf = (cells) => new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(cells.map(String));

const results = { win: 'Win', loss: 'Loss', draw: 'Draw' };

/** @type {Record<string, string>} */
const vanishRules = {
  'after-place': 'the oldest vanishes after a move',
  'before-place': 'the oldest vanishes before a move',
  'after-check': 'the oldest still counts for a line',
};

export const english = {
  labels: {
    explorer: 'explorer', otherLanguage: '日本語', theme: 'Light or dark', retry: 'Try again', board: 'Board',
    toStart: 'To the start', undo: 'Undo', redo: 'Redo', toEnd: 'To the end', newGame: 'New game', values: 'Values',
    mode: 'Opponent', explore: 'Explore', playX: 'Play as X', playO: 'Play as O',
    level: 'The computer’s level', easy: 'Easy', good: 'Good', perfect: 'Perfect',
    playBest: 'Play best', mainLine: 'Main line', game: 'Game', copyMoves: 'Copy moves', copyLink: 'Copy link',
    paste: 'Paste a game', load: 'Load', setUp: 'Or set up a position', showPosition: 'Show position',
    marksX: 'X’s marks, oldest first', marksO: 'O’s marks, oldest first', grid: 'Or a grid without ages',
    turn: 'To move', byCount: 'By the count', repetition: 'Draw by repetition',
    keysArrows: 'Undo, redo; on the board, choose a cell', keysPlay: 'Play it',
  },

  /** @param {Rules} rules */
  rules: ({ board, line, keep, vanish }) =>
    `${board.replace('x', '×')} · ${line} in a row · ` +
    (keep === 'all' ? 'no mark vanishes' : `keep ${keep} · ${vanishRules[vanish]}`),
  /** @param {number} count */
  cap: (count) => `drawn after ${plies(count)}`,
  /** @param {string} nth */
  occurrence: (nth) => (nth === 'never' ? 'Never' : `Seen ${nth} times`),

  results,
  /** @param {Value} value */
  value: (value) => (value.plies === null ? results[value.result] : `${results[value.result]} in ${value.plies}`),
  /** @param {string} side @param {number | null} count */
  winsIn: (side, count) => `${side} wins in ${plies(count)}`,
  drawn: 'A draw with best play',
  /** @param {string} side */
  toMove: (side) => `${side} to move`,
  /** @param {string} side */
  hasWon: (side) => `${side} has won`,
  endings: { repetition: 'Draw by repetition', 'max-plies': 'Draw: out of moves', 'full-board': 'Draw: the board is full' },
  /** @param {number[]} cells */
  lineOn: (cells) => `A line on ${cells.join(', ')}.`,
  /** @param {number | string} count */
  repeated: (count) => `The same position, ages and all, has now occurred ${count} times.`,
  noLine: 'Neither side made a line.',
  youWon: 'You beat the computer.',
  youLost: 'The computer beat you.',
  yourTurn: 'Your turn.',
  thinking: 'The computer is thinking…',
  /** @param {string} side */
  turnOf: (side) => `${side} to move.`,
  /** @param {number[]} cells */
  winBy: (cells) => `The fastest win starts with ${anyOf(cells)}.`,
  /** @param {number[]} cells */
  drawBy: (cells) => `Only ${anyOf(cells)} holds the draw.`,
  /** @param {number[]} cells */
  delayBy: (cells) => `Every move loses; ${anyOf(cells)} lasts longest.`,
  allAlike: { win: 'Every move wins.', draw: 'Every move draws.', loss: 'Every move loses.' },
  valuesHidden: 'Values are hidden.',
  analysing: 'Analysing…',
  noValues: 'No values for this position.',

  /** @param {number} cell */
  cell: (cell) => `Cell ${cell}`,
  /** @param {number} age */
  age: (age) => `age ${age}`,
  vanishes: 'vanishes',
  vanishesNext: 'vanishes next',
  vanishesLater: 'vanishes on its side’s next move',
  /** @param {string} side */
  valueLegend: (side) => `Values are for ${side}, in plies to the end; a ply is one side’s move. ★ is best.`,
  ageLegend: 'Age 1 is the newest mark. A dotted mark vanishes on its side’s next move.',

  /** @param {string} side */
  movesFor: (side) => `Moves for ${side}`,
  recommended: 'recommended',
  repeats: 'repeats the position',
  /** @param {string} value */
  otherwise: (value) => `otherwise: ${value}`,
  /** @param {number[]} cells */
  repeatsNote: (cells) => `Playing ${anyOf(cells)} draws by repetition.`,
  /** @param {boolean} hasCap */
  historyNote: (hasCap) =>
    `${hasCap ? 'The cap on plies or the repetition rule' : 'The repetition rule'} changes values here.`,
  /** @param {string} verdict */
  withoutHistory: (verdict) => `Without it: ${verdict}.`,

  grades: { best: 'best', slower: 'slower', mistake: 'a mistake' },
  /** @param {string} move @param {number} ply @param {string} grade */
  graded: (move, ply, grade) => `${move} at ply ${ply} was ${grade}.`,
  /** @param {number[]} cells */
  better: (cells) => `Best was ${anyOf(cells)}.`,
  /** @param {string} move @param {number} ply */
  decisive: (move, ply) => `${move} at ply ${ply} decided the game.`,
  noMoves: 'No moves yet. Choose a cell on the board.',
  copied: 'Copied',
  copyByHand: 'Copy this:',

  /** @param {number} count @param {number} shown */
  orders: (count, shown) =>
    `The ages can be in ${count} orders. Choose one${shown < count ? ` of the first ${shown}` : ''}; the oldest mark is first.`,
  badInput: 'That cannot be loaded:',
  badLink: 'The game in this link cannot be loaded:',
  tooCostly: 'This is more than the server will work out:',
  failed: 'The server failed:',
  busy: 'The server is busy.',
  offline: 'The server does not answer. Is it still running?',
};
