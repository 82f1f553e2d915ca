// Finds a Rust toolchain that can build for WebAssembly. As a program, it runs cargo with that
// toolchain: node web/build/toolchain.mjs clippy --target wasm32-unknown-unknown

import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const TARGET_FOLDER = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target');
export const WASM = 'wasm32-unknown-unknown';

const CONDA_FOLDER = join(TARGET_FOLDER, 'wasm-toolchain');
const CONDA_PACKAGES = ['rust=1.96', `rust-std-${WASM}=1.96`];

/**
 * Runs cargo from the repository's root, and exits if it fails.
 * @param {string[]} words
 */
export function cargo(words) {
  const env = {
    ...toolchainEnvironment(),
    CARGO_TARGET_DIR: TARGET_FOLDER,
    ...(words.some((word) => word.endsWith(WASM)) && vectorFlag(process.env)),
  };
  const { status } = spawnSync('cargo', words, { cwd: ROOT, env, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * Every current browser has WebAssembly's vector instructions, and the solver is built around them.
 * Cargo reads only the first variable of flags that is set, so they are added to that one.
 * @param {NodeJS.ProcessEnv} env
 */
export function vectorFlag(env) {
  const ownVariable = 'CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS';
  const name = ['CARGO_ENCODED_RUSTFLAGS', 'RUSTFLAGS'].find((each) => each in env) ?? ownVariable;
  const separator = name === 'CARGO_ENCODED_RUSTFLAGS' ? '\x1f' : ' ';
  return { [name]: [env[name], '-Ctarget-feature=+simd128'].filter(Boolean).join(separator) };
}

/** The user's own Rust if it has the target, and otherwise conda-forge's, kept under `target/`. */
function toolchainEnvironment() {
  if (hasTarget(process.env)) return process.env;
  const conda = { ...process.env, PATH: join(CONDA_FOLDER, 'bin') + delimiter + process.env.PATH };
  if (hasTarget(conda)) return conda;
  if (spawnSync('micromamba', ['--version']).error) {
    console.error(`Rust cannot build for WebAssembly yet. Run: rustup target add ${WASM}`);
    process.exit(1);
  }
  console.error(`Rust lacks the target ${WASM}, so installing one that has it in ${CONDA_FOLDER}`);
  const create = ['create', '--yes', '--quiet', '--prefix', CONDA_FOLDER, '-c', 'conda-forge'];
  execFileSync('micromamba', [...create, ...CONDA_PACKAGES], { stdio: 'inherit' });
  return conda;
}

/** @param {NodeJS.ProcessEnv} env */
function hasTarget(env) {
  const question = ['--print', 'target-libdir', '--target', WASM];
  const { status, stdout } = spawnSync('rustc', question, { cwd: ROOT, env, encoding: 'utf8' });
  return status === 0 && existsSync(stdout.trim());
}

if (process.argv[1] === fileURLToPath(import.meta.url)) cargo(process.argv.slice(2));
