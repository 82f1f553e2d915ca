// The rules: what they are, in words, and the form that changes them.

import { Refusal } from '../engine/refusal.js';
import { getGame } from '../engine/requests.js';
import { preferences } from '../state/preferences.js';
import { positionOf } from '../state/record.js';
import { words } from '../words/words.js';
import { byId, field, fill, onClick, setText } from './dom.js';
import { revealBoard } from './forms.js';
import { FormTrouble } from './trouble.js';

/** @import {Game, Params} from '../engine/answers.js' */
/** @import {Explorer, View} from '../state/explorer.js' */

/** A browser gives `1e` as an empty value, so the field is asked whether it is valid. @param {string} id */
function numberIn(id) {
  if (!field(id).checkValidity()) throw new Refusal({ code: 'bad-field', setting: id });
  return field(id).value && String(field(id).valueAsNumber);
}

/** The rules in the form. @returns {Params} */
function chosenRules() {
  const limit = field('limit').value;
  return {
    board: `${numberIn('columns')}x${numberIn('rows')}`,
    line: numberIn('line'),
    ...(limit === 'none' ? { keep: 'all' } : { [limit]: numberIn('marks') }),
    vanish: field('vanish').value,
    repetition: field('repetition').value,
    max_plies: numberIn('cap') || 'none',
  };
}

function disableWhatHasNoEffect() {
  for (const id of ['marks', 'vanish']) field(id).disabled = field('limit').value === 'none';
}

/** @param {Explorer} explorer */
export function connectPicker(explorer) {
  const trouble = new FormTrouble('rules-form', 'rules-problem');
  onClick(byId('change-rules'), () => {
    byId('rules-form').scrollIntoView({ block: 'center' });
    byId('columns').focus({ preventScroll: true });
  });
  byId('limit').addEventListener('change', disableWhatHasNoEffect);
  byId('rules-form').addEventListener('submit', (event) => {
    event.preventDefault();
    trouble.attempt(async () => {
      const rules = chosenRules();
      const isInsisting = event.submitter?.id === 'start-anyway';
      const game = isInsisting ? null : await getGame(rules);
      if (game?.lineless) throw new Refusal({ code: 'lineless', ...game.rules });
      const isCutShort = game && (game.max_plies ?? Infinity) < 2 * game.rules.line - 1;
      if (isCutShort) throw new Refusal({ code: 'cap-too-low', least: 2 * game.rules.line - 1 });
      await explorer.load({ rules, position: {} });
      // The engine may have put the rules another way: an even total is a limit for each side.
      formDrawnFor = '';
      revealBoard();
    });
  });
  // Unlike the other rules, repetition can change in the middle of a game.
  byId('repetition').addEventListener('change', () => {
    const { record } = explorer;
    const rules = { ...record.rules, repetition: field('repetition').value };
    trouble.attempt(async () => {
      try {
        const { ply, computerPlies } = record;
        await explorer.load({ rules, position: positionOf(record, record.moves.length), ply, computerPlies });
      } catch (refusal) {
        field('repetition').value = record.rules.repetition;
        throw refusal;
      }
    });
  });
}

/** @param {Game} game */
function fillForm({ rules, rows, max_plies: cap }) {
  const limit = rules.keep_total ? 'keep_total' : 'keep';
  field('columns').value = String(rows[0].length);
  field('rows').value = String(rows.length);
  field('line').value = String(rules.line);
  field('limit').value = rules.keep === 'all' ? 'none' : limit;
  field('marks').value = String(rules.keep === 'all' ? rules.line : rules[limit]);
  field('vanish').value = rules.vanish;
  field('cap').value = String(cap ?? '');
  disableWhatHasNoEffect();
}

/** @param {Game} game */
function fillRepetition({ repetition }) {
  const choices = new Set(['2', '3', String(repetition), 'never']);
  fill(
    byId('repetition'),
    [...choices].map((nth) => new Option(words().occurrence(nth), nth)),
  );
  field('repetition').value = String(repetition);
}

// Each part of the form is filled only when its subject changes, so that no edit is lost.
let formDrawnFor = '';
let repetitionDrawnFor = '';

/** @param {View} view */
export function drawPicker({ game }) {
  const cap = game.max_plies === null ? '' : ` · ${words().cap(game.max_plies)}`;
  setText('rules', words().rules(game.rules) + cap);
  setText('about', words().about(game.rules));

  const rules = JSON.stringify([game.rules, game.max_plies]);
  if (rules !== formDrawnFor) fillForm(game);
  formDrawnFor = rules;

  const repetition = `${game.repetition} ${preferences.language}`;
  if (repetition !== repetitionDrawnFor) fillRepetition(game);
  repetitionDrawnFor = repetition;
}
