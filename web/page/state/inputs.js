// Keys and clicks take effect in the order in which they came, however slow the engine is.

/** @typedef {{action: () => void, isReady: () => boolean}} Input */

export class Inputs {
  /** @type {Input[]} */
  #waiting = [];
  #isHeld = false;

  /** Acts once `isReady` holds, and all earlier inputs have acted. @param {() => void} action */
  add(action, isReady = () => true) {
    this.#waiting.push({ action, isReady });
    this.takeReady();
  }

  /** Call this whenever an answer has come. */
  takeReady() {
    while (!this.#isHeld && this.#waiting[0]?.isReady()) this.#waiting.shift()?.action();
  }

  /** Another game is coming. Inputs that wait were not meant for it, and later ones are. */
  hold() {
    this.#waiting = [];
    this.#isHeld = true;
  }

  release() {
    this.#isHeld = false;
    this.takeReady();
  }
}
