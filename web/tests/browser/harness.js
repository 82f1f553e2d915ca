// Starts the binary's server and a real browser for a test file: Chromium, or with
// TEST_BROWSER=firefox, Firefox.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { after } from 'node:test';
import { chromium, firefox } from 'playwright-core';
import { startServer } from '../../tools/server.mjs';

function findProgram(variable, ...names) {
  const folders = process.env.PATH.split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? paths.find(existsSync);
  assert.ok(found, `there is no ${names[0]} on PATH; install it, or set ${variable}`);
  return found;
}

const IS_FIREFOX = process.env.TEST_BROWSER === 'firefox';

/**
 * This channel drives Firefox as Mozilla and Debian build it, through WebDriver BiDi. From 1.65 on,
 * Playwright needs a command that Firefox ESR 153 lacks.
 */
const launchFirefox = () =>
  firefox.launch({
    channel: 'moz-firefox',
    executablePath: findProgram('FIREFOX', 'firefox', 'firefox-esr'),
    firefoxUserPrefs: { 'ui.prefersReducedMotion': 1, 'dom.events.testing.asyncClipboard': true },
  });

/** Firefox cannot be told these for each page, and has its preferences instead. */
const NOT_IN_FIREFOX = { permissions: undefined, isMobile: undefined };

const launchChromium = () =>
  chromium.launch({
    executablePath: findProgram('CHROMIUM', 'chromium', 'chromium-browser'),
    args: ['--disable-gpu', '--disable-quic'],
  });

export const browser = await (IS_FIREFOX ? launchFirefox() : launchChromium());
const servers = new Map();

after(async () => {
  await browser.close();
  for (const server of servers.values()) server.process.kill();
});

export const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** Opens the explorer under `arrange-line serve`, with the given flags. */
export async function open(test, query = '', { flags = '', ...options } = {}) {
  if (!servers.has(flags)) servers.set(flags, await startServer(flags.split(' ').filter(Boolean)));
  return openAt(test, servers.get(flags).url, query, options);
}

/** The test fails on any script error, breach of the CSP or request outside `url`. */
export async function openAt(test, url, query = '', options = {}) {
  // Without a graphics card, drawing animations would take most of the tests' time.
  const context = await browser.newContext({
    locale: 'en-GB',
    reducedMotion: 'reduce',
    ...options,
    ...(IS_FIREFOX && NOT_IN_FIREFOX),
  });
  const page = await context.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on(
    'console',
    (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()),
  );
  context.on('request', (request) => request.url().startsWith(url) || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url + query);
  await settled(page);
  return page;
}

export const settled = (page) => page.locator('main[aria-busy="false"]').waitFor();

/** The address's query, without the rules that every link names. */
export function position(page) {
  return new URL(page.url()).search.replace(/board=.*?repetition=\w+&?/, '');
}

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

export async function paste(page, pasted) {
  await page.fill('#paste', pasted);
  await page.click('#paste-form button');
  await settled(page);
}

/** Presses a copying button, and returns what it copied. The page needs `CLIPBOARD`. */
export async function copied(page, id) {
  await click(page, id);
  await page.getByText('Copied').waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Types as a user would. In Firefox, `fill` adds to the text of a number field. */
export async function typeOver(page, id, typed) {
  await page.locator(`#${id}`).press('ControlOrMeta+a');
  await page.keyboard.press('Backspace');
  await page.keyboard.type(typed);
}

/** Fills the rule picker's fields, by their ids, and starts a game. */
export async function pickRules(page, rules) {
  for (const [id, value] of Object.entries(rules)) {
    if (typeof value === 'number') await typeOver(page, id, String(value));
    else await page.selectOption(`#${id}`, value);
  }
  await page.click('#rules-form button');
  await settled(page);
}

export async function back(page) {
  await page.goBack();
  await settled(page);
}

/** Waits for a headline, which a search may take a while to reach. */
export async function headline(page, wanted) {
  await page.getByRole('heading', { name: wanted, exact: true }).waitFor();
  await settled(page);
}
