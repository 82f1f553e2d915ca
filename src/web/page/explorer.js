// The page's state, and the requests that keep it in step with the line.

import { ApiError, getAnalysis, getGame, getMove } from './api.js';
import { at, continued, emptyLine, lineOf, parametersOf, sideAfter, withoutRedo } from './line.js';

/** @import {Analysis, Game, Graded, Params, Side} from './api.js' */
/** @import {Line} from './line.js' */

/**
 * What is on the screen. Its parts always belong to the same position.
 * @typedef {object} View
 * @property {Line} line
 * @property {Game} game
 * @property {Analysis} [analysis] Missing while it loads, and if it was refused.
 * @property {Analysis} [timeless] The values without history, where they differ.
 */

/** Values that come this soon are drawn with the board, so that nothing flickers. */
const PATIENCE_MS = 200;
/** Lets a player see their own move before the reply. */
const REPLY_MS = 450;

/** @param {number} ms @returns {Promise<void>} */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Explorer {
  line = emptyLine({});
  /** @type {View | null} */
  view = null;
  /** Of the line's first moves, as far as known. @type {Graded[]} */
  grades = [];
  /** Null while exploring, when the user moves for both. @type {Side | null} */
  human = null;
  level = 'perfect';
  /** @type {ApiError | null} */
  problem = null;
  isBusy = true;
  /** Aborted by the next change, so that a late answer changes nothing. */
  #current = new AbortController();
  /** Counts changes and loads, so that a load knows when it has been overtaken. */
  #changes = 0;
  #drawn = Promise.resolve();
  #clicks = Promise.resolve();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** The computer moves only at the line's end, so that a game can be looked through. */
  get isComputersTurn() {
    if (!this.view || !this.human) return false;
    const { game, line } = this.view;
    return game.turn !== this.human && !game.ended_by && line.ply === line.moves.length;
  }

  /** Shows a line whose moves are known to be legal. @param {Line} line */
  show(line) {
    this.#changes += 1;
    this.#current.abort();
    const { signal } = (this.#current = new AbortController());
    const isSameStart = line.start === this.line.start && line.limits === this.line.limits;
    const fork = this.grades.findIndex(({ cell }, index) => !isSameStart || cell !== line.moves[index]);
    if (fork >= 0) this.grades = this.grades.slice(0, fork);
    this.line = line;
    this.problem = null;
    this.isBusy = true;
    this.#onChange();
    this.#drawn = new Promise((onDrawn) => {
      this.#fetch(line, signal, onDrawn).then(onDrawn);
    });
  }

  /**
   * Has the server read a game, and shows it. If it is refused, this throws and nothing changes.
   * @param {Params} position
   */
  async load(position, limits = this.line.limits, ply = Infinity) {
    const ticket = ++this.#changes;
    const game = await getGame({ ...position, ...limits });
    if (ticket === this.#changes) this.show(at(lineOf(game, limits), ply));
  }

  /** Plays a cell if it is legal. Quick clicks wait for the board that they follow. @param {number} cell */
  play(cell) {
    this.#clicks = this.#clicks.then(async () => {
      await this.#drawn;
      const isLegal = this.view?.line === this.line && this.view.game.legal.includes(cell);
      if (!isLegal || this.isComputersTurn) return;
      this.follow([cell], 1, this.human ? withoutRedo(this.line) : this.line);
    });
  }

  /** Enters `cells` as the next moves, and plays `plies` of them. @param {number[]} cells @param {number} plies */
  follow(cells, plies, line = this.view?.line ?? this.line) {
    this.show(at(continued(line, cells), line.ply + plies));
  }

  /** @param {number} ply */
  goTo(ply) {
    const line = at(this.line, ply);
    if (line.ply !== this.line.ply) this.show(line);
  }

  /** Undo or redo; against the computer, to the user's turn. @param {-1 | 1} direction */
  step(direction) {
    const ply = this.line.ply + direction;
    const skips = this.human && this.view && sideAfter(this.view.game.start.turn, ply) !== this.human;
    this.goTo(skips ? ply + direction : ply);
  }

  /** @param {Side | null} human */
  playAs(human) {
    this.human = human;
    this.show(human ? withoutRedo(this.line) : this.line);
  }

  /** Never rejects. @param {Line} line @param {AbortSignal} signal @param {() => void} onDrawn */
  async #fetch(line, signal, onDrawn) {
    /** @param {() => void} change */
    const apply = (change) => {
      if (signal.aborted) return;
      change();
      this.#onChange();
    };
    /** @param {unknown} error */
    const report = (error) => {
      apply(() => (this.problem = error instanceof ApiError ? error : new ApiError(500, String(error))));
      return undefined;
    };
    const values = valuesOf(line, signal).catch(report);
    const early = Promise.race([values, pause(PATIENCE_MS)]);
    const game = await getGame(parametersOf(line), signal).catch(report);
    if (game) {
      /** @type {View} */
      const view = { line, game, ...(await early) };
      apply(() => (this.view = view));
      onDrawn();
      await Promise.all([
        view.analysis ?? values.then((late) => apply(() => (this.view = { ...view, ...late }))),
        this.#review(line, signal).then((grades) => apply(() => (this.grades = grades)), report),
        this.#reply(line, signal).catch(report),
      ]);
    }
    apply(() => (this.isBusy = false));
  }

  /** @param {Line} line @param {AbortSignal} signal */
  async #review(line, signal) {
    if (this.grades.length === line.moves.length) return this.grades;
    const whole = { ...parametersOf(line, line.moves.length), review: 'true' };
    return (await getAnalysis(whole, signal)).review ?? [];
  }

  /** @param {Line} line @param {AbortSignal} signal */
  async #reply(line, signal) {
    if (!this.isComputersTurn) return;
    const choice = getMove({ ...parametersOf(line), level: this.level }, signal);
    const [{ cell }] = await Promise.all([choice, pause(REPLY_MS)]);
    if (cell !== null && !signal.aborted) this.follow([cell], 1, line);
  }
}

/** @param {Line} line @param {AbortSignal} signal */
async function valuesOf(line, signal) {
  const analysis = await getAnalysis(parametersOf(line), signal);
  if (!analysis.history_changed) return { analysis };
  const noLimits = { ...parametersOf(line), repetition: 'never', max_plies: 'none' };
  return { analysis, timeless: await getAnalysis(noLimits, signal) };
}
