// The installed package in Node.js, against the command line and the server.

import assert from 'node:assert/strict';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { vectorFlag } from '../../build/toolchain.mjs';
import { BINARY, startServer } from '../../tools/server.mjs';
import { PROJECT, ROOT, SolverError, createSolver, output, tarball, typeErrors } from './installed.js';

const CASES = JSON.parse(readFileSync(join(ROOT, 'bindings/cases.json'), 'utf8'));
const LARGE_GAME = { board: '8x8', line: 5, keep: 6 };

function commandLineAnswer({ moves = [], ...named }) {
  const flags = Object.entries(named).map(([name, value]) => {
    const flag = `--${name.replace('_', '-')}`;
    return value === true ? flag : `${flag}=${value}`;
  });
  const words = [moves].flat().map(String);
  return JSON.parse(output(BINARY, 'analyze', '--json', '--quiet', ...flags, ...words));
}

for (const { settings, request } of CASES) {
  const named = { ...settings, ...request };
  test(`analyze agrees with the command line on ${JSON.stringify(named)}`, async () => {
    const solver = await createSolver(settings);
    assert.deepEqual(solver.analyze(request), commandLineAnswer(named));
    solver.free();
  });
}

test('each level and seed plays as the server does, and a game is described alike', async (t) => {
  const server = await startServer([]);
  t.after(() => server.process.kill());
  const served = async (route, request) =>
    (await fetch(new URL(`/api/${route}?${new URLSearchParams(request)}`, server.url))).json();
  // The server has its table from the start, and so knows the value of an easy move too.
  const solver = await createSolver({ table: readFileSync(join(ROOT, 'results/3x3.table')) });
  const unsolved = await createSolver();
  for (const moves of [[], [5], [2, 1, 4, 8], [1, 4, 2, 5, 3]]) {
    assert.deepEqual(solver.describe({ moves }), await served('game', { moves }));
    for (const level of ['easy', 'good', 'perfect', 1, 5, '9', 10]) {
      for (const seed of [0, 1, 2, 2n ** 64n - 1n]) {
        const request = { moves, level, seed };
        const expected = await served('move', request);
        assert.deepEqual(solver.chooseWithValue(request), expected);
        assert.equal(unsolved.choose(request), expected.cell);
      }
    }
  }
  // On this board the upper levels run out of stamina, which must happen alike on every machine.
  const rules = { board: '8x8', line: 5, keep: 6 };
  const large = await createSolver(rules);
  for (const moves = []; large.describe({ moves }).legal.length > 0 && moves.length < 27;) {
    const request = { moves: `${moves},`, level: 9 - (moves.length % 9), seed: 7 };
    const choice = large.chooseWithValue(request);
    assert.deepEqual(choice, await served('move', { ...rules, ...request }));
    moves.push(choice.cell);
  }
});

test('with vary, the perfect player uses every winning opening and no other', async () => {
  const solver = await createSolver();
  const cells = Array.from({ length: 200 }, () => solver.choose({ vary: true }));
  assert.deepEqual(new Set(cells), new Set([2, 4, 6, 8]));
});

test('a table is read from any kind of bytes, and a damaged one is refused', async () => {
  output(BINARY, 'solve', '--quiet', '--board=4x3', '--keep=4', '--out=4x3.table');
  const table = readFileSync(join(PROJECT, '4x3.table'));
  const request = { moves: [1, 6, 12, 7, 5, 8] };
  const expected = commandLineAnswer({ table: '4x3.table', ...request });
  for (const bytes of [table, new Uint8Array(table).buffer]) {
    assert.deepEqual((await createSolver({ table: bytes })).analyze(request), expected);
  }
  await assert.rejects(createSolver({ table: table.subarray(0, 999) }), /truncated/);
  await assert.rejects(createSolver({ table: new Uint8Array() }), SolverError);
  await assert.rejects(createSolver({ table, board: '3x3' }), /3x3.*contradict.*4x3/);
  await assert.rejects(createSolver({ table: '4x3.table' }), TypeError);
});

