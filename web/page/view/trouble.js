// Signs of work, and refusals in the reader's language.

import { asRefusal, Refusal } from '../engine/refusal.js';
import { hasStalled } from '../engine/requests.js';
import { sentences, words } from '../words/words.js';
import { byId, setText } from './dom.js';

/** @import {Wording} from '../words/english.js' */

/** @param {Refusal} refusal */
function explain({ problem, message }) {
  /** The engine may know codes that the page does not. @type {Wording<string, string>} */
  const { causes, remedies, placed } = words().problems;
  const cause = causes[problem.code]?.(problem);
  if (!cause) return words().otherProblem(message.replace(/`([^`]*)`/g, '“$1”'));
  return sentences(placed(problem, cause), remedies[problem.remedy?.code]);
}

/** @type {FormTrouble[]} */
const formTroubles = [];

/** The number of forms that wait for the engine. */
let formsAtWork = 0;
let isExplorerBusy = true;

function drawBusy() {
  const isBusy = isExplorerBusy || formsAtWork > 0;
  byId('main').ariaBusy = String(isBusy);
  byId('progress').hidden = !isBusy;
}

/**
 * The message at the top of the screen, for trouble that belongs to no form.
 * @param {{engine: Refusal | null, link: Refusal | null, isBusy: boolean}} state
 */
export function drawTrouble({ engine, link, isBusy }) {
  const refusal = hasStalled() ? new Refusal({ code: 'stalled' }) : (link ?? engine);
  const isBadLink = link !== null && refusal === link && !link.isPassing;
  setText('problem-text', refusal ? sentences(isBadLink && words().badLink, explain(refusal)) : '');
  byId('problem').hidden = !refusal;
  byId('retry').hidden = isBadLink;
  byId('dismiss').hidden = !isBadLink;
  for (const trouble of formTroubles) trouble.draw();
  isExplorerBusy = isBusy;
  drawBusy();
}

/** The user has moved on to another game, so the forms' refusals no longer apply. */
export function forgetFormTroubles() {
  for (const trouble of formTroubles) trouble.clear();
}

/** A form's refusal, shown beside the form until the user edits it or the game changes. */
export class FormTrouble {
  /** @type {Refusal | null} */
  #refusal = null;
  /** Counts submissions, so that the answer to an older one is dropped. */
  #submissions = 0;
  #formId;
  #messageId;

  /** @param {string} formId @param {string} messageId */
  constructor(formId, messageId) {
    this.#formId = formId;
    this.#messageId = messageId;
    byId(formId).addEventListener('input', () => this.clear());
    formTroubles.push(this);
  }

  /** @param {() => Promise<void>} work */
  async attempt(work) {
    const ticket = ++this.#submissions;
    this.clear();
    formsAtWork += 1;
    drawBusy();
    const outcome = await work().catch(asRefusal);
    formsAtWork -= 1;
    drawBusy();
    if (ticket !== this.#submissions || !outcome) return;
    this.#refusal = outcome;
    this.draw();
    byId(this.#messageId).scrollIntoView({ block: 'nearest' });
  }

  clear() {
    this.#refusal = null;
    this.draw();
  }

  draw() {
    setText(this.#messageId, this.#refusal ? explain(this.#refusal) : '');
    byId(this.#messageId).hidden = !this.#refusal;
    // The style sheet marks the form by this, and shows any button that goes with the code.
    byId(this.#formId).dataset.refusal = this.#refusal?.problem.code ?? '';
  }
}
