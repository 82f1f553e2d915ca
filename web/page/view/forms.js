// The paste box and the form that sets up a position.

import { asRefusal, Refusal } from '../engine/refusal.js';
import { notesOn } from '../state/loading.js';
import { readingsOf } from '../state/pasted.js';
import { byId, field } from './dom.js';
import { FormTrouble } from './trouble.js';

/** @import {Address} from '../state/address.js' */
/** @import {Explorer} from '../state/explorer.js' */
/** @import {Link} from '../state/link.js' */

/** @param {string} id */
const form = (id) => /** @type {HTMLFormElement} */ (byId(id));

/** @param {Refusal} refusal */
const needsTurn = (refusal) => refusal.problem.code === 'turn-unknown';

/**
 * A grid cannot say who is to move. Where the counts do not either, this moves it to the form that can.
 * @param {Refusal} refusal @param {string | null | undefined} grid
 */
export function askAboutGrid(refusal, grid) {
  if (!grid || !needsTurn(refusal)) return;
  /** @type {HTMLDetailsElement} */ (byId('setup')).open = true;
  form('setup-form').reset();
  field('setup-grid').value = grid.replace(/^\n+|\n+$/g, '').replaceAll('\n', '/');
  byId('setup-turn').focus();
}

/** Loads and returns the first reading that is a legal game, or rejects with the likeliest's fault. @param {Explorer} explorer @param {Link[]} readings */
async function loadFirstLegal(explorer, readings) {
  /** @type {Refusal[]} */
  const refusals = [];
  for (const reading of readings) {
    try {
      await explorer.load(reading);
      return reading;
    } catch (error) {
      const refusal = asRefusal(error);
      askAboutGrid(refusal, reading.position.grid);
      if (refusal.isPassing || needsTurn(refusal)) throw refusal;
      refusals.push(refusal);
    }
  }
  throw refusals[0];
}

/** On a phone the board is far above the forms. */
export const revealBoard = () => byId('verdict').scrollIntoView({ block: 'nearest' });

/** @param {Explorer} explorer @param {Address} address */
function connectPasteBox(explorer, address) {
  const trouble = new FormTrouble('paste-form', 'load-problem');
  // The set-up form is where a pasted grid's missing turn is mended.
  byId('setup-form').addEventListener('input', () => trouble.clear());
  form('paste-form').addEventListener('submit', (event) => {
    event.preventDefault();
    const text = field('paste').value;
    trouble.attempt(async () => {
      if (text.trim() === '') throw new Refusal({ code: 'nothing-given' });
      const reading = await loadFirstLegal(
        explorer,
        readingsOf(text, explorer.record.rules, address.firstCell),
      );
      revealBoard();
      return notesOn(reading);
    });
  });
  byId('paste').addEventListener('keydown', (event) => {
    // While an input method composes text, Enter is its key.
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form('paste-form').requestSubmit();
  });
}

/** @param {Explorer} explorer */
function connectSetup(explorer) {
  const trouble = new FormTrouble('setup-form', 'setup-problem');
  form('setup-form').addEventListener('submit', (event) => {
    event.preventDefault();
    const entries = [...new FormData(form('setup-form'))].map(([name, value]) => [name, String(value)]);
    // What is filled in stays untrimmed, since a space in a grid may be an empty cell.
    const filled = entries.filter(([, value]) => value.trim() !== '');
    trouble.attempt(async () => {
      if (filled.length === 0) throw new Refusal({ code: 'nothing-given' });
      await explorer.load({ rules: explorer.record.rules, position: Object.fromEntries(filled) });
      revealBoard();
    });
  });
}

/** @param {Explorer} explorer @param {Address} address */
export function connectForms(explorer, address) {
  connectPasteBox(explorer, address);
  connectSetup(explorer);
}