test('a large game is searched, and what is not settled in time is unknown', async () => {
  const solver = await createSolver({ ...LARGE_GAME, time_limit: 0.05 });
  const start = solver.analyze();
  assert.deepEqual([start.result, start.winner, start.engines], ['unknown', null, ['search']]);
  assert.ok(start.moves.every((move) => move.safe_for > 0 && Math.abs(move.estimate) <= 1));
  const fourInARow = solver.chooseWithValue({ moves: [1, 9, 2, 10, 3, 11, 4, 12], time_limit: 5 });
  assert.deepEqual([fourInARow.cell, fourInARow.result, fourInARow.proven], [5, 'win', true]);
});

test('a diagram is solved in place, or read from its file', async () => {
  const game = { board: '5x5', line: 5, keep: 5 };
  const request = { moves: [1, 6, 2, 7, 3, 8, 4, 25], review: true };
  output(BINARY, 'solve', '--engine=diagram', '--board=5x5', '--line=5', '--keep=5', '--out=5x5.table');
  const expected = commandLineAnswer({ table: '5x5.table', ...request });
  assert.deepEqual(expected.engines, ['diagram']);
  const table = readFileSync(join(PROJECT, '5x5.table'));
  for (const settings of [{ ...game, engine: 'diagram' }, { table }]) {
    assert.deepEqual((await createSolver(settings)).analyze(request), expected);
  }
});

test('a table that cannot fit is refused', async () => {
  const solver = await createSolver({ ...LARGE_GAME, engine: 'retrograde' });
  assert.throws(() => solver.analyze(), { name: 'SolverError', message: /memory/ });
});

test('an error has its problem as data and names no flag, and the solver goes on', async () => {
  const solver = await createSolver();
  assert.throws(() => solver.analyze({ moves: [1, 2, 3, 5, 8, 4, 1] }), {
    name: 'SolverError',
    message: /use `vanish: 'before-place'`$/,
    category: 'bad-input',
    problem: { code: 'cell-still-taken', cell: 1, ply: 7, remedy: { code: 'vanish-before-place' } },
  });
  assert.throws(() => solver.analyze({ maxPlies: 9 }), /`maxPlies`.*max_plies/);
  assert.throws(() => solver.analyze({ max_plies: NaN }), /`max_plies`/);
  assert.throws(() => solver.choose([2, 1]), /is an object/);
  await assert.rejects(createSolver({ board: '9x9' }), /81 cells/);
  await assert.rejects(createSolver('4x4'), TypeError);
  assert.equal(solver.choose({ moves: Uint8Array.of(2, 1, 4, 8), max_plies: Infinity }), 5);
  solver.free();
  assert.throws(() => solver.analyze(), /freed/);
});

test("an app's own array is a grid", async () => {
  const solver = await createSolver();
  const expected = solver.analyze({ grid: 'X../.O./...' });
  const flat = ['X', null, null, null, 'O', '', '', undefined, null];
  assert.deepEqual(solver.analyze({ grid: flat }), expected);
  assert.deepEqual(solver.analyze({ grid: Int8Array.of(1, 0, 0, 0, -1, 0, 0, 0, 0) }).moves, expected.moves);
});

test('a solver works towards its table, gives it as bytes, and takes it back', async () => {
  const rules = { board: '5x5', line: 5, keep: 5, time_limit: 0 };
  const [first, second] = [await createSolver(rules), await createSolver(rules)];
  assert.deepEqual([first.prepare({ time_limit: 0 }), first.tableBytes()], ['unfinished', null]);
  assert.equal(first.prepare(), 'exact');
  const table = first.tableBytes();
  second.offerTable(table.slice(0, -1));
  assert.equal(second.analyze().result, 'unknown');
  second.offerTable(table);
  assert.deepEqual(second.analyze(), first.analyze());
  assert.equal((await createSolver({ table })).analyze().result, 'draw');
});

