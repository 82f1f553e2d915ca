// Answers the page's requests with the npm package, as the server's routes would.

import { createSolver, SolverError } from '../package/index.js';
import { Valuer } from './valuer.js';

/** @import {Params} from './answers.js' */
/** @import {Question, Reply} from './transport.js' */

/** Two let a user switch between games without solving each again, and bound the memory. */
const MOST_SOLVERS = 2;
/** What each may use. A phone may end a page that takes much more. */
const MEMORY = '400MB';
/** For a request that names none, as on the server. */
const TIME_LIMIT = '1';

/** Each keeps its table, or what its search has proved. The stalest comes first. @type {Map<string, Valuer>} */
const valuers = new Map();

/** Only the game on the screen is solved in the background. @param {Params} rules */
async function valuerFor(rules) {
  const key = JSON.stringify(rules);
  const valuer = valuers.get(key) ?? new Valuer(await createSolver({ ...rules, memory: MEMORY }));
  valuers.delete(key);
  for (const other of valuers.values()) other.pause();
  valuers.set(key, valuer);
  if (valuers.size > MOST_SOLVERS) {
    const [[stalestKey, stalest]] = valuers;
    stalest.solver.free();
    valuers.delete(stalestKey);
  }
  return valuer;
}

/** @param {Question} question */
async function answer({ route, parameters }) {
  const { board, line, keep, keep_total, vanish, ...request } = parameters;
  const valuer = await valuerFor({ board, line, keep, keep_total, vanish });
  if (route === 'game') return valuer.solver.describe(request);
  request.time_limit ??= TIME_LIMIT;
  return route === 'move' ? valuer.choose(request) : valuer.analyze(request);
}

/** @param {Reply} reply */
const send = (reply) => postMessage(reply);

addEventListener('message', async ({ data }) => {
  try {
    send({ answer: await answer(data) });
  } catch (error) {
    if (error instanceof SolverError) send({ problem: error.problem, message: error.message });
    // Anything else may have left the engine broken, so the page is told to start a new worker.
    else reportError(error);
  }
});
