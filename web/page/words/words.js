// The reader's language, and the phrases that several parts of the page share.

import { preferences } from '../state/preferences.js';
import { english } from './english.js';
import { japanese } from './japanese.js';

/** @import {Side} from '../engine/answers.js' */

export const words = () => (preferences.language === 'ja' ? japanese : english);

/** Joins the sentences that apply. @param {(string | false | null | undefined)[]} parts */
export const sentences = (...parts) => parts.filter(Boolean).join(words().sentenceGap);

/** @param {Side} side */
export const sideName = (side) => side.toUpperCase();

/** @param {Side} side @param {number} cell */
export const moveName = (side, cell) => `${sideName(side)}${cell}`;
