// The paste box and the form that sets up a position.

import { asRefusal, Refusal } from '../engine/refusal.js';
import { ownQueryIn, readLink } from '../state/link.js';
import { byId, field } from './dom.js';
import { FormTrouble } from './trouble.js';

/** @import {Address} from '../state/address.js' */
/** @import {Explorer} from '../state/explorer.js' */

/** @param {string} id */
const form = (id) => /** @type {HTMLFormElement} */ (byId(id));

/**
 * A grid cannot say who is to move. Where the counts do not either, this moves it to the form that can.
 * @param {Refusal} refusal @param {string | null | undefined} grid
 */
export function askAboutGrid(refusal, grid) {
  if (!grid || refusal.problem.code !== 'turn-unknown') return;
  /** @type {HTMLDetailsElement} */ (byId('setup')).open = true;
  form('setup-form').reset();
  field('setup-grid').value = grid.replace(/^\n+|\n+$/g, '').replace(/\n+/g, '/');
  byId('setup-turn').focus();
}

/** Only the page knows its links. What any other text is, the engine decides. @param {Explorer} explorer @param {Address} address @param {string} text */
async function loadPasted(explorer, address, text) {
  const query = ownQueryIn(text);
  try {
    if (query) await explorer.load(readLink(query, address.firstCell), [{ code: 'read-as-link' }]);
    else await explorer.load({ rules: explorer.record.rules, position: { text } });
  } catch (error) {
    const refusal = asRefusal(error);
    // A text with flags does not fit the form, but can take one more.
    if (!/--[xog]\w*[ =]/.test(text)) askAboutGrid(refusal, query ? query.get('grid') : text);
    else if (refusal.problem.code === 'turn-unknown') refusal.problem.remedy = { code: 'add-turn-flag' };
    throw refusal;
  }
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
      await loadPasted(explorer, address, text);
      revealBoard();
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
