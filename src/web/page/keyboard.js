// Keys. On the board the arrows choose a cell; elsewhere they step through the game.

import { byId } from './dom.js';

/** @import {Explorer} from './explorer.js' */

/** The button that each key presses. @type {Record<string, string | undefined>} */
const SHORTCUTS = { arrowleft: 'undo', arrowright: 'redo', u: 'undo', r: 'redo', b: 'play-best', v: 'show-values' };

/** Columns and rows to go. @type {Record<string, [number, number] | undefined>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {number[][]} rows @param {Element} from @param {[number, number]} step */
function moveFocus(rows, from, [right, down]) {
  const isFrom = (/** @type {number} */ cell) => from.id === `cell-${cell}`;
  const row = rows.findIndex((cells) => cells.some(isFrom));
  const cell = rows[row + down]?.[rows[row].findIndex(isFrom) + right];
  if (cell !== undefined) byId(`cell-${cell}`).focus();
}

/** @param {Explorer} explorer */
export function connectKeyboard(explorer) {
  document.addEventListener('keydown', (event) => {
    const { target, key } = event;
    const rows = explorer.view?.game.rows;
    if (!rows || !(target instanceof Element) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.matches('textarea, select, input:not([type="checkbox"])')) return;
    const step = target.matches('.cell') && STEPS[key];
    const shortcut = SHORTCUTS[key.toLowerCase()];
    if (step) moveFocus(rows, target, step);
    else if (shortcut) byId(shortcut).click();
    else if (/^\d$/.test(key) && rows.flat().every((cell) => cell < 10)) explorer.play(Number(key));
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
