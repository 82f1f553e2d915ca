// The buttons: stepping, the opponent and copying.

import { prefer, preferences } from '../state/preferences.js';
import { isEmpty, turnAt } from '../state/record.js';
import { moveName, words } from '../words/words.js';
import { byId, enable, field, onClick, onSingleClick, setText } from './dom.js';

/** @import {Side} from '../engine/answers.js' */
/** @import {Address} from '../state/address.js' */
/** @import {Explorer} from '../state/explorer.js' */
/** @import {Level} from '../state/link.js' */
/** @import {GameRecord} from '../state/record.js' */

/** The side that the user plays under each button. @type {Record<string, Side | null>} */
const MODES = { explore: null, 'play-x': 'x', 'play-o': 'o' };
const COPIED_MS = 2000;

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    setText('copied', words().copied);
    setTimeout(() => setText('copied', ''), COPIED_MS);
  } catch {
    // Browsers offer no clipboard to a page from another machine over plain HTTP.
    prompt(words().copyByHand, text);
  }
}

/** Text that both the paste box and `arrange-line analyze` read back. @param {GameRecord} record */
function asText(record) {
  const flags = Object.entries(record.start)
    // The labels on the moves say who started.
    .filter(([name, value]) => name !== 'first' && value !== '')
    .map(([name, value]) => `--${name} ${value}`);
  const moves = record.moves.map((cell, index) => moveName(turnAt(record, index), cell));
  return [...flags, ...moves].join(' ');
}

/** @param {Explorer} explorer @param {Address} address @param {() => void} redraw */
export function connectToolbar(explorer, address, redraw) {
  onClick(byId('to-start'), () => explorer.goTo(explorer.earliestPly));
  onClick(byId('undo'), () => explorer.step(-1));
  onClick(byId('redo'), () => explorer.step(1));
  onClick(byId('to-end'), () => explorer.goTo(Infinity));
  onClick(byId('copy-moves'), () => copy(asText(explorer.record)));
  onClick(byId('copy-link'), () => copy(address.linkTo(explorer)));
  onClick(byId('search-on'), () => explorer.study.searchOn());
  onClick(byId('resume'), () => explorer.playAs(explorer.opponent.userSide));
  for (const [id, side] of Object.entries(MODES)) onClick(byId(id), () => explorer.playAs(side));

  onSingleClick(byId('new-game'), () => explorer.newGame());
  onSingleClick(byId('restore'), () => explorer.restore());
  onSingleClick(byId('play-best'), () => explorer.playBest());
  onClick(byId('show-review'), () => {
    explorer.wantsReview = true;
    redraw();
    byId('game-card').scrollIntoView({ block: 'nearest' });
  });

  byId('show-values').addEventListener('change', () => {
    prefer({ showsValues: field('show-values').checked });
    redraw();
  });
  byId('level').addEventListener('change', () => {
    explorer.opponent = { ...explorer.opponent, level: /** @type {Level} */ (field('level').value) };
    redraw();
  });
}

/** @param {Explorer} explorer */
export function drawToolbar({ record, opponent, earliestPly, erased }) {
  for (const id of ['to-start', 'undo']) enable(byId(id), record.ply > earliestPly);
  for (const id of ['redo', 'to-end']) enable(byId(id), record.ply < record.moves.length);
  enable(byId('copy-moves'), !isEmpty(record));
  for (const [id, side] of Object.entries(MODES)) byId(id).ariaPressed = String(side === opponent.userSide);
  byId('restore').hidden = !erased;
  field('level').value = opponent.level;
  field('show-values').checked = preferences.showsValues;
}
