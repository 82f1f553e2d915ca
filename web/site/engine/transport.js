// Carries a request to the engine in a Web Worker. In the static site, it replaces the file of this
// name in `page/engine/`.

import { Refusal } from './refusal.js';

/** @import {Params} from './answers.js' */
/** @import {Problem} from './refusal.js' */

/** @typedef {'game' | 'analyze' | 'move'} Route */
/** @typedef {{route: Route, parameters: Params}} Question */
/** @typedef {{answer: unknown} | {problem: Problem, message?: string}} Reply */
/** @typedef {{question: Question, signal?: AbortSignal, settle: (reply: Reply) => void}} Job */

/** @type {Reply} */
const ABANDONED = { problem: { code: 'abandoned' } };

/**
 * One worker, and the jobs that wait for it. They wait here, where an abandoned one can be dropped.
 * A running job is left to finish, since ending the worker would lose all that it has solved,
 * unless the user has given up waiting for the worker.
 */
class Queue {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Job[]} */
  #waiting = [];
  /** @type {Job | null} */
  #running = null;

  /** @param {Job} job */
  add(job) {
    this.#waiting.push(job);
    job.signal?.addEventListener('abort', () => {
      if (job === this.#running && job.signal?.reason === 'resent') this.#endWorker();
    });
    this.#runNext();
  }

  #runNext() {
    if (this.#running) return;
    const job = this.#waiting.shift();
    if (!job) return;
    this.#running = job;
    if (job.signal?.aborted) return this.#finish(ABANDONED);
    this.#worker ??= this.#startWorker();
    this.#worker.postMessage(job.question);
  }

  #startWorker() {
    const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }) =>
      data === 'solved' ? dispatchEvent(new Event('solved')) : this.#finish(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.#endWorker();
    };
    return worker;
  }

  /** The next job starts a new one. */
  #endWorker() {
    this.#worker?.terminate();
    this.#worker = null;
    this.#finish({ problem: { code: 'engine-stopped' } });
  }

  /** @param {Reply} reply */
  #finish(reply) {
    this.#running?.settle(reply);
    this.#running = null;
    this.#runNext();
  }
}

// Boards have a worker of their own, so that a click shows at once while the other is searching.
const boards = new Queue();
const values = new Queue();

/**
 * Resolves to the route's answer, or rejects with a `Refusal`.
 * @param {Route} route
 * @param {Params} parameters
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function send(route, parameters, signal) {
  const queue = route === 'game' ? boards : values;
  /** @type {Reply} */
  const reply = await new Promise((settle) => queue.add({ question: { route, parameters }, signal, settle }));
  if ('problem' in reply) throw new Refusal(reply.problem, reply.message);
  return reply.answer;
}
