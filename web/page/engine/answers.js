// The shapes of the engine's answers, and what can be read from a value.

/** @typedef {'x' | 'o'} Side */

/** Parameters as an address holds them: every value is text. @typedef {Record<string, string>} Params */

/**
 * What is known of a position or a move, for the side to move.
 * @typedef {object} Value
 * @property {'win' | 'loss' | 'draw' | 'unknown'} result
 * @property {number | null} plies The exact distance to the end.
 * @property {number | null} [at_most] A proven bound, where the distance is not known.
 * @property {number | null} [at_least] The proven bound from below, where the distance is not known.
 * @property {number | null} [safe_for] If it is unknown, the plies within which the side is proved not to lose.
 * @property {number | null} [estimate] A guess at an unknown move, from -1 to 1.
 */

/** @typedef {Value & {cell: number}} Move */

/** Each side's marks, oldest first. @typedef {{x: number[], o: number[]}} Queues */

/** One way in which the marks of a grid can have been played. @typedef {Queues & Value} Order */

/**
 * @typedef {object} Rules
 * @property {string} board
 * @property {number} line
 * @property {number | 'all'} keep
 * @property {number} [keep_total] Present where the limit is on the marks of the whole board.
 * @property {string} vanish
 */

/** How a position's text was read. @typedef {{code: string} & Record<string, any>} Note */

/**
 * What it takes to draw a game.
 * @typedef {object} Game
 * @property {Queues & {turn: Side}} start
 * @property {number[]} played
 * @property {number[]} x
 * @property {number[]} o
 * @property {Side} turn
 * @property {'line' | 'repetition' | 'max-plies' | 'full-board' | null} ended_by
 * @property {number[]} legal
 * @property {number[]} repeating The moves that would draw by repetition.
 * @property {Record<Side, number | null>} vanishing Each side's mark that vanishes within two plies.
 * @property {number[]} winning_line
 * @property {number[][]} rows
 * @property {number | 'never'} repetition
 * @property {number | null} max_plies
 * @property {Rules} rules
 * @property {boolean} lineless Whether the rules let nobody make a line.
 * @property {Note[]} [notes]
 */

/**
 * @typedef {object} GradedMove
 * @property {number} ply
 * @property {number} cell
 * @property {Side} side
 * @property {'best' | 'slower' | 'mistake' | null} grade Null where the search has not settled it.
 * @property {Value} value
 * @property {number[]} best
 * @property {Value} best_value
 * @property {boolean} decisive
 * @property {boolean} missed_win Another move is a proven win, and this one is not.
 * @property {boolean} allowed_loss This move is a proven loss, and another is not.
 * @property {number | null} alternative That other move.
 * @property {boolean} [isSearched] The page sets this where `best` holds only the best moves that are known.
 */

/**
 * @typedef {object} Findings
 * @property {Side} turn
 * @property {Side | null} winner
 * @property {Move[]} moves Best first.
 * @property {number | null} recommended
 * @property {boolean} proven Whether no move can have a better result than the recommended one.
 * @property {boolean} lineless Whether the rules let nobody make a line.
 * @property {number[]} main_line
 * @property {boolean} history_changed
 * @property {string[]} engines
 * @property {GradedMove[]} [review]
 * @property {Order[]} [orders]
 * @property {Note[]} [notes]
 */

/** @typedef {Value & Findings} Analysis */

/** The `safe_for` of a side that can never lose. */
export const FOR_EVER = 65535;

/** @param {Side} side @returns {Side} */
export const otherSide = (side) => (side === 'x' ? 'o' : 'x');

/** The side that moves `plies` after `side` does. @param {Side} side @param {number} plies */
export const sideAfter = (side, plies) => (plies % 2 === 0 ? side : otherSide(side));

/** Whether more search could add nothing to this value. @param {Value} value */
export const isExact = (value) => value.result === 'draw' || value.plies !== null;

/** @param {Value} one @param {Value} other */
export function isSameValue(one, other) {
  return one.result === other.result && one.plies === other.plies && one.at_most === other.at_most;
}

/** Who wins, if that is known. @param {Value} value @param {Side} turn */
export function winnerOf({ result }, turn) {
  if (result === 'win') return turn;
  return result === 'loss' ? otherSide(turn) : null;
}

/** Whether every move, or every order of a grid, has its exact value. @param {Analysis} analysis */
export function isSettled(analysis) {
  return analysis.moves.every(isExact) && (analysis.orders ?? []).every(isExact);
}

/** @param {GradedMove} move */
export const hasGrade = (move) => move.grade !== null;

/** @param {GradedMove} move */
export const isFlagged = (move) => move.missed_win || move.allowed_loss;

/**
 * The more telling of two reviews of one move. A later search may prove less than an earlier one did.
 * @param {GradedMove} later @param {GradedMove | undefined} earlier
 */
export function moreTelling(later, earlier) {
  if (!earlier) return later;
  if (hasGrade(later)) return { ...later, decisive: later.decisive || earlier.decisive };
  const flagStands =
    (earlier.missed_win && later.value.result !== 'win') ||
    (earlier.allowed_loss && later.best_value.result !== 'loss');
  return hasGrade(earlier) || (flagStands && !isFlagged(later)) ? earlier : later;
}
