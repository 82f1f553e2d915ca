// Keeps the browser's address and history in step with the explorer, in both directions.

import { asRefusal } from '../engine/refusal.js';
import { readLink, writeLink } from './link.js';
import { loadRecord } from './loading.js';
import { at, contains, emptyRecord, isEmpty, isSame, rulesOf } from './record.js';

/** @import {Game} from '../engine/answers.js' */
/** @import {Refusal} from '../engine/refusal.js' */
/** @import {Explorer} from './explorer.js' */
/** @import {Loaded} from './loading.js' */
/** @import {GameRecord} from './record.js' */

/** The place of the browser's present entry among those of this page, from 0. @returns {number} */
const presentEntry = () => history.state?.entry ?? 0;

export class Address {
  /** Why the address could not be opened. It then stays as it is, to be mended. @type {Refusal | null} */
  refusal = null;
  /** While an address is being opened, the old game must not write over it. */
  isOpening = false;
  /** Counts openings, so that only the last of several quick ones counts. */
  #openings = 0;
  #needsNewEntry = false;
  /** The entry that was opened or written last, which tells Back from Forward. */
  #entry = presentEntry();

  /** @param {Game} home The empty board under the engine's own rules. */
  constructor(home) {
    this.homeRules = rulesOf(home);
    this.firstCell = home.rows[0][0];
  }

  /** Shows the game in the address, or else the empty board and the reason. @param {Explorer} explorer */
  async open(explorer) {
    const ticket = ++this.#openings;
    const link = readLink(new URLSearchParams(location.search), this.firstCell);
    const direction = Math.sign(presentEntry() - this.#entry);
    this.#entry = presentEntry();
    this.isOpening = true;
    explorer.expectGame();
    /** @type {Loaded} */
    let loaded = { record: emptyRecord(this.homeRules), notes: [] };
    let refusal = null;
    try {
      // Who made each move is no part of a link, but it survives Back and a reload.
      loaded = await loadRecord({ ...link, computerPlies: history.state?.computerPlies });
    } catch (error) {
      refusal = asRefusal(error);
      loaded = await loadRecord({ rules: link.rules, position: {} }).catch(() => loaded);
    }
    if (ticket !== this.#openings) return;
    if (!refusal && wouldTurnRound(explorer.record, loaded.record, direction)) {
      loaded.record = at(explorer.record, explorer.plyAfterStep(direction));
      const isAtStart = direction < 0 && loaded.record.ply >= explorer.record.ply;
      if (isAtStart && this.#entry > 0) return history.back();
    }
    this.isOpening = false;
    this.refusal = refusal;
    this.#needsNewEntry = false;
    const opponent = (!refusal && link.opponent) || { userSide: null, level: 'perfect' };
    explorer.open(loaded.record, opponent, loaded.notes);
  }

  /** Makes the next address a new entry in the history, so that Back returns to the present one. */
  markTurningPoint() {
    this.#openings += 1;
    this.isOpening = false;
    this.refusal = null;
    this.#needsNewEntry = true;
  }

  /** The whole link to the game on the screen. @param {Explorer} explorer */
  linkTo({ record, opponent }) {
    return new URL(writeLink(record, opponent, this.firstCell), location.href).href;
  }

  /** @param {Explorer} explorer */
  write(explorer) {
    const { record, opponent } = explorer;
    if (opponent.userSide) this.refusal = null;
    if (this.isOpening || this.refusal) return;
    // The front page keeps its bare address, so that a bookmark follows the server's rules.
    const isFrontPage =
      isEmpty(record) && !record.start.first && !opponent.userSide && isSame(record.rules, this.homeRules);
    const url = isFrontPage ? new URL(location.pathname, location.href).href : this.linkTo(explorer);
    const isNewEntry = url !== location.href && this.#needsNewEntry;
    if (isNewEntry) this.#entry += 1;
    const state = { entry: this.#entry, computerPlies: record.computerPlies };
    if (isNewEntry) history.pushState(state, '', url);
    else if (url !== location.href || !isSame(state, history.state)) history.replaceState(state, '', url);
    this.#needsNewEntry = false;
  }
}

/**
 * Undo and redo make no entries. So after them, Back may reach a later place in the same game, and
 * Forward an earlier one. Each then takes one step instead.
 * @param {GameRecord} shown @param {GameRecord} entry @param {number} direction
 */
function wouldTurnRound(shown, entry, direction) {
  const isSameGame = contains(shown, entry) && (direction < 0 || contains(entry, shown));
  return direction !== 0 && isSameGame && (entry.ply - shown.ply) * direction <= 0;
}
