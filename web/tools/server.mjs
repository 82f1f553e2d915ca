// Starts `arrange-line serve` on a free loopback port, for the browser tests and the load test.

import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const DEBUG_BUILD = fileURLToPath(new URL('../../target/debug/arrange-line', import.meta.url));
export const BINARY = process.env.ARRANGE_LINE ?? DEBUG_BUILD;

// Every program that a test starts keeps out of the user's own folder of tables.
process.env.ARRANGE_LINE_TABLES = 'none';

/** @param {string[]} flags */
export async function startServer(flags, binary = BINARY) {
  const server = spawn(binary, ['serve', '--port', '0', '--quiet', ...flags], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  process.on('exit', () => server.kill());
  /** @type {string} */
  const url = await new Promise((resolve, reject) => {
    createInterface(server.stdout).once('line', resolve);
    server.once('error', reject);
    server.once('exit', (status) => reject(new Error(`${binary} serve ended with status ${status}`)));
  });
  return { url, process: server };
}
