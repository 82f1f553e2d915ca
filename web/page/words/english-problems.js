// Why a request was refused, in English, with the names of the page's own controls.
// The codes and their fields are those of `src/problem/` and of the server's `refusal.rs`.

/** @import {Problem} from '../engine/refusal.js' */

/** @param {string} side */
const name = (side) => side.toUpperCase();

/** @param {number} count */
const figure = (count) => count.toLocaleString('en');

/** What each parameter is called on the page. @type {Record<string, string | undefined>} */
const settings = {
  board: '“Columns” and “Rows”',
  line: '“Line length”',
  keep: '“Marks kept”',
  keep_total: '“Marks kept”',
  vanish: '“The oldest vanishes”',
  repetition: '“Draw by repetition”',
  max_plies: '“Draw after plies”',
  turn: '“To move”',
  first: 'the side that starts',
};

/** Each is a clause, to which `problem` adds the place and the full stop. @satisfies {Record<string, (problem: Problem) => string>} */
export const causes = {
  // The page and the server.
  offline: () => 'the server does not answer. Check that it is still running',
  busy: () => 'the server is busy. Try again in a moment',
  'engine-stopped': () => 'the solver could not be loaded, or ran out of memory',
  'nothing-given': () => 'there is nothing to load. Enter some moves or a position first',
  'query-too-long': () => 'that is more text than the server reads',
  'bad-value': ({ setting, text }) => `\`${text}\` is not a valid value for ${settings[setting] ?? setting}`,
  'grid-and-moves': () => 'give either a grid or moves, not both',
  'keep-and-total': () => 'limit the marks either of each side or of the whole board, not both',
  'too-costly': () =>
    'this is more than the server will work out. Setting “Draw by repetition” to “Never” makes it easier',
  'table-unreadable': () => 'the server cannot read its table',

  // The static site's engine has its own codes for bad parameters.
  'bad-argument': ({ name: setting }) => `the value for ${settings[setting] ?? setting} is not valid`,
  'wrong-type': ({ name: setting }) => `the value for ${settings[setting] ?? setting} is not valid`,
  'rival-arguments': ({ first, second }) => `give either ${first} or ${second}, not both`,

  // The rules.
  'board-size': ({ width, height }) =>
    `a ${width}×${height} board has ${width * height} cells, but a board must have 1 to 64`,
  'line-length': () => 'a line must be 1 to 255 marks long',
  'keeps-nothing': () => 'each side must keep at least 1 mark',
  'keep-too-large': ({ cells, most }) => `on ${cells} cells, each side can keep at most ${most} marks`,
  'board-keeps-nothing': () => 'the board must hold at least 1 mark',
  'total-too-large': ({ cells, most }) => `on ${cells} cells, the board can hold at most ${most} marks`,

  // A list of cells or moves.
  'text-too-long': ({ most }) => `the text is longer than the limit of ${figure(most)} bytes`,
  'too-many-moves': ({ most }) => `the game is longer than the limit of ${figure(most)} moves`,
  'turned-into-number': ({ text }) => `a spreadsheet turned the moves into the number \`${text}\``,
  'turned-into-date': ({ text }) => `a spreadsheet turned the moves into the date \`${text}\``,
  'not-a-cell': ({ text }) => `\`${text}\` is not a cell`,
  'missing-cell': () => 'a cell is missing between two separators',
  'move-number-without-move': () => 'a move number has no move after it',
  'move-number-out-of-step': ({ number }) => `the move number ${number} is out of step with the moves`,
  'side-or-column': ({ side }) =>
    `on this board \`${side}\` is both a side and a column. Write the cell’s number`,
  'labelled-cell': ({ side }) => `the cells need no ${name(side)} before them`,
  'no-cell-zero': () => 'there is no cell 0',
  'no-such-cell': ({ first, last }) => `the board has only cells ${first} to ${last}`,
  'no-such-column': ({ last }) => `the board has only columns a to ${last}`,
  'no-such-row': ({ last }) => `the board has only rows 1 to ${last}`,
  'no-such-pair': ({ first, last_row, last_column }) =>
    `the board has only rows ${first} to ${last_row} and columns ${first} to ${last_column}`,
  'pairs-among-cells': () => 'some moves are pairs in brackets and some are not',

  // Playing the moves.
  'after-win': ({ winner, ended_at }) => `the game is over, as ${name(winner)} won at ply ${ended_at}`,
  'after-full-board': ({ ended_at }) => `the game is over, as the board filled up at ply ${ended_at}`,
  'after-max-plies': ({ ended_at }) => `the game is over, as “Draw after plies” is ${ended_at}`,
  'after-repetition': ({ ended_at }) => `the game is over, as it was drawn by repetition at ply ${ended_at}`,
  'moves-twice': ({ side }) => `${name(side)} moves twice`,
  'wrong-label': ({ label, turn }) => `the move is marked ${name(label)}, but ${name(turn)} is to move`,
  'cell-taken': ({ cell }) => `cell ${cell} is taken`,
  'cell-still-taken': ({ cell }) => `cell ${cell} is still taken, as its mark vanishes only after the move`,
  'wrong-turn': ({ turn }) => `after these moves it is not ${name(turn)}’s turn`,

  // A grid.
  'grid-and-queues': () => 'give either a grid or each side’s marks, not both',
  'grid-height': ({ rows, height }) => `the board has ${height} rows, and the grid has ${rows}`,
  'grid-width': ({ row, cells, width }) =>
    `the board has ${width} columns, and row ${row} of the grid has ${cells}`,
  'not-a-mark': ({ cell, text }) =>
    `cell ${cell} of the grid holds \`${text}\`. Write X, O, or a dot for an empty cell`,
  'too-many-orders': ({ orders, most }) =>
    `the ages in this grid can be in ${figure(orders)} orders, past the limit of ${figure(most)}`,

  // The marks of a position.
  'mark-off-board': () => 'a mark is off the board',
  'shared-cell': ({ cell }) => `two marks share ${cell === null ? 'a cell' : `cell ${cell}`}`,
  'too-many-marks': ({ side, marks, keep }) => `${name(side)} has ${marks} marks, but keeps only ${keep}`,
  'too-many-marks-in-all': ({ marks, total }) =>
    `there are ${marks} marks, but the board holds only ${total}`,
  'counts-deny-turn': ({ x, o, turn }) =>
    `with ${x} of X’s marks and ${o} of O’s, it cannot be ${name(turn)}’s turn`,
  'counts-too-far-apart': ({ x, o }) =>
    `there are ${x} of X’s marks and ${o} of O’s, but the counts can differ by one at most`,
  'mover-has-line': ({ turn }) => `${name(turn)} is to move but already has a line`,
  'turn-unknown': () => 'both sides have all their marks, so the position does not tell whose turn it is',
  'wrong-first': ({ first, turn }) =>
    `with these marks and ${name(turn)} to move, ${name(first)} cannot have started`,

  // Analysis.
  'history-too-large': () => 'this game’s history touches too many positions to value it exactly',
};

