// Converts between JavaScript's values and the JSON text that the engine takes and gives.
// `index.d.ts` documents everything that is exported.

/** @import * as Api from './index.js' */

import PACKED_MODULE from './engine-bytes.js';
import { Engine, initSync, seed } from './engine.js';
import { unpack } from './unpack.js';

/** @type {Promise<void> | undefined} */
let loading;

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
  const bytes = tableBytes(table);
  return new Solver(withSolverErrors(() => new Engine(toJson(rest), bytes)));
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
  /** @type {Engine | undefined} */
  #engine;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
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
    return withSolverErrors(() => this.#usableEngine.table_bytes()) ?? null;
  }

  /** @param {Uint8Array | ArrayBuffer | null | undefined} table */
  offerTable(table) {
    const bytes = tableBytes(table);
    if (bytes) this.#usableEngine.offer_table(bytes);
  }

  free() {
    this.#engine?.free();
    this.#engine = undefined;
  }

  get #usableEngine() {
    if (!this.#engine) throw new Error('this solver has been freed');
    return this.#engine;
  }

  /**
   * @param {'analyze' | 'choose' | 'describe' | 'prepare'} job
   * @param {object} request
   */
  #ask(job, request = {}) {
    return JSON.parse(withSolverErrors(() => this.#usableEngine[job](toJson(request))));
  }
}

async function load() {
  // The glue's own loader would make Node.js load its whole HTTP client first.
  initSync({ module: await WebAssembly.compile(await unpack(PACKED_MODULE)) });
  seed(Math.random() * 2 ** 32);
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

/**
 * The engine throws its problems as JSON text.
 * @template T
 * @param {() => T} work
 */
function withSolverErrors(work) {
  try {
    return work();
  } catch (thrown) {
    throw typeof thrown === 'string' ? new SolverError(JSON.parse(thrown)) : thrown;
  }
}
