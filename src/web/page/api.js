// The server's routes and the shapes of their answers. All rules live behind them.

/** @typedef {'x' | 'o'} Side */
/** @typedef {Record<string, string>} Params */
/** @typedef {{result: 'win' | 'loss' | 'draw', plies: number | null}} Value */
/** @typedef {Value & {cell: number}} Move */
/** @typedef {{x: number[], o: number[]}} Queues */
/** @typedef {{board: string, line: number, keep: number | 'all', vanish: string}} Rules */

/**
 * @typedef {object} Game
 * @property {Queues & {turn: Side}} start
 * @property {number[]} played
 * @property {number[]} x Oldest first.
 * @property {number[]} o
 * @property {Side} turn
 * @property {'line' | 'repetition' | 'max-plies' | 'full-board' | null} ended_by
 * @property {number[]} legal
 * @property {number[]} repeating
 * @property {Record<Side, number | null>} vanishing
 * @property {number[]} winning_line
 * @property {number[][]} rows
 * @property {number | 'never'} repetition
 * @property {number | null} max_plies
 * @property {Rules} rules
 */

/**
 * @typedef {object} Graded
 * @property {number} ply
 * @property {number} cell
 * @property {Side} side
 * @property {'best' | 'slower' | 'mistake'} grade
 * @property {number[]} best
 * @property {boolean} decisive
 */

/**
 * @typedef {object} Findings
 * @property {Side} turn
 * @property {Side | null} winner
 * @property {Move[]} moves Best first.
 * @property {number | null} recommended
 * @property {number[]} main_line
 * @property {boolean} history_changed
 * @property {Graded[]} [review]
 * @property {(Queues & Value)[]} [orders]
 */
/** @typedef {Value & Findings} Analysis */

/** A refusal by the server or, with status 0, no answer at all. */
export class ApiError extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** Commas need no escape, and a move list reads better without. @param {Params} parameters */
export const queryString = (parameters) => String(new URLSearchParams(parameters)).replaceAll('%2C', ',');

/** @param {string} route @param {Params} parameters @param {AbortSignal} [signal] */
async function get(route, parameters, signal) {
  const response = await fetch(`api/${route}?${queryString(parameters)}`, { signal }).catch(() => null);
  const body = await response?.json().catch(() => null);
  if (response?.ok && body) return body;
  throw new ApiError(response?.status ?? 0, body?.error ?? response?.statusText ?? '');
}

/** @type {(parameters: Params, signal?: AbortSignal) => Promise<Game>} */
export const getGame = (parameters, signal) => get('game', parameters, signal);

/** @type {(parameters: Params, signal?: AbortSignal) => Promise<Analysis>} */
export const getAnalysis = (parameters, signal) => get('analyze', parameters, signal);

/** @type {(parameters: Params, signal?: AbortSignal) => Promise<{cell: number | null}>} */
export const getMove = (parameters, signal) => get('move', parameters, signal);
