// Assembles the static site in web/dist/site/, from the page and the built npm package.

import { cpSync, rmSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** @param {string} path Relative to `web/`. */
const inWeb = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** A browser has no use for the package's types and manual. @param {string} path */
const isScriptOrFolder = (path) => path.endsWith('.js') || statSync(path).isDirectory();

rmSync(inWeb('dist/site'), { recursive: true, force: true });
cpSync(inWeb('page'), inWeb('dist/site'), { recursive: true });
// This replaces the transport that talks to a server.
cpSync(inWeb('site/engine'), inWeb('dist/site/engine'), { recursive: true });
cpSync(inWeb('dist/package'), inWeb('dist/site/package'), { recursive: true, filter: isScriptOrFolder });
cpSync(inWeb('../LICENSE'), inWeb('dist/site/LICENSE'));
console.log(`Built ${inWeb('dist/site')}`);
