// A game in an address. A link names every rule, so that it shows the same game wherever it is opened.

import { positionOf } from './record.js';

/** @import {Params, Side} from '../engine/answers.js' */
/** @import {GameRecord} from './record.js' */

/** @typedef {'easy' | 'good' | 'perfect' | `${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9}`} Level */

/**
 * @typedef {object} Opponent
 * @property {Side | null} userSide Null while exploring, when the user moves for both sides.
 * @property {Level} level
 */

/**
 * What a link, or pasted text, asks to see. The engine has not checked it yet.
 * @typedef {object} Link
 * @property {Params} rules
 * @property {Params} position
 * @property {number} [ply] Where the cursor stands, if not at the end.
 * @property {Opponent} [opponent]
 * @property {number[]} [computerPlies] Who made each move is no part of an address, but may be known.
 */

const RULE_NAMES = ['board', 'line', 'keep', 'keep_total', 'vanish', 'repetition', 'max_plies'];
const POSITION_NAMES = ['moves', 'x', 'o', 'grid', 'turn', 'first'];
const LINK_NAMES = [...RULE_NAMES, ...POSITION_NAMES, 'zero_based', 'as', 'level', 'ply'];
/** What sites add to the links that are shared through them. */
const TRACKING = /^utm_|clid$/;

/** @param {URLSearchParams} query @param {string[]} names @returns {Params} */
function pick(query, names) {
  // The command line spells `keep_total` and `max_plies` with a hyphen.
  const pairs = [...query].map(([name, value]) => [name.replace('-', '_'), value]);
  return Object.fromEntries(pairs.filter(([name]) => names.includes(name)));
}

/** Adds `shift` to the cells, where they are listed as this page lists them. @param {Params} position @param {number} shift */
function renumbered(position, shift) {
  const pairs = Object.entries(position).map(([name, text]) => {
    const isCellList = shift !== 0 && name !== 'grid' && /^\d\d?([, ]\d\d?)*$/.test(text);
    return [name, isCellList ? text.replace(/\d+/g, (cell) => String(Number(cell) + shift)) : text];
  });
  return Object.fromEntries(pairs);
}

/**
 * A link that names its board stands alone: unless it says otherwise, it has no cap and counts cells
 * from 1. Any other link leaves those to the engine.
 * @param {URLSearchParams} query
 * @param {number} firstCell The number that the engine gives to the top left cell.
 * @returns {Link}
 */
export function readLink(query, firstCell) {
  const standsAlone = query.has('board');
  const linksFirstCell = query.get('zero_based') === 'true' ? 0 : 1;
  const { as, level, ply } = pick(query, ['as', 'level', 'ply']);
  return {
    rules: { ...(standsAlone && { max_plies: 'none' }), ...pick(query, RULE_NAMES) },
    position: renumbered(pick(query, POSITION_NAMES), standsAlone ? firstCell - linksFirstCell : 0),
    ply: /^\d+$/.test(ply) ? Number(ply) : undefined,
    opponent: {
      userSide: as === 'x' || as === 'o' ? as : null,
      level: /^(easy|good|[1-9])$/.test(level) ? /** @type {Level} */ (level) : 'perfect',
    },
  };
}

/**
 * The query of a link to this page. Any other text is for the engine to read.
 * @param {string} text
 */
export function ownQueryIn(text) {
  const [, address, search] = text.trim().match(/^(?:https?:\/\/)?([^\s?]*)\?([^\s#]*)(?:#\S*)?$/) ?? [];
  const query = new URLSearchParams(search);
  const names = [...query.keys()].filter((name) => !TRACKING.test(name));
  const isKnown = (/** @type {string} */ name) => LINK_NAMES.includes(name.replace('-', '_'));
  if (address === '' || address === location.host + location.pathname)
    return names.some(isKnown) ? query : null;
  // Other sites have a `level` or an `x` too, so a link from elsewhere must be plainly a game.
  const isGame =
    query.has('moves') ||
    (query.has('board') && query.has('line')) ||
    (query.has('turn') && names.length > 1);
  return isGame && names.every(isKnown) ? query : null;
}

/** The query of a link, with its `?`. @param {GameRecord} record @param {Opponent} opponent @param {number} firstCell */
export function writeLink(record, { userSide, level }, firstCell) {
  const query = new URLSearchParams({
    ...record.rules,
    ...(firstCell === 0 && { zero_based: 'true' }),
    ...positionOf(record, record.moves.length),
    ...(record.ply < record.moves.length && { ply: String(record.ply) }),
    ...(userSide && { as: userSide, level }),
  });
  query.delete('max_plies', 'none');
  // Commas and slashes need no escape, and moves and grids read better without.
  return `?${String(query).replaceAll('%2C', ',').replaceAll('%2F', '/')}`;
}
