// The buttons: stepping, the opponent, copying and preferences.

import { byId, enable, field, setText } from './dom.js';
import { emptyLine, sideAfter } from './line.js';
import { moveName } from './panels.js';
import { isDark, prefer, preferences, words } from './preferences.js';

/** @import {Side} from './api.js' */
/** @import {Explorer, View} from './explorer.js' */

/** The side that the user plays under each button. @type {[string, Side | null][]} */
const MODES = [['explore', null], ['play-x', 'x'], ['play-o', 'o']];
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

/** With labels, which also say who started. @param {View} view */
const record = ({ game, line }) =>
  line.moves.map((cell, index) => moveName(sideAfter(game.start.turn, index), cell)).join(' ');

/** @param {Explorer} explorer @param {() => void} redraw */
export function connectToolbar(explorer, redraw) {
  /** @param {Parameters<typeof prefer>[0]} change */
  const choose = (change) => {
    prefer(change);
    redraw();
  };
  /** @type {Record<string, () => void>} */
  const actions = {
    'to-start': () => explorer.goTo(0),
    undo: () => explorer.step(-1),
    redo: () => explorer.step(1),
    'to-end': () => explorer.goTo(Infinity),
    'new-game': () => explorer.show(emptyLine(explorer.line.limits)),
    'play-best': () => explorer.play(explorer.view?.analysis?.recommended ?? NaN),
    'copy-moves': () => explorer.view && copy(record(explorer.view)),
    'copy-link': () => copy(location.href),
    'show-values': () => choose({ showsValues: field('show-values').checked }),
    language: () => choose({ language: preferences.language === 'ja' ? 'en' : 'ja' }),
    theme: () => choose({ theme: isDark() ? 'light' : 'dark' }),
  };
  for (const [id, side] of MODES) actions[id] = () => explorer.playAs(side);
  for (const [id, action] of Object.entries(actions)) {
    byId(id).addEventListener('click', () => byId(id).ariaDisabled !== 'true' && action());
  }
  byId('level').addEventListener('change', () => {
    explorer.level = field('level').value;
    redraw();
  });
}

/** @param {Explorer} explorer */
export function drawToolbar({ line, human, level }) {
  for (const id of ['to-start', 'undo']) enable(byId(id), line.ply > 0);
  for (const id of ['redo', 'to-end']) enable(byId(id), line.ply < line.moves.length);
  enable(byId('copy-moves'), line.moves.length > 0);
  for (const [id, side] of MODES) byId(id).ariaPressed = String(side === human);
  field('level').value = level;
  field('show-values').checked = preferences.showsValues;
}
