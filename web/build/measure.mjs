// Measures the built package: its download, and the time from its import to a first perfect move.
// Each run is a new process, so nothing is compiled or solved beforehand.

import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const PACKAGE = fileURLToPath(new URL('../dist/package', import.meta.url));
const RUNS = 5;
const GAMES = [
  { board: '3x3' },
  { board: '4x4', line: 4, keep: 4 },
  { board: '5x5', line: 5, keep: 5, engine: 'diagram' },
];

/** @param {object} settings */
function millisecondsToFirstMove(settings) {
  const script = `
    const start = performance.now();
    const { createSolver } = await import('arrange-line');
    (await createSolver(${JSON.stringify(settings)})).choose();
    console.log(performance.now() - start);
  `;
  return Number(output('node', '--input-type=module', '--eval', script));
}

/**
 * @param {string} command
 * @param {string[]} words
 */
function output(command, ...words) {
  return execFileSync(command, words, { cwd: PACKAGE, encoding: 'utf8' });
}

const [{ size }] = JSON.parse(output('npm', 'pack', '--dry-run', '--json'));
console.log(`The package is ${Math.round(size / 1000)} kB gzipped.`);
for (const settings of GAMES) {
  const times = Array.from({ length: RUNS }, () => millisecondsToFirstMove(settings));
  const median = times.sort((a, b) => a - b)[Math.floor(RUNS / 2)];
  console.log(`The first perfect move on ${settings.board} takes ${Math.round(median)} ms.`);
}
