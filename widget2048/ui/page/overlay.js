// All that belongs to the board: the surface that takes the keys, the veil, the indexes, and a
// message, which is the hint or an ending. It lies in the canvas's own box, and so has its size.

import { add } from "./elements.js";

// In ems. On a smaller board a message would hide whole rows, so it takes the prompt's place.
const ROOMY_BOARD = { width: 32.5, height: 12 };
const INDEX_EMS = 1.5; // the room that one index needs
const INDEX_STEPS = [1, 2, 5, 10, 20]; // where cells are smaller than that, only some get theirs

export class Overlay {
  el = document.createElement("div");
  surface = add(this.el, "div", "w2048-surface", "", { role: "application" });
  veil = add(this.el, "div", "w2048-veils");
  message = add(this.el, "div", "w2048-message");
  indexes = add(this.el, "div", "w2048-indexes", "", { "aria-hidden": true });
  /** @type {number[] | null} */
  shape = null; // rows and columns, if they have their indexes

  /**
   * @param {HTMLElement} prompt
   * @param {AbortSignal} signal
   */
  constructor(prompt, signal) {
    this.prompt = prompt;
    this.el.className = "w2048-overlay";
    const sizes = new ResizeObserver(() => requestAnimationFrame(() => this.arrange()));
    sizes.observe(this.el);
    signal.addEventListener("abort", () => {
      sizes.disconnect();
      this.el.remove();
    });
  }

  /** @param {number[] | null} shape */
  setIndexes(shape) {
    this.shape = shape;
    this.arrange();
  }

  arrange() {
    if (!this.el.isConnected) return;
    const em = parseFloat(getComputedStyle(this.el).fontSize);
    const width = this.el.clientWidth / em;
    const height = this.el.clientHeight / em;
    const isRoomy = width > ROOMY_BOARD.width && height > ROOMY_BOARD.height;
    const place = isRoomy ? this.el : this.prompt;
    if (this.message.parentElement !== place) place.append(this.message);

    this.indexes.replaceChildren();
    if (!this.shape) return;
    const [rows, columns] = this.shape;
    const step = INDEX_STEPS.find((each) => (each * width) / columns >= INDEX_EMS) ?? Infinity;
    this.addIndexes("w2048-row", "top", rows, step);
    this.addIndexes("w2048-column", "left", columns, step);
  }

  /**
   * @param {string} className
   * @param {"top" | "left"} side
   * @param {number} count
   * @param {number} step
   */
  addIndexes(className, side, count, step) {
    for (let index = 0; index < count; index += step) {
      add(this.indexes, "span", className, index).style[side] = `${(100 * (index + 0.5)) / count}%`;
    }
  }
}
