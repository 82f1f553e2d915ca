// One game's solver in the worker. It solves between requests, and keeps what it has solved.

import { keepTable, keptTable } from './shelf.js';

/** @import {Solver} from '../package/index.js' */
/** @import {Params} from './answers.js' */

/** A request that arrives during a slice of the solve waits this many seconds. */
const SLICE_SECONDS = 0.05;

export class Valuer {
  #key;
  /** @type {Promise<void> | undefined} */
  #opening;
  /** Whether the solver has its diagram, and that has been dealt with. */
  #isSolved = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #nextSlice;

  /** @param {Solver} solver */
  constructor(solver) {
    this.solver = solver;
    this.#key = JSON.stringify(solver.describe().rules);
  }

  /** @param {Params} request */
  async choose(request) {
    await (this.#opening ??= this.#open());
    return this.solver.chooseWithValue(request);
  }

  /** @param {Params} request */
  async analyze(request) {
    await (this.#opening ??= this.#open());
    const analysis = this.solver.analyze(request);
    // Any other table is solved in about a second, and is not worth its room.
    if (analysis.engines.includes('diagram')) this.#finish();
    else if (analysis.engines.includes('search')) this.#solveSoon();
    return analysis;
  }

  pause() {
    clearTimeout(this.#nextSlice);
  }

  async #open() {
    const table = await keptTable(this.#key);
    this.solver.offerTable(table);
    this.#isSolved = table !== undefined && this.solver.prepare({ time_limit: 0 }) === 'exact';
  }

  #solveSoon() {
    this.pause();
    this.#nextSlice = setTimeout(() => {
      const readiness = this.solver.prepare({ time_limit: SLICE_SECONDS });
      if (readiness === 'exact') this.#finish();
      if (readiness !== 'unfinished') return;
      // A kept table may have turned out to be damaged.
      this.#isSolved = false;
      this.#solveSoon();
    });
  }

  #finish() {
    if (this.#isSolved) return;
    this.#isSolved = true;
    void keepTable(this.#key, this.solver.tableBytes());
    postMessage('solved');
  }
}
