// Packs the built package and installs it in a new project outside the checkout, as a user would.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
export const PROJECT = mkdtempSync(join(tmpdir(), 'arrange-line-'));
process.env.ARRANGE_LINE_TABLES = 'none';
process.on('exit', () => rmSync(PROJECT, { recursive: true }));

/** What a command prints when it runs in the new project. */
export function output(command, ...words) {
  return execFileSync(command, words, { cwd: PROJECT, encoding: 'utf8' }).trim();
}

/** What TypeScript says of a module with these lines, in the new project. */
export function typeErrors(lines) {
  writeFileSync(join(PROJECT, 'check.ts'), lines.join('\n'));
  const tsc = join(ROOT, 'web/node_modules/typescript/bin/tsc');
  const flags = ['--strict', '--noEmit', '--module', 'nodenext', '--lib', 'es2022'];
  return output('node', tsc, ...flags, 'check.ts');
}

writeFileSync(join(PROJECT, 'package.json'), '{"private": true, "type": "module"}');
export const [tarball] = JSON.parse(output('npm', 'pack', '--json', join(ROOT, 'web/dist/package')));
output('npm', 'install', '--offline', '--no-audit', '--no-fund', `./${tarball.filename}`);

const entry = createRequire(join(PROJECT, 'app.js')).resolve('arrange-line');
export const { createSolver, SolverError } = await import(pathToFileURL(entry));
