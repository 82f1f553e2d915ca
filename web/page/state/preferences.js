// Language, theme and whether values show. They belong to the reader, so a link leaves them out.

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

/** @param {Partial<Preferences>} change */
export function prefer(change) {
  Object.assign(preferences, change);
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...change }));
  } catch {
    // With storage blocked, the choice lasts until the page is closed.
  }
}

export function isDark() {
  if (preferences.theme) return preferences.theme === 'dark';
  return matchMedia('(prefers-color-scheme: dark)').matches;
}
