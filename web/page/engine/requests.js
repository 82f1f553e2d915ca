// The three questions that the page asks. The engine knows the rules, so the page need not.

import { send } from './transport.js';

/** @import {Analysis, Game, Params} from './answers.js' */

/** @type {(parameters: Params, signal?: AbortSignal) => Promise<Game>} */
export const getGame = (parameters, signal) => send('game', parameters, signal);

/** @type {(parameters: Params, signal?: AbortSignal) => Promise<Analysis>} */
export const getAnalysis = (parameters, signal) => send('analyze', parameters, signal);

/** @type {(parameters: Params, signal?: AbortSignal) => Promise<{cell: number | null, proven: boolean, result: string | null}>} */
export const getMove = (parameters, signal) => send('move', parameters, signal);
