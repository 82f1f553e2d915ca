// Why a request was refused, in English, with the names of the page's own controls.
// The codes and their fields are those of `src/problem/` and of the server's `refusal.rs`.

/** @import {Problem} from '../engine/refusal.js' */

/** @param {string} side */
const name = (side) => side.toUpperCase();

/** @param {number} count */
const figure = (count) => count.toLocaleString('en');

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;

const ONE_TO_64 = 'a whole number from 1 to 64';

/** What each field of the page and each parameter of a link is called, and what it takes. @type {Record<string, [string, string] | undefined>} */
const settings = {
  columns: ['“Columns”', ONE_TO_64],
  rows: ['“Rows”', ONE_TO_64],
  board: ['the board', 'its columns and rows, such as 4x3'],
  line: ['“Line length”', ONE_TO_64],
  marks: ['“Marks kept”', ONE_TO_64],
  keep: ['“Marks kept”', `${ONE_TO_64}, or “all”`],
  keep_total: ['“Marks kept”', ONE_TO_64],
  vanish: ['“The oldest vanishes”', '“after-place”, “before-place” or “after-check”'],
  repetition: ['“Draw by repetition”', 'a whole number from 2, or “never”'],
  cap: ['“Draw after plies”', 'a whole number from 1, or nothing for no cap'],
  max_plies: ['“Draw after plies”', 'a whole number, or “none”'],
  turn: ['“To move”', 'X or O'],
  first: ['the side that starts', 'X or O'],
};

/** @param {string} setting */
function whatIsValid(setting) {
  const [label, valid] = settings[setting] ?? [];
  return valid ? `${label} takes ${valid}` : `the value for ${setting} is not valid`;
}

const FORMS =
  'Give moves such as “2 1 4”, “b3 a3 a2” or “(1,2) (1,1)”, a grid such as “OX./X../...”, or a link to this page';

