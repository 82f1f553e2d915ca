// The language, the theme, and the fixed text that `data-text` and `data-label` name.

import { isDark, prefer, preferences } from '../state/preferences.js';
import { words } from '../words/words.js';
import { byId, onClick } from './dom.js';

/** @param {() => void} redraw */
export function connectHeader(redraw) {
  onClick(byId('language'), () => {
    prefer({ language: preferences.language === 'ja' ? 'en' : 'ja' });
    redraw();
  });
  onClick(byId('theme'), () => {
    prefer({ theme: isDark() ? 'light' : 'dark' });
    redraw();
  });
}

let languageDrawn = '';

export function drawHeader() {
  document.documentElement.dataset.theme = preferences.theme ?? 'system';
  if (languageDrawn === preferences.language) return;
  languageDrawn = preferences.language;
  document.documentElement.lang = preferences.language;
  /** @type {Record<string, string>} */
  const labels = words().labels;
  for (const node of document.querySelectorAll('[data-text]')) {
    node.textContent = labels[node.getAttribute('data-text') ?? ''];
  }
  for (const node of document.querySelectorAll('#level option:not([data-text])')) {
    node.textContent = words().levelName(Number(node.getAttribute('value')));
  }
  for (const node of document.querySelectorAll('[data-label]')) {
    const label = labels[node.getAttribute('data-label') ?? ''];
    node.setAttribute('aria-label', label);
    if (node.matches('button, select')) node.setAttribute('title', label);
  }
}
