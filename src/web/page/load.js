// The forms: a pasted game, a set-up position and the repetition rule. The server reads them all.

import { getAnalysis } from './api.js';
import { button, byId, element, field, fill, fillList, setText } from './dom.js';
import { parametersOf } from './line.js';
import { badge } from './panels.js';
import { preferences, words } from './preferences.js';
import { explain } from './verdict.js';

/** @import {Params} from './api.js' */
/** @import {Explorer, View} from './explorer.js' */

const MOST_ORDERS_SHOWN = 72;

/** Counts submissions, so that the answer to an older one is dropped. */
let latest = 0;

/** Runs a form's work, and shows a refusal under the forms. @param {(isLatest: () => boolean) => Promise<void>} work */
async function attempt(work, isPaste = false) {
  const ticket = ++latest;
  const isLatest = () => ticket === latest;
  setText('orders-note', '');
  fillList('orders', []);
  const problem = await work(isLatest).then(() => '', explain);
  if (!isLatest()) return;
  setText('load-problem', problem);
  byId('load-problem').hidden = !problem;
  byId('paste').ariaInvalid = String(isPaste && problem !== '');
}

/** A grid has no ages, so the user chooses among their orders. @param {Explorer} explorer @param {Params} position @param {() => boolean} isLatest */
async function setUp(explorer, position, isLatest) {
  if (!position.grid) return explorer.load(position);
  const { orders = [], turn } = await getAnalysis({ ...position, ...explorer.line.limits });
  if (!isLatest()) return;
  if (orders.length < 2) return explorer.load(position);
  const shown = orders.slice(0, MOST_ORDERS_SHOWN);
  setText('orders-note', words().orders(orders.length, shown.length));
  fillList('orders', shown.map((order) => {
    const [x, o] = [order.x.join(), order.o.join()];
    const choose = () => attempt(() => explorer.load({ x, o, turn }));
    return button(choose, element('b', 'x', `X ${x}`), element('b', 'o', `O ${o}`), preferences.showsValues && badge(order));
  }));
}

/** @param {Explorer} explorer @param {() => void} redraw */
export function connectForms(explorer, redraw) {
  const [pasteForm, setupForm] = ['paste-form', 'setup-form'].map((id) => /** @type {HTMLFormElement} */ (byId(id)));
  pasteForm.addEventListener('submit', (event) => {
    event.preventDefault();
    attempt(() => explorer.load({ moves: field('paste').value }), true);
  });
  byId('paste').addEventListener('keydown', (event) => {
    // While an input method composes text, Enter is its key.
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    pasteForm.requestSubmit();
  });
  setupForm.addEventListener('submit', (event) => {
    event.preventDefault();
    const entries = [...new FormData(setupForm)].map(([name, value]) => [name, String(value).trim()]);
    attempt((isLatest) => setUp(explorer, Object.fromEntries(entries.filter(([, value]) => value)), isLatest));
  });
  byId('repetition').addEventListener('change', () => {
    const { line } = explorer;
    const limits = { ...line.limits, repetition: field('repetition').value };
    attempt(() => explorer.load(parametersOf(line, line.moves.length), limits, line.ply)).then(redraw);
  });
}

/** @param {View} view */
export function drawForms({ game }) {
  const choices = new Set(['2', '3', String(game.repetition), 'never']);
  fill(byId('repetition'), [...choices].map((nth) => new Option(words().occurrence(nth), nth)));
  field('repetition').value = String(game.repetition);
}
