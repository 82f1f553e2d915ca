// Converts between JavaScript's values and the JSON text that the engine takes and gives.
// `index.d.ts` documents everything that is exported.

/** @import * as Api from './index.js' */

import PACKED_MODULE from './engine-bytes.js';
import { __wbg_reset_state as resetModule, Engine, initSync, start } from './engine.js';
import { unpack } from './unpack.js';

/** @type {Promise<void> | undefined} */
let loading;

/** All solvers share the module and its memory. This counts how often it has been started. */
let starts = 0;

/**
 * @param {Api.Settings} [settings]
 * @returns {Promise<Api.Solver>}
 */
export async function createSolver(settings = {}) {
  await (loading ??= load());
  if (Object(settings) !== settings || Array.isArray(settings)) {
    throw new TypeError("createSolver takes an object, such as { board: '3x3' }");
  }
  const { table, ...rest } = settings;
  return new Solver(toJson(rest), tableBytes(table)?.slice());
}

export class SolverError extends Error {
  /** @param {Pick<Api.SolverError, 'message' | 'category' | 'problem'>} failure */
  constructor({ message, category, problem }) {
    super(message);
    this.name = 'SolverError';
    this.category = category;
    this.problem = problem;
  }
}

/** @implements {Api.Solver} */
class Solver {
  /** Makes the engine, and makes it again after a restart. @type {(() => Engine) | undefined} */
  #makeEngine;
  /** The engine, and the start of the module in which it lives. @type {{engine: Engine, start: number} | undefined} */
  #made;

  /** @param {string} settings @param {Uint8Array | undefined} table */
  constructor(settings, table) {
    this.#makeEngine = () => new Engine(settings, table);
    this.#use(() => {});
  }

  /** @param {Api.AnalyzeRequest} [request] */
  analyze(request) {
    return this.#ask('analyze', request);
  }

  /** @param {Api.ChooseRequest<Api.AnyLevel>} [request] */
  choose(request) {
    return this.chooseWithValue(request).cell;
  }

  /** @param {Api.ChooseRequest<Api.AnyLevel>} [request] */
  chooseWithValue(request) {
    return this.#ask('choose', request);
  }

  /** @param {Api.GameRequest} [request] */
  describe(request) {
    return this.#ask('describe', request);
  }

  /** @param {Api.TimeLimit} [request] */
  prepare(request) {
    return this.#ask('prepare', request);
  }

  tableBytes() {
    return this.#use((engine) => engine.table_bytes()) ?? null;
  }

  /** @param {Uint8Array | ArrayBuffer | null | undefined} table */
  offerTable(table) {
    const bytes = tableBytes(table);
    if (bytes) this.#use((engine) => engine.offer_table(bytes));
  }

  free() {
    if (this.#made?.start === starts) this.#made.engine.free();
    this.#made = this.#makeEngine = undefined;
  }

  /** @template T @param {(engine: Engine) => T} work */
  #use(work) {
    if (!this.#makeEngine) throw new Error('this solver has been freed');
    try {
      if (this.#made?.start !== starts) this.#made = { engine: this.#makeEngine(), start: starts };
      return work(this.#made.engine);
    } catch (thrown) {
      // The engine throws its problems as JSON text. Anything else has cut it off in mid-work.
      throw typeof thrown === 'string' ? new SolverError(JSON.parse(thrown)) : afterRestart(thrown);
    }
  }

  /**
   * @param {'analyze' | 'choose' | 'describe' | 'prepare'} job
   * @param {object} request
   */
  #ask(job, request = {}) {
    const json = toJson(request);
    return JSON.parse(this.#use((engine) => engine[job](json)));
  }
}

async function load() {
  // The glue's own loader would make Node.js load its whole HTTP client first.
  initSync({ module: await WebAssembly.compile(await unpack(PACKED_MODULE)) });
  startModule();
}

function startModule() {
  starts += 1;
  start(Math.random() * 2 ** 32);
}

/** Gives the module a new, empty memory, and returns the error to throw. @param {unknown} thrown */
function afterRestart(thrown) {
  resetModule();
  startModule();
  if (!(thrown instanceof WebAssembly.RuntimeError && /unreachable/i.test(thrown.message))) return thrown;
  const message =
    'the memory that all solvers share ran out, so each has forgotten what it had worked out; ' +
    'give them a lower `memory`, or `free` those that are done';
  return new SolverError({ message, category: 'failure', problem: { code: 'out-of-memory' } });
}

/** @param {unknown} table */
function tableBytes(table) {
  if (table === undefined || table === null) return undefined;
  if (table instanceof ArrayBuffer) return new Uint8Array(table);
  if (ArrayBuffer.isView(table)) {
    return new Uint8Array(table.buffer, table.byteOffset, table.byteLength);
  }
  throw new TypeError('`table` takes the bytes of a table file, as a Uint8Array or an ArrayBuffer');
}

/**
 * JSON has no big integers and no typed arrays, and would turn a number that is not finite into null.
 * @param {object} request
 */
function toJson(request) {
  return JSON.stringify(request, (_, value) => {
    if (value === Infinity) return 'none';
    if (typeof value === 'bigint' || Number.isNaN(value) || value === -Infinity) return `${value}`;
    return ArrayBuffer.isView(value) ? Object.values(value) : value;
  });
}
