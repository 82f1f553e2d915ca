// Language, theme and whether values show. They belong to the reader, so a link leaves them out.

import { english } from './english.js';
import { japanese } from './japanese.js';

/** @typedef {{language: string, theme?: string, showsValues: boolean}} Preferences */

const KEY = 'arrange-line';

function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? '{}');
  } catch {
    return {};
  }
}

/** @type {Preferences} */
export const preferences = {
  language: navigator.language.startsWith('ja') ? 'ja' : 'en',
  showsValues: true,
  ...stored(),
};

export const words = () => (preferences.language === 'ja' ? japanese : english);

/** @param {Partial<Preferences>} change */
export function prefer(change) {
  Object.assign(preferences, change);
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...change }));
  } catch {
    // With storage blocked, the choice lasts until the page is closed.
  }
  applyPreferences();
}

export function isDark() {
  return preferences.theme ? preferences.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
}

/** Sets the theme, and the fixed text that `data-text` and `data-label` name. */
export function applyPreferences() {
  document.documentElement.lang = preferences.language;
  document.documentElement.dataset.theme = preferences.theme ?? 'system';
  /** @type {Record<string, string>} */
  const labels = words().labels;
  for (const node of document.querySelectorAll('[data-text]')) {
    node.textContent = labels[node.getAttribute('data-text') ?? ''];
  }
  for (const node of document.querySelectorAll('[data-label]')) {
    const label = labels[node.getAttribute('data-label') ?? ''];
    node.setAttribute('aria-label', label);
    if (node.matches('button, select')) node.setAttribute('title', label);
  }
}
