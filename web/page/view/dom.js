// Builds elements. Strings only ever become text nodes, so pasted text stays text.

/** @typedef {Node | string | false | null | undefined} Child */

const SVG = 'http://www.w3.org/2000/svg';

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** An input, a select or a text area. @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** Replaces the children. The focus stays at its place among the buttons. @param {Element} parent @param {Child[]} children */
export function fill(parent, children) {
  const buttons = () => [...parent.querySelectorAll('button')];
  const focused = buttons().findIndex((each) => each === document.activeElement);
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  if (focused >= 0) (buttons()[focused] ?? buttons().at(-1))?.focus({ preventScroll: true });
}

/** @param {string} tag @param {string} className @param {Child[]} children */
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  fill(node, children);
  return node;
}

/** Acts on a click, unless the control is disabled. @param {HTMLElement} node @param {() => void} action */
export function onClick(node, action) {
  node.addEventListener('click', () => node.ariaDisabled !== 'true' && action());
}

/**
 * Acts once on a double click. By its second half the same spot holds the other side's move.
 * @param {HTMLElement} node @param {() => void} action
 */
export function onSingleClick(node, action) {
  node.addEventListener('click', (event) => event.detail <= 1 && action());
}

/** @param {() => void} action @param {Child[]} children */
export function button(action, ...children) {
  const node = element('button', '', ...children);
  onSingleClick(node, action);
  return node;
}

/** What each list was last filled from. @type {Map<string, {source: unknown, html: string}>} */
const listed = new Map();

/**
 * Leaves a list alone if it would look and act the same, since a click on a button that is replaced
 * between press and release is lost.
 * @param {string} id
 * @param {HTMLElement[]} items
 * @param {unknown} source What the items' actions depend on, beyond what they show.
 */
export function fillList(id, items, source) {
  const html = items.map((item) => item.outerHTML).join('');
  const last = listed.get(id);
  if (last && last.source === source && last.html === html) return;
  listed.set(id, { source, html });
  fill(
    byId(id),
    items.map((item) => element('li', '', item)),
  );
}

/** Leaves equal text alone, which a screen reader would otherwise say again. @param {string} id @param {string} text */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Unlike `disabled`, this keeps the keyboard's focus. @param {HTMLElement} node @param {boolean} isEnabled */
export const enable = (node, isEnabled) => node.setAttribute('aria-disabled', String(!isEnabled));

/** An X or an O. @param {string} side */
export function shape(side, className = '') {
  const use = document.createElementNS(SVG, 'use');
  use.setAttribute('href', `#shape-${side}`);
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('class', `${side} ${className}`);
  svg.append(use);
  return svg;
}