/** Each is a clause, to which `problem` adds the place and the full stop. @satisfies {Record<string, (problem: Problem) => string>} */
export const causes = {
  // The page and the server.
  offline: () => 'the server does not answer. Check that it is still running',
  busy: () => 'the server is busy. Try again in a moment',
  'engine-stopped': () => 'the solver could not be loaded, or ran out of memory',
  'out-of-memory': () => 'the solver ran out of memory, and has started afresh',
  'nothing-given': () => 'there is nothing to load. Enter some moves or a position first',
  'query-too-long': () => 'that is more text than the server reads',
  stalled: () => 'there is no answer yet. You can go on waiting',
  'bad-field': ({ setting }) => whatIsValid(setting),
  'bad-value': ({ setting, text }) => whatIsValid(setting) + (text && `, not “${text}”`),
  lineless: ({ line, board }) => {
    const isTooLong = line > Math.max(...board.split('x').map(Number));
    const why = isTooLong ? `a line of ${line} does not fit the board` : `no side ever holds ${line} marks`;
    return `under these rules nobody can win, as ${why}`;
  },
  'cap-too-low': ({ least }) => `under these rules nobody can win, as a line takes at least ${least} plies`,
  'grid-and-moves': () => 'give either a grid or moves, not both',
  'keep-and-total': () => 'limit the marks either of each side or of the whole board, not both',
  'too-costly': () =>
    'this is more than the server will work out. Setting “Draw by repetition” to “Never” makes it easier',
  'table-unreadable': () => 'the server cannot read its table',

  // The static site's engine has its own codes for bad parameters.
  'bad-argument': ({ name: setting }) => whatIsValid(setting),
  'wrong-type': ({ name: setting }) => whatIsValid(setting),
  'rival-arguments': ({ first, second }) => `give either ${first} or ${second}, not both`,

  // The rules.
  'board-size': ({ width, height }) =>
    `a ${width}×${height} board has ${width * height} cells, but a board must have 1 to 64`,
  'line-length': () => 'a line must be 1 to 255 marks long',
  'keeps-nothing': () => 'each side must keep at least 1 mark',
  'keep-too-large': ({ cells, most }) =>
    `on ${cells} cells, each side can keep at most ${counted(most, 'mark')}`,
  'board-keeps-nothing': () => 'the board must hold at least 1 mark',
  'total-too-large': ({ cells, most }) =>
    `on ${cells} cells, the board can hold at most ${counted(most, 'mark')}`,

  // A list of cells or moves.
  'text-too-long': ({ most }) => `the text is longer than the limit of ${figure(most)} bytes`,
  'too-many-moves': ({ most }) => `the game is longer than the limit of ${figure(most)} moves`,
  'turned-into-number': ({ text }) => `a spreadsheet turned the moves into the number “${text}”`,
  'turned-into-date': ({ text }) => `a spreadsheet turned the moves into the date “${text}”`,
  'not-a-cell': ({ text }) => `“${text}” is not a cell`,
  'missing-cell': () => 'a cell is missing between two separators',
  'move-number-without-move': () => 'a move number has no move after it',
  'move-number-out-of-step': ({ number }) => `the move number ${number} is out of step with the moves`,
  'side-or-column': ({ side }) =>
    `on this board “${side}” is both a side and a column. Write the cell’s number`,
  'labelled-cell': ({ side }) => `the cells need no ${name(side)} before them`,
  'no-cell-zero': () => 'there is no cell 0',
  'no-such-cell': ({ first, last }) => `the board has only cells ${first} to ${last}`,
  'no-such-column': ({ last }) => `the board has only columns a to ${last}`,
  'no-such-row': ({ last }) => `the board has only rows 1 to ${last}`,
  'no-such-pair': ({ first, last_row, last_column }) =>
    `the board has only rows ${first} to ${last_row} and columns ${first} to ${last_column}`,
  'pairs-among-cells': () => 'some moves are pairs in brackets and some are not',
  'foreign-record': ({ format }) => `${format} records are not read. ${FORMS}`,
  'web-address': () => `this has a web address that is no link to a game. ${FORMS}`,
  'misplaced-in-flags': ({ text }) =>
    `“${text}” does not belong there. Write a position as in “--x 2,4 --o 1,8 --turn x”, with any moves last`,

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
  'grid-height': ({ rows, height }) => `the board has ${counted(height, 'row')}, and the grid has ${rows}`,
  'grid-width': ({ row, cells, width }) =>
    `the board has ${counted(width, 'column')}, and row ${row} of the grid has ${cells}`,
  'not-a-mark': ({ cell, text }) =>
    `cell ${cell} of the grid holds “${text}”. Write X, O, or a dot for an empty cell`,
  'bit-count': ({ bits, cells }) =>
    `the string has ${counted(bits, 'bit')}, but the board has ${counted(cells, 'cell')}`,
  'not-a-bit': ({ text }) => `a plane holds “${text}”, but may hold only 0 and 1`,
  'planes-out-of-order': () =>
    'the first plane has more marks than the second, but must be that of the side to move',
  'planes-on-either-axis': () => 'on this board the planes could be on either axis. Give a grid of X and O',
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
  'write-pairs': 'If the numbers are pairs of row and column, put each in brackets, as in (1,2) (3,1).',
  'set-board': 'The board’s size is under “Rules”.',
  'vanish-before-place': 'If your game removes it first, choose “Before the move” under “Rules”.',
  'allow-repetition': 'If your game goes on, change “Draw by repetition” under “Rules”.',
  'give-queues': 'Give each side’s marks, oldest first, under “Or set up a position”.',
  'give-turn': 'Choose a side under “To move”, and press “Show position”.',
  'add-turn-flag': 'Add “--turn x” or “--turn o”.',
  'store-as-text': 'If it came from a spreadsheet, store it there as text.',
  'ignore-repetition': 'Set “Draw by repetition” to “Never” to see the values without it.',
};

/** How a text was read, where its writer may have meant something else. @satisfies {Record<string, (note: Problem) => string>} */
export const notes = {
  'read-as-moves': () => 'The text was read as moves.',
  'read-as-grid': () => 'The text was read as a grid.',
  'read-as-flags': () => 'The text was read as a set-up position.',
  'read-as-link': () => 'The text was read as a link, with its own rules.',
  'moves-like-grid': () => 'These moves also draw a grid. To have them read as one, paste them.',
  'bare-pairs': () => 'Each number is a cell; for pairs of row and column, write (1,2) (3,1).',
  'edge-labels': () => 'The labels along its edges were passed over.',
  planes: ({ turn }) => `The first plane was taken for the marks of ${name(turn)}, who is to move.`,
  bits: () => 'Each side was read as a bit for each cell, from the top left.',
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
