// The three questions that the page asks. The engine knows the rules, so the page need not.

import { send } from './transport.js';

/** @import {Analysis, Game, Params} from './answers.js' */

/** A request that waits this long may have been lost. It goes on, but can be sent again. */
const PATIENCE_MS = 6000;

/** The requests that have waited that long. @type {Set<AbortController>} */
const stalled = new Set();

/** The window gets the event `stalled` whenever this may have changed. */
export const hasStalled = () => stalled.size > 0;

/** Their callers notice nothing but the answer. */
export const resendStalled = () => stalled.forEach((attempt) => attempt.abort('resent'));

/** @type {typeof send} */
async function ask(route, parameters, signal) {
  const attempt = new AbortController();
  const tell = () => dispatchEvent(new Event('stalled'));
  const timer = setTimeout(() => stalled.add(attempt) && tell(), PATIENCE_MS);
  try {
    return await send(route, parameters, AbortSignal.any([attempt.signal, signal ?? attempt.signal]));
  } catch (error) {
    if (!attempt.signal.aborted) throw error;
  } finally {
    clearTimeout(timer);
    if (stalled.delete(attempt)) tell();
  }
  return ask(route, parameters, signal);
}

/** @type {(parameters: Params, signal?: AbortSignal) => Promise<Game>} */
export const getGame = (parameters, signal) => ask('game', parameters, signal);

/** @type {(parameters: Params, signal?: AbortSignal) => Promise<Analysis>} */
export const getAnalysis = (parameters, signal) => ask('analyze', parameters, signal);

/** @type {(parameters: Params, signal?: AbortSignal) => Promise<{cell: number | null, proven: boolean, result: string | null}>} */
export const getMove = (parameters, signal) => ask('move', parameters, signal);
