// The notes beside the board.

import { add } from "./elements.js";
/** @import { View } from "./screen.js" */

/** @param {string} text */
const readingMs = (text) => Math.min(20000, 3000 + 50 * text.length);

/** @param {HTMLElement} el */
export const hasNotes = (el) => !!el.querySelector(".w2048-note");

/**
 * Gives the function that shows notes. One that the next move ends stays until it can be read.
 * @param {HTMLElement} el
 * @returns {(notes: View["notes"]) => void}
 */
export function addNotes(el) {
  const box = add(el, "div", "w2048-notes");
  let shown = "[]";
  let readAt = 0;
  let timer = 0;
  return (notes) => {
    if (JSON.stringify(notes) === shown) return;
    shown = JSON.stringify(notes);
    clearTimeout(timer);
    box.classList.toggle("w2048-earlier", !notes.length);
    if (!notes.length) {
      timer = setTimeout(() => box.replaceChildren(), readAt - performance.now());
      return;
    }
    box.replaceChildren();
    for (const [text, code] of notes) add(box, "div", `w2048-note${code ? " w2048-code" : ""}`, text);
    readAt = performance.now() + readingMs(box.textContent);
  };
}
