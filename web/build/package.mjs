// Builds the npm package into web/dist/package/.

import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, TARGET_FOLDER, WASM, cargo } from './toolchain.mjs';

const OUT = join(ROOT, 'web/dist/package');
const MODULE = join(TARGET_FOLDER, WASM, 'wasm/arrange_line_wasm.wasm');
const GLUE_FOLDER = join(TARGET_FOLDER, WASM, 'glue');

cargo(['build', '--locked', '--package=arrange-line-wasm', '--profile=wasm', `--target=${WASM}`]);
// Only the glue program's compressor runs for long enough to be worth optimising.
const levels = ['--config=profile.dev.opt-level=0', '--config=profile.dev.package.zopfli.opt-level=3'];
cargo([
  'run',
  '--locked',
  '--package=arrange-line-glue',
  '--example=glue',
  ...levels,
  '--',
  MODULE,
  GLUE_FOLDER,
]);

rmSync(OUT, { recursive: true, force: true });
cpSync(join(ROOT, 'web/package'), OUT, { recursive: true });
cpSync(join(ROOT, 'LICENSE'), join(OUT, 'LICENSE'));
cpSync(join(GLUE_FOLDER, 'engine.js'), join(OUT, 'engine.js'));
cpSync(join(GLUE_FOLDER, 'engine.d.ts'), join(OUT, 'engine.d.ts'));

// Node.js, browsers and each bundler find a `.wasm` file in their own way, or not at all. All of
// them can import a string. It is compressed first, because base64 itself compresses badly.
const packed = readFileSync(join(GLUE_FOLDER, 'engine_bg.wasm.gz'));
writeFileSync(join(OUT, 'engine-bytes.js'), `export default '${packed.toString('base64')}';\n`);
console.log(`Built ${OUT}`);
