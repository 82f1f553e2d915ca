// Runs each example of docs/apps.md, and checks that the page shows it as it is.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { BINARY, startServer } from '../tools/server.mjs';

// The examples' commands are written to run from the repository's root.
process.chdir(fileURLToPath(new URL('../..', import.meta.url)));

const output = (command, ...words) => execFileSync(command, words, { encoding: 'utf8' }).trim();
const WON = ['1', '4', '2', '5', '3'];

test('the page shows each example whole', () => {
  const page = readFileSync('docs/apps.md', 'utf8');
  for (const name of ['opponent.rs', 'http_opponent.mjs', 'table_opponent.mjs']) {
    assert.ok(page.includes(readFileSync(join('examples', name), 'utf8')), name);
  }
});

test('the Rust library', () => {
  const reply = (...moves) => output('cargo', 'run', '--quiet', '--example', 'opponent', '--', ...moves);
  assert.deepEqual([reply('2 1 4 8'), reply(...WON)], ['play 5', 'the game is over']);
});

test('the HTTP API', async (t) => {
  const server = await startServer([]);
  t.after(() => server.process.kill());
  const reply = (...moves) => output('node', 'examples/http_opponent.mjs', server.url, ...moves);
  assert.deepEqual([reply('2', '1', '4', '8'), reply(...WON)], ['play 5', 'the game is over']);
});

test('an exported table', (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'arrange-line-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'table.jsonl');
  output(BINARY, 'export', '--format', 'jsonl', '--out', file, '--quiet');
  const reply = (...position) => output('node', 'examples/table_opponent.mjs', file, ...position);
  assert.deepEqual([reply('2,4', '1,8', 'x'), reply('', '', 'x')], ['play 5', 'play 2']);
});
