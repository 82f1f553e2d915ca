// Builds elements. Strings only ever become text nodes, so pasted text stays text.

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** An input, a select or a text area. @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** Replaces the children; the focus stays at its place among the buttons. @param {Element} parent @param {Child[]} children */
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

/** @param {() => void} action @param {Child[]} children */
export function button(action, ...children) {
  const node = element('button', '', ...children);
  node.addEventListener('click', action);
  return node;
}

/** @param {string} id @param {HTMLElement[]} items */
export const fillList = (id, items) => fill(byId(id), items.map((item) => element('li', '', item)));

/** Leaves equal text alone, which a screen reader would otherwise say again. @param {string} id @param {string} text */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Unlike `disabled`, this keeps the keyboard's focus. @param {HTMLElement} node @param {boolean} isEnabled */
export const enable = (node, isEnabled) => node.setAttribute('aria-disabled', String(!isEnabled));

/** An X or an O. @param {string} side */
export function shape(side, className = '') {
  const [svg, use] = ['svg', 'use'].map((tag) => document.createElementNS('http://www.w3.org/2000/svg', tag));
  use.setAttribute('href', `#shape-${side}`);
  svg.setAttribute('class', `${side} ${className}`);
  svg.append(use);
  return svg;
}
