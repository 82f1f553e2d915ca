// Keeps the browser's address and history in step with the explorer, in both directions.

import { asRefusal } from '../engine/refusal.js';
import { readLink, writeLink } from './link.js';
import { loadRecord } from './loading.js';
import { emptyRecord, isEmpty, isSame, rulesOf } from './record.js';

/** @import {Game} from '../engine/answers.js' */
/** @import {Refusal} from '../engine/refusal.js' */
/** @import {Explorer} from './explorer.js' */

export class Address {
  /** Why the address could not be opened. It then stays as it is, to be mended. @type {Refusal | null} */
  refusal = null;
  /** While an address is being opened, the old game must not write over it. */
  isOpening = false;
  /** Counts openings, so that only the last of several quick ones counts. */
  #openings = 0;
  #needsNewEntry = false;

  /** @param {Game} home The empty board under the engine's own rules. */
  constructor(home) {
    this.homeRules = rulesOf(home);
    this.firstCell = home.rows[0][0];
  }

  /** Shows the game in the address, or else the empty board and the reason. @param {Explorer} explorer */
  async open(explorer) {
    const ticket = ++this.#openings;
    const link = readLink(new URLSearchParams(location.search), this.firstCell);
    this.isOpening = true;
    let record = emptyRecord(this.homeRules);
    let refusal = null;
    try {
      // Who made each move is no part of a link, but it survives Back and a reload.
      record = { ...(await loadRecord(link)), computerPlies: history.state?.computerPlies ?? [] };
    } catch (error) {
      refusal = asRefusal(error);
      record = await loadRecord({ rules: link.rules, position: {} }).catch(() => record);
    }
    if (ticket !== this.#openings) return;
    this.isOpening = false;
    this.refusal = refusal;
    this.#needsNewEntry = false;
    explorer.erased = null;
    explorer.show(record, refusal ? { userSide: null, level: 'perfect' } : link.opponent);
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
    const state = { computerPlies: record.computerPlies };
    if (url !== location.href && this.#needsNewEntry) history.pushState(state, '', url);
    else if (url !== location.href) history.replaceState(state, '', url);
    this.#needsNewEntry = false;
  }
}
