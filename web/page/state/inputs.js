// Keys and clicks take effect in the order in which they came, however slow the engine is.

/** @typedef {{action: () => void, isReady: () => boolean}} Input */

export class Inputs {
  /** @type {Input[]} */
  #waiting = [];

  /** Acts once `isReady` holds, and all earlier inputs have acted. @param {() => void} action */
  add(action, isReady = () => true) {
    this.#waiting.push({ action, isReady });
    this.takeReady();
  }

  /** Call this whenever an answer has come. */
  takeReady() {
    while (this.#waiting[0]?.isReady()) this.#waiting.shift()?.action();
  }

  /** The game for which they were meant has gone. */
  clear() {
    this.#waiting = [];
  }
}
