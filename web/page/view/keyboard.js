// Keys. On the board the arrows choose a cell; elsewhere they step through the game.

import { byId } from './dom.js';

/** @import {Explorer} from '../state/explorer.js' */

/** A key does not press a button, which may be disabled while earlier keys wait. @type {Record<string, ((explorer: Explorer) => void) | undefined>} */
const SHORTCUTS = {
  arrowleft: (explorer) => explorer.step(-1),
  arrowright: (explorer) => explorer.step(1),
  u: (explorer) => explorer.step(-1),
  r: (explorer) => explorer.step(1),
  b: (explorer) => explorer.playBest(),
  v: () => byId('show-values').click(),
};

/** @typedef {{right: number, down: number}} Step */

/** @type {Record<string, Step | undefined>} */
const STEPS = {
  ArrowLeft: { right: -1, down: 0 },
  ArrowRight: { right: 1, down: 0 },
  ArrowUp: { right: 0, down: -1 },
  ArrowDown: { right: 0, down: 1 },
};

/** @param {number[][]} rows @param {Element} from @param {Step} step */
function moveFocus(rows, from, { right, down }) {
  const isFrom = (/** @type {number} */ cell) => from.id === `cell-${cell}`;
  const row = rows.findIndex((cells) => cells.some(isFrom));
  const cell = rows[row + down]?.[rows[row].findIndex(isFrom) + right];
  if (cell !== undefined) byId(`cell-${cell}`).focus();
}

/** @param {Explorer} explorer */
export function connectKeyboard(explorer) {
  /** Those of the last board seen, since a key may come while the next is on its way. @type {number[][]} */
  let rows = [];
  document.addEventListener('keydown', (event) => {
    const { target, key } = event;
    rows = explorer.view?.game.rows ?? rows;
    if (!(target instanceof Element) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.matches('textarea, select, input:not([type="checkbox"])')) return;
    const step = target.matches('.cell') && STEPS[key];
    const shortcut = SHORTCUTS[key.toLowerCase()];
    const isCellsDigit = /^\d$/.test(key) && rows.flat().every((cell) => cell < 10);
    if (step) moveFocus(rows, target, step);
    else if (shortcut) shortcut(explorer);
    else if (isCellsDigit) explorer.play(Number(key));
    else return;
    event.preventDefault();
  });

  const board = byId('board');
  // The board is a single stop for Tab, at the cell that last had the focus.
  board.addEventListener('focusin', ({ target }) => {
    for (const cell of board.querySelectorAll('button')) cell.tabIndex = cell === target ? 0 : -1;
  });
  // A click takes no focus, so that the arrows go on stepping through the game.
  board.addEventListener('mousedown', (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
}
