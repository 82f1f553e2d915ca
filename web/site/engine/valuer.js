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
  #isKept = false;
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
    if (analysis.engines.includes('diagram')) this.#keep();
    else if (analysis.engines.includes('search')) this.#solveSoon();
    return analysis;
  }

  pause() {
    clearTimeout(this.#nextSlice);
  }

  async #open() {
    const table = await keptTable(this.#key);
    this.solver.offerTable(table);
    this.#isKept = Boolean(table);
  }

  #solveSoon() {
    this.pause();
    this.#nextSlice = setTimeout(() => {
      const readiness = this.solver.prepare({ time_limit: SLICE_SECONDS });
      if (readiness === 'unfinished') {
        this.#isKept = false;
        this.#solveSoon();
      } else if (readiness === 'exact' && !this.#isKept) {
        this.#keep();
        postMessage('solved');
      }
    });
  }

  #keep() {
    if (!this.#isKept) void keepTable(this.#key, this.solver.tableBytes());
    this.#isKept = true;
  }
}
