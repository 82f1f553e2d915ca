// The page's state: the game on the screen, the opponent, and everything that a user can do to them.

import { Inputs } from './inputs.js';
import { loadRecord } from './loading.js';
import { at, continued, emptyRecord, erases, isGrid, sharedPlies, turnAt, withoutRedo } from './record.js';
import { Study } from './study.js';

/** @import {Game, Note, Params, Side} from '../engine/answers.js' */
/** @import {Link, Opponent} from './link.js' */
/** @import {GameRecord} from './record.js' */

/** A study whose board has come, so that it can be drawn. @typedef {Study & {game: Game}} View */

/**
 * @typedef {object} Listener
 * @property {() => void} onChange Something on the screen is out of date.
 * @property {() => void} onTurningPoint The game is about to change, and Back should return to it.
 */

export class Explorer {
  /** @type {Opponent} */
  opponent = { userSide: null, level: 'perfect' };
  /** The game that was erased last, until the user's next move. @type {{record: GameRecord, opponent: Opponent} | null} */
  erased = null;
  /** How the game's text was read, until the game changes. @type {Note[]} */
  notes = [];
  /** Whether the user has asked for this game's review, though values are hidden. */
  wantsReview = false;
  /** Counts the games that were asked for, so that a load knows when it has been overtaken. */
  #loads = 0;
  #inputs = new Inputs();
  #listener;

  /** @param {GameRecord} record @param {Listener} listener */
  constructor(record, listener) {
    this.#listener = listener;
    this.study = new Study(record, [], listener.onChange);
  }

  get record() {
    return this.study.record;
  }

  /** Null until the board of the current record has come. */
  get view() {
    return this.study.game ? /** @type {View} */ (this.study) : null;
  }

  get isComputersTurn() {
    const game = this.study.game;
    return game !== null && !game.ended_by && this.#isComputers(this.record.ply);
  }

  /** The computer moves only at the record's end, so that a game can be looked through. */
  get isComputerWaiting() {
    return this.isComputersTurn && this.record.ply < this.record.moves.length;
  }

  /** Undo stops at the user's first turn, since the computer would only move again. */
  get earliestPly() {
    return this.#isComputers(0) ? Math.min(1, this.record.moves.length) : 0;
  }

  /** Shows a record whose moves are legal, as a step that Back passes over. @param {GameRecord} record */
  show(record, opponent = this.opponent) {
    const shared = sharedPlies(this.record, record);
    // A later move may turn out to be the one that decided the game.
    const hasNewMoves = shared < record.moves.length;
    const known = this.study.grades.slice(0, Math.max(0, shared));
    const grades = known.map((move) => ({ ...move, decisive: move.decisive && !hasNewMoves }));
    this.wantsReview &&= !hasNewMoves && shared === this.record.moves.length;
    this.opponent = opponent;
    this.study.abandon();
    this.study = new Study(record, grades, () => {
      this.#listener.onChange();
      this.#inputs.takeReady();
    });
    this.#listener.onChange();
    void this.#pursue(this.study);
  }

  /** Keys and clicks wait for the game that is on its way. Returns that game's number. */
  expectGame() {
    this.#inputs.hold();
    return ++this.#loads;
  }

  /** Shows the expected game of the browser's address. @param {GameRecord} record @param {Opponent} opponent @param {Note[]} notes */
  open(record, opponent, notes) {
    this.erased = null;
    this.notes = notes;
    this.show(record, opponent);
    this.#inputs.release();
  }

  /**
   * Shows the game of a link or a form. If it is refused, this rejects and nothing changes.
   * @param {Link} link @param {Note[]} ownNotes What the page has to say before the engine's notes.
   */
  async load(link, ownNotes = []) {
    const ticket = this.expectGame();
    try {
      const { record, notes } = await loadRecord(link);
      if (ticket === this.#loads) this.#change(record, link.opponent, [...ownNotes, ...notes]);
    } finally {
      if (ticket === this.#loads) this.#inputs.release();
    }
  }

  newGame() {
    this.#replace(emptyRecord(this.record.rules));
  }

  restore() {
    const { erased } = this;
    this.erased = null;
    if (erased) this.#replace(erased.record, erased.opponent);
  }

  /** Gives ages to the marks of a grid. @param {Params} start */
  chooseOrder(start) {
    this.#inputs.add(() => {
      this.#listener.onTurningPoint();
      this.show({ ...this.record, start });
    });
  }

