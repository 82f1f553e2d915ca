// Everything that the page says, in English. `japanese.js` must have the same shape.

import * as problems from './english-problems.js';

/** @import {Rules, Value} from '../engine/answers.js' */
/** @import {Problem} from '../engine/refusal.js' */

/** @param {number} count */
const plies = (count) => `${count} ${count === 1 ? 'ply' : 'plies'}`;

/** @param {number | string} count */
const marks = (count) => problems.counted(Number(count), 'mark');

/** @param {number[]} cells */
const anyOf = (cells) => new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(cells.map(String));

const results = { win: 'Win', loss: 'Loss', draw: 'Draw', unknown: 'Unknown' };

/** @type {Record<string, string>} */
const vanishRules = {
  'after-place': 'the oldest vanishes after a move',
  'before-place': 'the oldest vanishes before a move',
  'after-check': 'the oldest still counts for a line',
};

/** @typedef {(move: string, ply: number) => string} Comment */

/**
 * One language's words for refusals.
 * @template {string} Cause
 * @template {string} Remedy
 * @typedef {object} Wording
 * @property {Record<Cause, (problem: Problem) => string>} causes
 * @property {Record<Remedy, string>} remedies
 * @property {Record<string, ((note: Problem) => string) | undefined>} notes
 * @property {(problem: Problem, cause: string) => string} placed
 */

