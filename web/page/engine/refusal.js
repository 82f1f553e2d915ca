// A request that got no answer, and why.

/**
 * A cause as data, so that the page can word it in any language. The other fields depend on `code`.
 * @typedef {{code: string} & Record<string, any>} Problem
 */

export class Refusal extends Error {
  /** @param {Problem} problem @param {string} [message] The engine's own words, in English. */
  constructor(problem, message = problem.code) {
    super(message);
    this.problem = problem;
  }

  /** Whether the same request may succeed later, with nothing changed by the user. */
  get isPassing() {
    return ['busy', 'offline', 'engine-stopped', 'out-of-memory'].includes(this.problem.code);
  }
}

/** Lets one place show whatever was thrown. @param {unknown} error */
export function asRefusal(error) {
  return error instanceof Refusal ? error : new Refusal({ code: 'failed' }, String(error));
}
