// The installed package in Chromium, as plain files and through a bundler.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { buildSync } from 'esbuild';
import { browser } from '../browser/harness.js';
import { PROJECT } from './installed.js';

const APP = `
  import { createSolver } from 'arrange-line';
  const solver = await createSolver();
  const search = await createSolver({ board: '8x8', line: 5, keep: 6, time_limit: 0.05 });
  const answers = [solver.choose({ moves: [2, 1, 4, 8] }), search.analyze().result];
  document.body.innerHTML = '<output>' + answers.join(' ') + '</output>';
`;
const IMPORT_MAP = { imports: { 'arrange-line': './node_modules/arrange-line/index.js' } };

const server = createServer((request, response) => {
  const path = join(PROJECT, request.url);
  if (!existsSync(path)) return response.writeHead(404).end();
  const type = path.endsWith('.js') ? 'text/javascript' : 'text/html';
  return response.writeHead(200, { 'content-type': type }).end(readFileSync(path));
});
await once(server.listen(0, '127.0.0.1'), 'listening');
after(() => server.close().closeAllConnections());
writeFileSync(join(PROJECT, 'app.js'), APP);

/** What the app shows on a page with this HTML. */
async function shownBy(html) {
  writeFileSync(join(PROJECT, 'index.html'), `<!doctype html>${html}`);
  const page = await browser.newPage();
  page.on('pageerror', console.error);
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
  return page.locator('output').textContent();
}

test('without a bundler', async () => {
  const importMap = `<script type="importmap">${JSON.stringify(IMPORT_MAP)}</script>`;
  const shown = await shownBy(`${importMap}<script type="module" src="app.js"></script>`);
  assert.equal(shown, '5 unknown');
});

test('with a bundler that has no configuration', async () => {
  const files = { absWorkingDir: PROJECT, entryPoints: ['app.js'], outfile: 'bundle.js' };
  const { warnings } = buildSync({ ...files, bundle: true, format: 'esm', minify: true });
  assert.deepEqual(warnings, []);
  assert.equal(await shownBy('<script type="module" src="bundle.js"></script>'), '5 unknown');
});
