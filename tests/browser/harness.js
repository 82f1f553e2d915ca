// Starts the binary's server and a real Chromium for a test file.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { after } from 'node:test';
import { chromium } from 'playwright-core';
import { startServer } from '../../tools/server.mjs';

function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  const paths = ['chromium', 'chromium-browser'].flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? paths.find(existsSync);
  assert.ok(found, 'there is no chromium on PATH; install it, or set CHROMIUM');
  return found;
}

const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });
const servers = new Map();

after(async () => {
  await browser.close();
  for (const server of servers.values()) server.process.kill();
});

/** Opens the explorer. The test fails on any script error, breach of the CSP or outside request. */
export async function open(test, query = '', { flags = '', ...options } = {}) {
  if (!servers.has(flags)) servers.set(flags, await startServer(flags.split(' ').filter(Boolean)));
  const { url } = servers.get(flags);
  const context = await browser.newContext({ locale: 'en-GB', ...options });
  const page = await context.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
  page.on('request', (request) => request.url().startsWith(url) || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url + query);
  await settled(page);
  return page;
}

export const settled = (page) => page.locator('main[aria-busy="false"]').waitFor();

export const text = (page, id) => page.locator(`#${id}`).innerText();

/** What a screen reader says of a cell. */
export const cell = (page, number) => page.locator(`#cell-${number}`).getAttribute('aria-label');

export const played = (page) => page.locator('#played button:not(.ahead) b').allInnerTexts();

export async function click(page, ...ids) {
  for (const id of ids) {
    await page.click(typeof id === 'number' ? `#cell-${id}` : `#${id}`);
    await settled(page);
  }
}

export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await settled(page);
  }
}

export async function paste(page, moves) {
  await page.fill('#paste', moves);
  await page.click('#paste-form button');
}

/** Waits for a headline, after a step that the page does not count as busy. */
export async function headline(page, wanted) {
  await page.getByRole('heading', { name: wanted, exact: true }).waitFor();
  await settled(page);
}
