// A game's record, with a cursor. A record is never changed in place.

import { sideAfter } from '../engine/answers.js';

/** @import {Game, Params, Queues, Side} from '../engine/answers.js' */

/**
 * @typedef {object} GameRecord
 * @property {Params} rules Every rule, with repetition and the cap.
 * @property {Params} start The position before the first move: nothing, `first`, queues or a grid.
 * @property {number[]} moves Those past `ply` are for redo.
 * @property {number} ply How many of the moves are on the board.
 * @property {number[]} computerPlies The moves that the computer made, counted from 1.
 */

/** @param {Params} rules @returns {GameRecord} */
export const emptyRecord = (rules) => ({ rules, start: {}, moves: [], ply: 0, computerPlies: [] });

/** @param {Game} game @returns {Params} */
export function rulesOf({ rules, repetition, max_plies: cap }) {
  return {
    board: rules.board,
    line: String(rules.line),
    ...(rules.keep_total ? { keep_total: String(rules.keep_total) } : { keep: String(rules.keep) }),
    vanish: rules.vanish,
    repetition: String(repetition),
    max_plies: String(cap ?? 'none'),
  };
}

/** @param {Queues} queues @param {Side} turn @returns {Params} */
export const queuesOf = ({ x, o }, turn) => ({ x: x.join(), o: o.join(), turn });

/** @param {Game['start']} start @returns {Params} */
function startOf({ x, o, turn }) {
  if (x.length + o.length > 0) return queuesOf({ x, o }, turn);
  return turn === 'x' ? {} : { first: turn };
}

/** The record of a game that the engine has read. @param {Game} game @returns {GameRecord} */
export function recordOf(game) {
  const record = emptyRecord(rulesOf(game));
  return { ...record, start: startOf(game.start), moves: game.played, ply: game.played.length };
}

/** @param {GameRecord} record */
export const isEmpty = ({ moves, start }) => moves.length === 0 && !start.turn;

/** A grid has no ages, so no move can follow it until an order is chosen. @param {GameRecord} record */
export const isGrid = (record) => 'grid' in record.start;

/** @param {unknown} one @param {unknown} other */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** Who is to move after `ply` moves. @param {GameRecord} record @param {number} ply */
export function turnAt({ start }, ply) {
  return sideAfter(/** @type {Side} */ (start.turn ?? start.first ?? 'x'), ply);
}

/** The side that the computer played, unless it played neither or both. @param {GameRecord} record */
export function computersSide(record) {
  const sides = new Set(record.computerPlies.map((ply) => turnAt(record, ply - 1)));
  return sides.size === 1 ? [...sides][0] : null;
}

/** @param {GameRecord} record @param {number} ply @returns {GameRecord} */
export const at = (record, ply) => ({ ...record, ply: Math.max(0, Math.min(ply, record.moves.length)) });

/** @param {GameRecord} record @returns {GameRecord} */
export function withoutRedo(record) {
  const computerPlies = record.computerPlies.filter((ply) => ply <= record.ply);
  return { ...record, moves: record.moves.slice(0, record.ply), computerPlies };
}

/**
 * Puts `cells` after the cursor. A record that goes that way already keeps its further moves.
 * @param {GameRecord} record @param {number[]} cells @returns {GameRecord}
 */
export function continued(record, cells) {
  if (cells.every((cell, index) => record.moves[record.ply + index] === cell)) return record;
  const shorter = withoutRedo(record);
  return { ...shorter, moves: [...shorter.moves, ...cells] };
}

/** How many first moves two records share, or -1 if they start differently. @param {GameRecord} one @param {GameRecord} other */
export function sharedPlies(one, other) {
  if (!isSame(one.rules, other.rules) || !isSame(one.start, other.start)) return -1;
  const fork = one.moves.findIndex((cell, index) => cell !== other.moves[index]);
  return fork < 0 ? one.moves.length : fork;
}

/** Whether a record has all of another's moves, and perhaps more. @param {GameRecord} record @param {GameRecord} other */
export const contains = (record, other) => sharedPlies(record, other) === other.moves.length;

/** Whether `next` lacks anything of `record` that a user would miss. @param {GameRecord} next @param {GameRecord} record */
export function erases(next, record) {
  const isAllComputers = !record.start.turn && record.moves.length === record.computerPlies.length;
  // The same moves under another repetition rule are still the same game.
  const rules = { ...next.rules, repetition: record.rules.repetition };
  return !isAllComputers && !contains({ ...next, rules }, record);
}

/** The parameters of the position after `ply` moves, without the rules. @param {GameRecord} record @returns {Params} */
export function positionOf(record, ply = record.ply) {
  return { ...record.start, ...(ply > 0 && { moves: record.moves.slice(0, ply).join() }) };
}

/** What the engine needs to know of the position after `ply` moves. @param {GameRecord} record @returns {Params} */
export const parametersOf = (record, ply = record.ply) => ({ ...record.rules, ...positionOf(record, ply) });
