// Replays the calls in tests/released/. When one fails, mend the package and not the recording.

import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT, SolverError, createSolver, typeErrors } from './installed.js';

const ANY = '(any value)';
const METHODS = {
  analyze: 'analyze',
  choose: 'choose',
  choose_with_value: 'chooseWithValue',
  describe: 'describe',
};
const TYPES = `Analysis AnalyzeRequest Cells Choice ChooseRequest Description Ending Engine GameRequest
  Level Limits Move OptionalValue Position Result ReviewedMove Settings Side Solver Square Terms
  TimeLimit Value Vanish`.split(/\s+/);

// Only Python has threads, positional arguments and the other methods.
const CALLS = readFileSync(join(ROOT, 'tests/released/3bf6ade/calls.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
  .filter((one) => one.call in METHODS && !one.settings.threads && !Array.isArray(one.arguments));

/** The actual value, without its new fields and with the recording's blanks. */
function asRecorded(actual, recorded) {
  if (recorded === ANY && actual !== undefined) return ANY;
  if (Object(actual) !== actual || Object(recorded) !== recorded) return actual;
  if (Array.isArray(actual)) return actual.map((item, index) => asRecorded(item, recorded[index]));
  const names = Object.keys(recorded);
  return Object.fromEntries(names.map((name) => [name, asRecorded(actual[name], recorded[name])]));
}

function readTable(name) {
  const paths = ['format-1', '.'].map((folder) => join(ROOT, 'tests/data', folder, name));
  return readFileSync(paths.find(existsSync));
}

async function outcomeOf({ table, ...settings }, call, request) {
  try {
    const solver = await createSolver({ ...settings, table: table && readTable(table) });
    const answer = solver[METHODS[call]](request);
    solver.free();
    return { answer };
  } catch (error) {
    if (!(error instanceof SolverError)) throw error;
    return { problem: error.problem };
  }
}

for (const { settings, call, arguments: request, outcome } of CALLS) {
  test(`${call} answers as released on ${JSON.stringify([settings, request])}`, async () => {
    const recorded = 'answer' in outcome ? { answer: outcome.answer } : { problem: outcome.problem };
    assert.deepEqual(asRecorded(await outcomeOf(settings, call, request), recorded), recorded);
  });
}

test('errors keep their categories', async () => {
  await assert.rejects(createSolver({ line: 0 }), { name: 'SolverError', category: 'bad-input' });
  await assert.rejects(createSolver({ board: '8x8', keep: 11 }), { category: 'past-limit' });
  const table = readTable('3x3.table').subarray(0, 999);
  await assert.rejects(createSolver({ table }), { category: 'failure' });
});

test('the released types remain, and take the calls that had an answer', () => {
  const calls = CALLS.filter(({ outcome }) => 'answer' in outcome).map((one) => {
    const settings = JSON.stringify(one.settings).replace(/"[^"]*\.table"/, 'new Uint8Array()');
    return `(await createSolver(${settings})).${METHODS[one.call]}(${JSON.stringify(one.arguments)});`;
  });
  const imports = `import { createSolver, SolverError, type ${TYPES.join(', type ')} } from 'arrange-line';`;
  assert.equal(typeErrors([imports, ...calls]), '');
});
