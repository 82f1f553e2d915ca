// Answers the page's requests with the npm package, as the server's routes would.

import { createSolver, SolverError } from '../package/index.js';

/** @import {Solver} from '../package/index.js' */
/** @import {Params} from './answers.js' */
/** @import {Question, Reply} from './transport.js' */

/** Two let a user switch between games without solving each again, and bound the memory. */
const MOST_SOLVERS = 2;
/** For a request that names none, as on the server. */
const TIME_LIMIT = '1';

/** Each keeps its table, or what its search has proved. The stalest comes first. @type {Map<string, Solver>} */
const solvers = new Map();

/** @param {Params} rules */
async function solverFor(rules) {
  const key = JSON.stringify(rules);
  const solver = solvers.get(key) ?? (await createSolver(rules));
  solvers.delete(key);
  solvers.set(key, solver);
  if (solvers.size > MOST_SOLVERS) {
    const [[stalestKey, stalest]] = solvers;
    stalest.free();
    solvers.delete(stalestKey);
  }
  return solver;
}

/** @param {Question} question */
async function answer({ route, parameters }) {
  const { board, line, keep, keep_total, vanish, ...request } = parameters;
  const solver = await solverFor({ board, line, keep, keep_total, vanish });
  if (route === 'game') return solver.describe(request);
  request.time_limit ??= TIME_LIMIT;
  return route === 'move' ? solver.chooseWithValue(request) : solver.analyze(request);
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