  /** Whether the user may play this cell now. @param {number} cell */
  canPlay(cell) {
    const isLegal = this.study.game?.legal.includes(cell) ?? false;
    return isLegal && !this.isComputersTurn && !isGrid(this.record);
  }

  /** Plays a cell if it is legal. Quick clicks wait for the board that they follow. @param {number} cell */
  play(cell) {
    this.#inputs.add(
      () => this.#playIfLegal(cell),
      () => this.study.game !== null || !this.study.isBusy,
    );
  }

  playBest() {
    this.#inputs.add(
      () => this.#playIfLegal(this.study.analysis?.recommended),
      () => Boolean(this.view?.analysis) || this.isComputersTurn || !this.study.isBusy,
    );
  }

  /**
   * Plays the first `plies` of `cells`. While exploring, the rest are kept for redo; against the
   * computer nothing is, since the next move is the computer's own.
   * @param {number[]} cells @param {number} plies
   */
  follow(cells, plies) {
    const { study } = this;
    this.#inputs.add(() => study === this.study && this.#follow(cells, plies));
  }

  /** @param {number[]} cells @param {number} plies */
  #follow(cells, plies) {
    const from = this.record.ply;
    const record = at(continued(this.record, cells), from + plies);
    // The user may have made again a move that was the computer's.
    const computerPlies = record.computerPlies.filter((ply) => ply <= from || ply > record.ply);
    const own = { ...record, computerPlies };
    this.erased = null;
    this.#change(this.opponent.userSide ? withoutRedo(own) : own);
  }

  /** @param {number} ply */
  goTo(ply) {
    this.#inputs.add(() => this.#moveCursor(ply));
  }

  /** Undo or redo. @param {number} direction */
  step(direction) {
    this.#inputs.add(() => this.#moveCursor(this.plyAfterStep(direction)));
  }

  /** Against the computer, a step goes on to the user's turn. @param {number} direction Either -1 or 1. */
  plyAfterStep(direction) {
    const next = this.record.ply + direction;
    return Math.max(this.earliestPly, this.#isComputers(next) ? next + direction : next);
  }

  /** The moves ahead stay, unless the computer is to move and so replaces them. @param {Side | null} userSide */
  playAs(userSide) {
    this.#inputs.add(() => {
      const isComputerNext = userSide !== null && turnAt(this.record, this.record.ply) !== userSide;
      const opponent = { ...this.opponent, userSide };
      const hasRedo = this.record.ply < this.record.moves.length;
      if (isComputerNext && hasRedo) this.#change(withoutRedo(this.record), opponent);
      else this.show(this.record, opponent);
    });
  }

  /** Shows a record in place of the current one, which can be brought back. @param {GameRecord} record @param {Note[]} notes */
  #change(record, opponent = this.opponent, notes = []) {
    if (erases(record, this.record)) this.erased = { record: this.record, opponent: this.opponent };
    this.notes = notes;
    this.#listener.onTurningPoint();
    this.show(record, opponent);
  }

  /** Changes to another game, for which no waiting key was meant. @param {GameRecord} record */
  #replace(record, opponent = this.opponent) {
    this.expectGame();
    this.#change(record, opponent);
    this.#inputs.release();
  }

  /** @param {number | null | undefined} cell */
  #playIfLegal(cell) {
    if (typeof cell === 'number' && this.canPlay(cell)) this.#follow([cell], 1);
  }

  /** @param {number} ply */
  #moveCursor(ply) {
    const record = at(this.record, ply);
    if (record.ply !== this.record.ply) this.show(record);
  }

  /** Whether the move after `ply` moves is the computer's. @param {number} ply */
  #isComputers(ply) {
    const { userSide } = this.opponent;
    return userSide !== null && !isGrid(this.record) && turnAt(this.record, ply) !== userSide;
  }

  /** Takes a study from its first request to its last. @param {Study} study */
  async #pursue(study) {
    const { rest } = await study.begin();
    if (study.isAbandoned) return;
    if (this.isComputersTurn && !this.isComputerWaiting) {
      const { level } = this.opponent;
      const reply = await study.chooseReply(level);
      if (reply) return this.#playForComputer(reply.cell, level === 'perfect' && reply.isGuess);
    }
    await rest;
    study.finish();
    if (!study.refusal) await study.searchOn();
  }

  /** @param {number} cell @param {boolean} isGuess */
  #playForComputer(cell, isGuess) {
    const ply = this.record.ply + 1;
    const computerPlies = [...this.record.computerPlies, ply];
    this.show({ ...continued(this.record, [cell]), ply, computerPlies });
    this.study.followsGuess = isGuess;
  }
}
