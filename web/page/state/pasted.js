// Tells what kind of thing was pasted. Reading moves and grids is the engine's job.

import { readLink } from './link.js';

/** @import {Params} from '../engine/answers.js' */
/** @import {Link} from './link.js' */

/** A whole address, or its query alone. */
const LINK = /^(https?:\/\/[^\s?]*)?(?:\?([^\s#]*))?(#\S*)?$/;

/** The flags with which the command line, and Copy moves, give a set-up position. */
const FLAG = /--(x|o|grid|turn|first)[ =]+(""|[^\s-]\S*)/g;

/** Whether a grid is the likelier meaning, and so the one whose fault is worth telling. @param {string} text */
function looksLikeGrid(text) {
  const plain = text.normalize('NFKC');
  const hasOnlySquares = /^[xo×○〇._・|/+=\s\d-]+$/i.test(plain);
  const hasMarks = /[xo×○〇._・]/i.test(plain);
  return hasOnlySquares && hasMarks && (/[|/]/.test(plain) || !/\d/.test(plain));
}

/** @param {string} text @returns {Params[]} */
function positionsIn(text) {
  const flags = [...text.matchAll(FLAG)].map(([, name, value]) => [name, value.replaceAll('"', '')]);
  if (flags.length > 0) {
    const moves = text.replace(FLAG, '').trim();
    return [{ ...Object.fromEntries(flags), ...(moves && { moves }) }];
  }
  return looksLikeGrid(text) ? [{ grid: text }, { moves: text }] : [{ moves: text }, { grid: text }];
}

/**
 * The things that the text may mean, likeliest first.
 * @param {string} text Not blank.
 * @param {Params} rules Those on the screen. A link brings its own.
 * @param {number} firstCell
 * @returns {Link[]}
 */
export function readingsOf(text, rules, firstCell) {
  const [, address, query] = text.trim().match(LINK) ?? [];
  if (address || query) return [readLink(new URLSearchParams(query), firstCell)];
  return positionsIn(text).map((position) => ({ rules, position }));
}