export const remedies = {
  'count-from-zero': 'Cells count from 1 here, as the board shows.',
  'set-board': 'The board’s size is under “Rules”.',
  'vanish-before-place': 'If your game removes it first, choose “Before the move” under “Rules”.',
  'allow-repetition': 'If your game goes on, change “Draw by repetition” under “Rules”.',
  'give-queues': 'Give each side’s marks, oldest first, under “Or set up a position”.',
  'give-turn': 'Choose a side under “To move”, and press “Show position”.',
  'store-as-text': 'Store them there as text.',
  'ignore-repetition': 'Set “Draw by repetition” to “Never” to see the values without it.',
};

/** How a text was read, where its writer may have meant something else. @satisfies {Record<string, (note: Problem) => string>} */
export const notes = {
  pairs: ({ first }) => `Pairs were read as (row, column), with (${first},${first}) at the top left.`,
  'lone-pair': () => 'A lone pair was read as two moves.',
  letters: () => 'Letters were read as columns and numbers as rows, with a1 at the bottom left.',
  'grid-of-numbers': () => 'In the grid, 1 was read as X, −1 or 2 as O, and 0 as empty.',
};

/** Puts a cause in its place. @param {Problem} problem @param {string} cause */
export function placed({ queue, ply }, cause) {
  if (queue) return `In ${name(queue)}’s marks, ${cause}.`;
  if (ply) return `At ply ${ply}, ${cause}.`;
  return `${cause[0].toUpperCase()}${cause.slice(1)}.`;
}
