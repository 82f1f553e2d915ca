// The page's state: the game on the screen, the opponent, and everything that a user can do to them.

import { loadRecord } from './loading.js';
import { at, continued, emptyRecord, isEmpty, isGrid, sharedPlies, turnAt, withoutRedo } from './record.js';
import { Study } from './study.js';

/** @import {Game, Side} from '../engine/answers.js' */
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
  /** The game that the last change erased, until the next change. @type {{record: GameRecord, opponent: Opponent} | null} */
  erased = null;
  /** Counts changes and loads, so that a load knows when it has been overtaken. */
  #changes = 0;
  #boardDrawn = Promise.resolve();
  #clicks = Promise.resolve();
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
    this.#changes += 1;
    this.opponent = opponent;
    this.study.abandon();
    this.study = new Study(record, grades, this.#listener.onChange);
    this.#listener.onChange();
    this.#boardDrawn = new Promise((onBoardDrawn) => this.#pursue(this.study, onBoardDrawn));
  }

  /** Shows a record in place of the current one, which can be brought back. @param {GameRecord} record */
  change(record, opponent = this.opponent) {
    const erasesMoves = sharedPlies(this.record, record) < this.record.moves.length;
    const before = { record: this.record, opponent: this.opponent };
    this.erased = erasesMoves && !isEmpty(this.record) ? before : null;
    this.#listener.onTurningPoint();
    this.show(record, opponent);
  }

  /** Shows the game of a link or a form. If it is refused, this rejects and nothing changes. @param {Link} link */
  async load(link) {
    const ticket = ++this.#changes;
    const record = await loadRecord(link);
    if (ticket === this.#changes) this.change(record, link.opponent);
  }

  newGame() {
    const record = emptyRecord(this.record.rules);
    // Pressed twice, the button must not lose the way back.
    if (isEmpty(this.record)) this.show(record);
    else this.change(record);
  }

  restore() {
    if (this.erased) this.change(this.erased.record, this.erased.opponent);
  }

  /** Whether the user may play this cell now. @param {number} cell */
  canPlay(cell) {
    const isLegal = this.study.game?.legal.includes(cell) ?? false;
    return isLegal && !this.isComputersTurn && !isGrid(this.record);
  }

  /** Plays a cell if it is legal. Quick clicks wait for the board that they follow. @param {number} cell */
  play(cell) {
    this.#clicks = this.#clicks.then(async () => {
      await this.#boardDrawn;
      if (this.canPlay(cell)) this.follow([cell], 1);
    });
  }

  /**
   * Plays the first `plies` of `cells`. While exploring, the rest are kept for redo; against the
   * computer nothing is, since the next move is the computer's own.
   * @param {number[]} cells @param {number} plies
   */
  follow(cells, plies) {
    const record = at(continued(this.record, cells), this.record.ply + plies);
    this.change(this.opponent.userSide ? withoutRedo(record) : record);
  }

  /** @param {number} ply */
  goTo(ply) {
    const record = at(this.record, ply);
    if (record.ply !== this.record.ply) this.show(record);
  }

  /** Undo or redo. Against the computer, it goes on to the user's turn. @param {-1 | 1} direction */
  step(direction) {
    const next = this.record.ply + direction;
    this.goTo(Math.max(this.earliestPly, this.#isComputers(next) ? next + direction : next));
  }

  /** The moves ahead stay, unless the computer is to move and so replaces them. @param {Side | null} userSide */
  playAs(userSide) {
    const isComputerNext = userSide !== null && turnAt(this.record, this.record.ply) !== userSide;
    const opponent = { ...this.opponent, userSide };
    const hasRedo = this.record.ply < this.record.moves.length;
    if (isComputerNext && hasRedo) this.change(withoutRedo(this.record), opponent);
    else this.show(this.record, opponent);
  }

  /** Whether the move after `ply` moves is the computer's. @param {number} ply */
  #isComputers(ply) {
    const { userSide } = this.opponent;
    return userSide !== null && !isGrid(this.record) && turnAt(this.record, ply) !== userSide;
  }

  /** Takes a study from its first request to its last. @param {Study} study @param {() => void} onBoardDrawn */
  async #pursue(study, onBoardDrawn) {
    const { rest } = await study.begin();
    onBoardDrawn();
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
