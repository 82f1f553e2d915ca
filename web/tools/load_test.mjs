// Loads a server of its own from 64 connections for 10 seconds: node web/tools/load_test.mjs --table FILE

import { readFileSync } from 'node:fs';
import { Agent, get } from 'node:http';
import { setTimeout as pause } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { startServer } from './server.mjs';

const CONNECTIONS = 64;
/** Besides those, and enough to keep all the workers for costly look-ups busy. */
const COSTLY_CONNECTIONS = 8;
const SECONDS = 10;
const GAMES = 200;
const LONGEST_ORDINARY = 24;
const COSTLY_PLIES = 900;

const { table, binary } = parseArgs({
  options: { table: { type: 'string' }, binary: { type: 'string' } },
}).values;
if (!table) {
  console.error('usage: node web/tools/load_test.mjs --table FILE [--binary FILE]');
  process.exit(2);
}
const server = await startServer(['--table', table], binary);
const agent = new Agent({ keepAlive: true });

/** Status 0 is a failed connection. @param {string} path @returns {Promise<{status: number, body: string}>} */
const request = (path) =>
  new Promise((resolve) => {
    const fail = () => resolve({ status: 0, body: '' });
    get(`${server.url}api/${path}`, { agent, signal: AbortSignal.timeout(20_000) }, (response) => {
      let body = '';
      response.on('data', (chunk) => (body += chunk)).on('error', fail);
      response.on('end', () => resolve({ status: response.statusCode ?? 0, body }));
    }).on('error', fail);
  });

/** A fixed sequence, so that runs can be compared. */
let seed = 1;
const below = (/** @type {number} */ bound) => (seed = (seed * 48271) % 2147483647) % bound;

/** A random game that is not over. @param {number} plies */
async function randomGame(plies) {
  /** @type {number[]} */
  const moves = [];
  let { legal } = JSON.parse((await request('game')).body);
  while (moves.length < plies && legal.length > 0) {
    const [cell] = legal.splice(below(legal.length), 1);
    const after = JSON.parse((await request(`game?moves=${[...moves, cell]}`)).body);
    if (after.ended_by) continue;
    moves.push(cell);
    legal = after.legal;
  }
  return moves;
}

/** @param {number} connections @param {string[]} paths */
async function load(connections, paths, pauseMs = 0) {
  const end = performance.now() + SECONDS * 1000;
  /** @type {Record<number, number>} */
  const statuses = {};
  /** @type {number[]} */
  const times = [];
  const client = async () => {
    while (performance.now() < end) {
      const start = performance.now();
      const { status } = await request(paths[below(paths.length)]);
      times.push(performance.now() - start);
      statuses[status] = (statuses[status] ?? 0) + 1;
      if (pauseMs) await pause(pauseMs);
    }
  };
  await Promise.all(Array.from({ length: connections }, client));
  return { connections, statuses, times: times.sort((a, b) => a - b) };
}

/** Prints a line and returns the number of errors. @param {string} name @param {Awaited<ReturnType<load>>} run @param {number[]} fine */
function report(name, { connections, statuses, times }, fine) {
  const errors = fine.reduce((left, status) => left - (statuses[status] ?? 0), times.length);
  const ms = (/** @type {number} */ share) => `${times[Math.ceil(share * times.length) - 1].toFixed(0)} ms`;
  console.log(
    `${name}: ${connections} connections, ${times.length} requests in ${SECONDS} s, ${errors} errors`,
  );
  console.log(`  statuses ${JSON.stringify(statuses)}; median ${ms(0.5)}, 99% ${ms(0.99)}, most ${ms(1)}`);
  return errors;
}

function peakMemory() {
  if (process.platform !== 'linux') return 'known on Linux only';
  const [, kibibytes] =
    readFileSync(`/proc/${server.process.pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/) ?? [];
  return `${(Number(kibibytes) / 1024).toFixed(0)} MiB`;
}

const ordinary = [];
for (let game = 0; game < GAMES; game++) {
  const moves = await randomGame(below(LONGEST_ORDINARY + 1));
  ordinary.push(
    ...['analyze?', 'analyze?', 'analyze?review&', 'move?'].map((route) => `${route}moves=${moves}`),
  );
}
const costly = [`analyze?review&moves=${await randomGame(COSTLY_PLIES)}`];

const runs = await Promise.all([load(CONNECTIONS, ordinary), load(COSTLY_CONNECTIONS, costly, 200)]);
// A costly request may be refused; that is the server's job.
const errors = report('ordinary', runs[0], [200]) + report('costly', runs[1], [200, 422, 503]);
console.log(`server's peak memory: ${peakMemory()}`);
process.exit(errors > 0 ? 1 : 0);