test('the bytes of a small game are a table too', async () => {
  const solver = await createSolver();
  solver.prepare();
  assert.deepEqual((await createSolver({ table: solver.tableBytes() })).analyze(), solver.analyze());
});

test('the example of docs/apps.md', () => {
  copyFileSync(join(ROOT, 'examples/opponent.mjs'), join(PROJECT, 'opponent.mjs'));
  assert.equal(output('node', 'opponent.mjs'), 'win\nplay 5');
});

test('TypeScript finds the types, and they have every field of an answer', async () => {
  const solver = await createSolver({ keep_total: 5 });
  const answers = [
    ['Analysis', solver.analyze({ moves: [1, 2], review: true })],
    ['Analysis', solver.analyze({ grid: 'XO./.XO/...' })],
    ['Analysis', solver.analyze({ moves: [[2, 2]] })],
    ['Choice', solver.chooseWithValue({ level: 'easy' })],
    ['Description', solver.describe({ moves: [1] })],
  ];
  const checks = answers.map(([type, answer]) => `(${JSON.stringify(answer)}) satisfies api.${type};`);
  checks.push('(solver: api.Solver): string => solver.chooseWithValue({ level: 5 }).level;');
  assert.equal(typeErrors(["import type * as api from 'arrange-line';", ...checks]), '');
});

test('when the shared memory runs out, that is a SolverError, and every solver goes on', () => {
  const script = `
    import { readFileSync } from 'node:fs';
    import { createSolver, SolverError } from 'arrange-line';
    const bytes = readFileSync(${JSON.stringify(join(ROOT, 'results/3x3.table'))});
    const [small, spare] = [await createSolver({ table: bytes }), await createSolver()];
    bytes.fill(0);
    const large = await createSolver({ board: '7x7', line: 5, keep: 5, engine: 'diagram' });
    for (const fill of [() => large.analyze(), () => small.offerTable(new Uint8Array(1 << 25))]) {
      try {
        fill();
      } catch (error) {
        console.log(error instanceof SolverError, error.category, error.problem.code);
      }
    }
    spare.free();
    console.log(small.analyze().plies, large.describe().legal.length, (await createSolver()).analyze().plies);`;
  const printed = output('node', '--wasm-max-mem-pages=200', '--input-type=module', '--eval', script);
  assert.equal(printed, `${'true failure out-of-memory\n'.repeat(2)}13 49 13`);
});

test('a user’s flags for rustc keep the vector instructions', () => {
  const flag = '-Ctarget-feature=+simd128';
  assert.deepEqual(vectorFlag({ RUSTFLAGS: '-D warnings' }), { RUSTFLAGS: `-D warnings ${flag}` });
  const both = { RUSTFLAGS: '-g', CARGO_ENCODED_RUSTFLAGS: '-O' };
  assert.deepEqual(vectorFlag(both), { CARGO_ENCODED_RUSTFLAGS: `-O\x1f${flag}` });
  assert.deepEqual(vectorFlag({ RUSTFLAGS: '' }), { RUSTFLAGS: flag });
});

test('a pasted text is read as the server reads it', async () => {
  const solver = await createSolver();
  const { x, notes } = solver.describe({ text: '1 2 3\n4 X 6\n7 8 9' });
  assert.deepEqual([x, notes], [[5], [{ code: 'read-as-grid' }]]);
  assert.throws(() => solver.analyze({ text: '2', moves: [1] }), /either `text` or `moves`/);
});

test('the download is under 400 kB', () => {
  assert.ok(tarball.size < 400_000, `${tarball.size} bytes`);
});

test("the docs show the packages' examples whole", () => {
  const read = (path) => readFileSync(join(ROOT, path), 'utf8');
  const pages = read('docs/apps.md') + read('docs/packages.md');
  for (const name of ['opponent.mjs', 'worker_opponent.mjs', 'opponent.py', 'grade_agent.py']) {
    assert.ok(pages.includes(read(`examples/${name}`)), name);
  }
});
