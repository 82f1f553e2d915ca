// Carries a request to `arrange-line serve`. The static site replaces this file, and only this one.

import { Refusal } from './refusal.js';

/** @import {Params} from './answers.js' */

/**
 * Resolves to the route's answer, or rejects with a `Refusal`.
 * @param {'game' | 'analyze' | 'move'} route
 * @param {Params} parameters
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function send(route, parameters, signal) {
  // Commas need no escape, and without it a long game stays within the server's limit.
  const query = String(new URLSearchParams(parameters)).replaceAll('%2C', ',');
  const response = await fetch(`api/${route}?${query}`, { signal }).catch(() => null);
  if (!response) throw new Refusal({ code: 'offline' });
  const body = await response.json().catch(() => null);
  if (response.ok && body) return body;
  throw new Refusal(body?.problem ?? { code: codeOf(response.status) }, body?.error ?? response.statusText);
}

/** A proxy, or the HTTP layer itself, may refuse with a status alone. @param {number} status */
function codeOf(status) {
  if (status === 503) return 'busy';
  return status === 414 || status === 431 ? 'query-too-long' : 'failed';
}
