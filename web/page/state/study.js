// Everything that is asked of the engine about one record, and its answers as they arrive.

import { hasGrade, isSettled, moreTelling } from '../engine/answers.js';
import { asRefusal } from '../engine/refusal.js';
import { getAnalysis, getGame, getMove } from '../engine/requests.js';
import { isGrid, parametersOf, queuesOf } from './record.js';

/** @import {Analysis, Game, GradedMove, Params} from '../engine/answers.js' */
/** @import {Refusal} from '../engine/refusal.js' */
/** @import {Level} from './link.js' */
/** @import {GameRecord} from './record.js' */

/** Values that come this soon are drawn with the board, so that nothing flickers. */
const PATIENCE_MS = 200;
/** Lets a player see their own move before the reply. */
const REPLY_MS = 450;
/** A short first search puts something on the screen soon. */
const FIRST_SEARCH_SECONDS = '0.15';
/** How many further searches, of a second each, are made before the user must ask for more. */
const SEARCH_ROUNDS = 10;

/** @param {number} ms @returns {Promise<void>} */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Study {
  /** Null until it has come. For a grid, it is that of the first order. @type {Game | null} */
  game = null;
  /** @type {Analysis | null} */
  analysis = null;
  /** The values without repetition and cap, where those differ. @type {Analysis | null} */
  timeless = null;
  /** @type {Refusal | null} */
  refusal = null;
  /** True until the board, the first values and the review are in. */
  isBusy = true;
  /** True while the engine is asked again for what it has left open. */
  isSearching = false;
  /** True while the computer's move is awaited. */
  isThinking = false;
  /** Whether the perfect player made the last move without a proof. */
  followsGuess = false;
  #controller = new AbortController();
  #onChange;

  /**
   * @param {GameRecord} record
   * @param {GradedMove[]} grades Those of the record's first moves that are known already.
   * @param {() => void} onChange
   */
  constructor(record, grades, onChange) {
    this.record = record;
    this.grades = grades;
    this.#onChange = onChange;
  }

  /** Drops the open requests, so that a late answer changes nothing. */
  abandon() {
    this.#controller.abort();
  }

  get isAbandoned() {
    return this.#controller.signal.aborted;
  }

  /** Whether a longer search might tell more. */
  get isOpen() {
    return this.analysis !== null && !(isSettled(this.analysis) && this.grades.every(hasGrade));
  }

  /**
   * Fetches the board, and starts on the values and the review.
   * @returns {Promise<{rest: Promise<unknown>}>} Resolves once the board is in; `rest` does with the others.
   */
  async begin() {
    const values = this.#attempt(() => this.#fetchValues({ time_limit: FIRST_SEARCH_SECONDS }));
    const patience = isGrid(this.record) ? values : Promise.race([values, pause(PATIENCE_MS)]);
    await this.#attempt(() => this.#fetchGame(patience));
    const review = () => this.#attempt(() => this.#fetchGrades({ time_limit: FIRST_SEARCH_SECONDS }));
    return { rest: values.then(review) };
  }

  /** Resolves to the computer's move and whether it is a guess, or to null if there is none to play. @param {Level} level */
  async chooseReply(level) {
    this.#update({ isThinking: true });
    const choice = this.#attempt(() => {
      return getMove({ ...parametersOf(this.record), level, vary: 'true' }, this.#controller.signal);
    });
    const [answer] = await Promise.all([choice, pause(REPLY_MS)]);
    if (!answer) this.#update({ isThinking: false });
    if (this.isAbandoned || !answer || answer.cell === null) return null;
    return { cell: answer.cell, isGuess: !answer.proven && answer.result === 'unknown' };
  }

  finish() {
    this.#update({ isBusy: false });
  }

  /** The engine keeps what it has proved, so each round goes on from the one before. */
  async searchOn() {
    if (this.isSearching || !this.isOpen) return;
    this.#update({ isSearching: true, refusal: null });
    await this.#attempt(async () => {
      for (let round = 0; round < SEARCH_ROUNDS && this.isOpen && !this.isAbandoned; round++) {
        if (this.analysis && !isSettled(this.analysis)) await this.#fetchValues({});
        await this.#fetchGrades({});
      }
    });
    this.#update({ isSearching: false });
  }

  /** Asks again for all that the search had answered, once the engine has a table. */
  async refresh() {
    if (!this.analysis) return;
    await this.#attempt(async () => {
      await this.#fetchValues({});
      await this.#fetchGrades({}, { again: true });
    });
  }

  /** @param {Promise<unknown>} patience */
  async #fetchGame(patience) {
    let parameters = parametersOf(this.record);
    if (isGrid(this.record)) {
      await patience;
      if (!this.analysis?.orders) return;
      parameters = { ...this.record.rules, ...queuesOf(this.analysis.orders[0], this.analysis.turn) };
    }
    const game = await getGame(parameters, this.#controller.signal);
    await patience;
    this.#update({ game });
  }

  /** @param {Params} effort */
  async #fetchValues(effort) {
    const { signal } = this.#controller;
    const parameters = { ...parametersOf(this.record), ...effort };
    const analysis = await getAnalysis(parameters, signal);
    const withoutLimits = { ...parameters, repetition: 'never', max_plies: 'none' };
    const timeless = analysis.history_changed ? await getAnalysis(withoutLimits, signal) : null;
    this.#update({ analysis, timeless });
  }

  /** @param {Params} effort */
  async #fetchGrades(effort, { again = false } = {}) {
    const plies = this.record.moves.length;
    if (!again && this.grades.length === plies && this.grades.every(hasGrade)) return;
    const parameters = { ...parametersOf(this.record, plies), ...effort, review: 'true' };
    const { review = [], engines } = await getAnalysis(parameters, this.#controller.signal);
    const isSearched = engines.includes('search');
    this.#update({
      grades: review.map((move, index) => moreTelling({ ...move, isSearched }, this.grades[index])),
    });
  }

  /**
   * Keeps a failure for the screen, and resolves to null in its place.
   * @template T @param {() => Promise<T>} work @returns {Promise<T | null>}
   */
  async #attempt(work) {
    try {
      return await work();
    } catch (error) {
      this.#update({ refusal: asRefusal(error) });
      return null;
    }
  }

  /** @param {Partial<Study>} change */
  #update(change) {
    if (this.isAbandoned) return;
    Object.assign(this, change);
    this.#onChange();
  }
}
