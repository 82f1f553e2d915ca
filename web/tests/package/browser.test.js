// The installed package in Chromium, as plain files and through a bundler.

import assert from 'node:assert/strict';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildSync } from 'esbuild';
import { browser } from '../browser/harness.js';
import { host } from '../static-server.js';
import { PROJECT, ROOT } from './installed.js';

const APP = `
  import { createSolver } from 'arrange-line';
  const solver = await createSolver();
  const search = await createSolver({ board: '8x8', line: 5, keep: 6, time_limit: 0.05 });
  const answers = [solver.choose({ moves: [2, 1, 4, 8] }), search.analyze().result];
  document.body.innerHTML = '<output>' + answers.join(' ') + '</output>';
`;
const IMPORT_MAP = { imports: { 'arrange-line': './node_modules/arrange-line/index.js' } };

writeFileSync(join(PROJECT, 'app.js'), APP);

/** What the app shows on a page with this HTML. */
async function shownBy(t, html) {
  writeFileSync(join(PROJECT, 'index.html'), `<!doctype html>${html}`);
  const page = await browser.newPage();
  page.on('pageerror', console.error);
  await page.goto(await host(t, PROJECT));
  return page.locator('output').textContent();
}

test('without a bundler', async (t) => {
  const importMap = `<script type="importmap">${JSON.stringify(IMPORT_MAP)}</script>`;
  const shown = await shownBy(t, `${importMap}<script type="module" src="app.js"></script>`);
  assert.equal(shown, '5 unknown');
});

test('with a bundler that has no configuration', async (t) => {
  const files = { absWorkingDir: PROJECT, entryPoints: ['app.js'], outfile: 'bundle.js' };
  const { warnings } = buildSync({ ...files, bundle: true, format: 'esm', minify: true });
  assert.deepEqual(warnings, []);
  assert.equal(await shownBy(t, '<script type="module" src="bundle.js"></script>'), '5 unknown');
});

test('the Web Worker of docs/apps.md comes to play a proven move', async (t) => {
  copyFileSync(join(ROOT, 'examples/worker_opponent.mjs'), join(PROJECT, 'source.mjs'));
  const files = { absWorkingDir: PROJECT, entryPoints: ['source.mjs'], outfile: 'worker.js' };
  buildSync({ ...files, bundle: true, format: 'esm' });
  const script = `
    const opponent = new Worker('worker.js', { type: 'module' });
    opponent.onmessage = ({ data }) => {
      if (data.proven) document.body.innerHTML = '<output>' + data.result + '</output>';
      else opponent.postMessage([13]);
    };
    opponent.postMessage([13]);
  `;
  assert.equal(await shownBy(t, `<script type="module">${script}</script>`), 'draw');
});