export const english = {
  sentenceGap: ' ',
  /** @param {number} level */
  levelName: (level) => `Level ${level}`,

  // The fixed text, which `index.html` names with `data-text` and `data-label`.
  labels: {
    explorer: 'explorer',
    otherLanguage: '日本語',
    theme: 'Light or dark',
    retry: 'Try again',
    dismiss: 'Close',
    working: 'Working',
    board: 'Board',
    toStart: 'To the start',
    undo: 'Undo',
    redo: 'Redo',
    toEnd: 'To the end',
    newGame: 'New game',
    values: 'Values',
    restore: 'Bring back the erased moves',
    resume: 'Let it move',
    showReview: 'Review the game',
    searching: 'Searching…',
    searchOn: 'Search longer',
    mode: 'Opponent',
    explore: 'Explore',
    playX: 'Play as X',
    playO: 'Play as O',
    level: 'The computer’s level',
    easy: 'Easy',
    good: 'Good',
    perfect: 'Level 10: perfect',
    playBest: 'Play best',
    mainLine: 'Main line',
    game: 'Game',
    copyMoves: 'Copy moves',
    copyLink: 'Copy link',
    orders: 'Orders of age',
    paste: 'Paste moves, a grid or a link',
    load: 'Load',
    setUp: 'Or set up a position',
    showPosition: 'Show position',
    marksX: 'X’s marks, oldest first',
    marksO: 'O’s marks, oldest first',
    grid: 'Or a grid without ages',
    turn: 'To move',
    byCount: 'By the count',
    rules: 'Rules',
    changeRules: 'Change the rules',
    columns: 'Columns',
    rows: 'Rows',
    line: 'Line length',
    limit: 'Limit on marks',
    eachSide: 'For each side',
    wholeBoard: 'For the whole board',
    noLimit: 'None',
    marks: 'Marks kept',
    vanish: 'The oldest vanishes',
    afterPlace: 'After the move',
    beforePlace: 'Before the move',
    afterCheck: 'After lines are checked',
    cap: 'Draw after plies',
    applyRules: 'New game with these rules',
    startAnyway: 'Start it anyway',
    repetition: 'Draw by repetition',
    keysArrows: 'Undo, redo; on the board, choose a cell',
    keysPlay: 'Play it',
  },

  // The rules.
  /** @param {Rules} rules */
  rules({ board, line, keep, keep_total: total, vanish }) {
    const limit = total ? `${marks(total)} in all` : `keep ${keep}`;
    const vanishing = keep === 'all' ? 'no mark vanishes' : `${limit} · ${vanishRules[vanish]}`;
    return `${board.replace('x', '×')} · ${line} in a row · ${vanishing}`;
  },
  /** @param {Rules} rules */
  about({ line, keep, keep_total: total }) {
    const goal = `X and O take turns, and ${line} in a row wins.`;
    if (keep === 'all') return `This is tic-tac-toe: ${goal}`;
    const limit = total
      ? `The board holds only ${marks(total)}: one more removes the oldest, whoever owns it.`
      : `Each side keeps only ${marks(keep)}: one more removes its oldest.`;
    return `Tic-tac-toe with vanishing marks. ${goal} ${limit}`;
  },
  /** @param {number} count */
  cap: (count) => `drawn after ${plies(count)}`,
  /** @param {string} nth */
  occurrence: (nth) => (nth === 'never' ? 'Never' : `Seen ${nth} times`),

  // Values.
  results,
  /** @param {Value} value */
  value({ result, plies: distance, at_most: bound }) {
    if (distance !== null) return `${results[result]} in ${distance}`;
    return bound ? `${results[result]} within ${bound}` : results[result];
  },
  /** @param {string} side @param {Value} value */
  wins(side, { plies: distance, at_most: bound }) {
    if (distance !== null) return `${side} wins in ${plies(distance)}`;
    return bound ? `${side} wins within ${plies(bound)}` : `${side} wins`;
  },
  /** @param {number} count */
  atLeast: (count) => `at least ${plies(count)}`,
  /** @param {number} count */
  safeFor: (count) => `safe for ${plies(count)}`,
  cannotLose: 'cannot lose',
  /** @param {string} figure */
  estimate: (figure) => `estimate ${figure}`,
  /** @param {number} count */
  takesAtLeast: (count) => `It takes at least ${plies(count)}.`,
  /** @param {string} side @param {number} count */
  holdsFor: (side, count) => `${side} does not lose within ${plies(count)}.`,
  /** @param {string} side */
  neverLoses: (side) => `${side} cannot lose.`,
  lineless: 'Under these rules, no line can ever be made.',
  drawn: 'A draw with best play',
  unsettled: 'Not settled yet',
  valuesHidden: 'Values are hidden.',
  analysing: 'Analysing…',
  noValues: 'No values for this position.',

  // The end of a game.
  /** @param {string} side */
  hasWon: (side) => `${side} has won`,
  endings: {
    repetition: 'Draw by repetition',
    'max-plies': 'Draw: out of moves',
    'full-board': 'Draw: the board is full',
  },
  /** @param {number[]} cells */
  lineOn: (cells) => `A line on ${cells.join(', ')}.`,
  /** @param {number | string} count */
  repeated: (count) => `The same position, ages and all, has now occurred ${count} times.`,
  noLine: 'Neither side made a line.',
  youWon: 'You beat the computer.',
  youLost: 'The computer beat you.',

  // Whose turn it is.
  /** @param {string} side */
  toMove: (side) => `${side} to move`,
  /** @param {string} side */
  turnOf: (side) => `${side} to move.`,
  yourTurn: 'Your turn.',
  computerGuessed: 'The computer’s move was a guess, as it found no proof in time.',
  thinking: 'The computer is thinking…',
  waiting: 'The computer waits while you look back.',
  couldNotMove: 'The computer could not move.',

  // What to play.
  /** @param {number[]} cells */
  onlyWinBy: (cells) => `Only a move on cell ${anyOf(cells)} wins.`,
  /** @param {number[]} cells */
  soonestWinBy: (cells) => `A move on cell ${anyOf(cells)} wins soonest; some others win later.`,
  /** @param {number[]} cells */
  drawBy: (cells) => `Only a move on cell ${anyOf(cells)} holds the draw.`,
  /** @param {number[]} cells */
  delayBy: (cells) => `Every move loses; cell ${anyOf(cells)} lasts longest.`,
  allAlike: { win: 'Every move wins.', draw: 'Every move draws.', loss: 'Every move loses.' },
  provenBy: {
    /** @param {number[]} cells */
    win: (cells) => `A move on cell ${anyOf(cells)} is proved to win.`,
    /** @param {number[]} cells */
    draw: (cells) => `A move on cell ${anyOf(cells)} is proved to hold the draw.`,
  },
  /** @param {number} cell */
  allLoseBut: (cell) => `Every move but ${cell} loses.`,
  notYetProved: 'The search has not proved a win, a loss or a draw.',

  // The board.
  /** @param {number} cell */
  cell: (cell) => `Cell ${cell}`,
  /** @param {number} age */
  age: (age) => `age ${age}`,
  vanishes: 'vanishes',
  vanishesNext: 'vanishes next',
  vanishesLater: 'vanishes on the move after next',
  /** @param {string} side */
  valueLegend: (side) =>
    `Values are for ${side}, in plies to the end; a ply is one side’s move. ★ is the move to play.`,
  searchLegend:
    '≤ is a proven bound, and the end may come sooner. ? is not settled yet, which does not mean a draw. ☆ is the best guess, and an estimate is a guess from −1 to 1.',
  ageLegend: 'Age 1 is the newest mark. The dotted marks vanish within the next two moves.',

  // The list of moves.
  /** @param {string} side */
  movesFor: (side) => `Moves for ${side}`,
  moves: 'Moves',
  gameOver: 'The game is over. Its record is below.',
  recommended: 'recommended',
  bestGuess: 'best guess, not proved',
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

  // The review.
  best: 'best',
  /** @type {Record<'best' | 'slower' | 'sooner' | 'mistake' | 'unknown', Comment>} */
  graded: {
    best: (move, ply) => `${move} at ply ${ply} was best.`,
    slower: (move, ply) => `${move} at ply ${ply} still won, but later.`,
    sooner: (move, ply) => `${move} at ply ${ply} lost sooner than it had to.`,
    mistake: (move, ply) => `${move} at ply ${ply} was a mistake.`,
    unknown: (move, ply) => `${move} at ply ${ply} has no grade yet, as the search has not settled it.`,
  },
  gradeLegend: { best: 'best', slower: 'wins later or loses sooner', mistake: 'gives away a win or a draw' },
  ungradedLegend: { flagged: 'misses a proved win or allows a proved loss', unknown: 'no grade yet' },
  /** @param {string} move @param {number} ply @param {number} cell */
  missedWin: (move, ply, cell) =>
    `${move} at ply ${ply} is not proved to win; a proved win was there at ${cell}.`,
  /** @param {string} move @param {number} ply @param {Value} value */
  allowedLoss(move, ply, { plies: distance, at_most: bound }) {
    return `${move} at ply ${ply} loses ${distance === null ? `within ${bound}` : `in ${distance}`}.`;
  },
  /** @param {number} cell */
  wouldBlock: (cell) => `Cell ${cell} would have blocked.`,
  /** @param {number} cell */
  mayHold: (cell) => `Cell ${cell} is not proved to lose.`,
  /** @param {number[]} cells */
  betterKnown: (cells) => `Better was ${anyOf(cells)}.`,
  /** @param {number[]} cells */
  better: (cells) => `Best was ${anyOf(cells)}.`,
  /** @type {Comment} */
  decisive: (move, ply) => `${move} at ply ${ply} decided the game.`,
  /** @param {string} side */
  lostFromStart: (side) => `${side} was lost from its first move, and the opponent never let go.`,
  flawless: 'Each of your moves was the best there was.',
  noFlawProved: 'The search has proved no flaw in your moves, but has not graded them all.',
  noMoves: 'No moves yet. Choose a cell on the board.',
  copied: 'Copied',
  copyByHand: 'Copy this:',

  // A grid without ages.
  dependsOnAges: 'It depends on the ages',
  /** @param {string} side */
  winsAtAnyAge: (side) => `${side} wins, whatever the ages`,
  drawnAtAnyAge: 'A draw, whatever the ages',
  chooseOrder: 'Choose the order in which the marks came.',
  /** @param {number} count @param {number} shown */
  orders(count, shown) {
    const cut = shown < count ? ` These are the first ${shown}.` : '';
    return `The ages can be in ${count} orders, each with the oldest mark first.${cut}`;
  },

  // Trouble.
  /** @type {Wording<keyof typeof problems.causes, keyof typeof problems.remedies>} */
  problems,
  badLink: 'The game in this link cannot be loaded.',
  /** @param {string} message */
  otherProblem: (message) => `That did not work: ${message}`,
};
