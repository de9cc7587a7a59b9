// Keep keys from reaching the notebook.

import { cellOf, targetOf } from "./elements.js";

const FOR_THE_NOTEBOOK = /^(Tab|Shift|Control|Alt|Meta|CapsLock|F\d+)$/;

/** @param {KeyboardEvent} event */
export const runsCell = (event) =>
  event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey || event.altKey);

/**
 * "Undo" for Ctrl+Z, "Redo" for Ctrl+Shift+Z and Ctrl+Y, the same with Cmd, and else null.
 * @param {KeyboardEvent} event
 */
export function undoOrRedo(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return null;
  const isLatin = /^[ -~]$/.test(event.key);
  const letter = (isLatin ? event.key : event.code.replace(/^Key/, "")).toLowerCase();
  if (letter === "z") return event.shiftKey ? "Redo" : "Undo";
  return letter === "y" ? "Redo" : null;
}

/**
 * Give the keys back to the notebook.
 * @param {HTMLElement | SVGElement} focused
 */
export function leave(focused) {
  focused.blur();
  cellOf(focused)?.focus({ preventScroll: true });
}

/**
 * While the focus is inside `el`, plain keys go to `handle` and never to the notebook's shortcuts.
 * So do the chords for undo and redo, with which the browser would change a cell's code.
 * Escape is handled too, and then gives the focus back.
 * @param {HTMLElement} el
 * @param {(event: KeyboardEvent) => unknown} handle
 * @param {AbortSignal} signal
 */
export function keepKeys(el, handle, signal) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const target = targetOf(event);
    if (!target || !el.contains(target)) return;
    const command = undoOrRedo(event);
    const isChord = event.ctrlKey || event.metaKey || event.altKey;
    if (!command && (isChord || runsCell(event) || FOR_THE_NOTEBOOK.test(event.key))) return;
    event.stopImmediatePropagation();
    if (target.localName === "button" && (event.key === "Enter" || event.key === " ")) return;
    const isForTheBrowser = handle(event) === false;
    if (command || !isForTheBrowser) event.preventDefault();
    if (event.key === "Escape" && document.fullscreenElement) document.exitFullscreen();
    else if (event.key === "Escape") leave(target);
  };
  // Notebook 7 takes its shortcuts on the document, in the capture phase. Only the window is
  // earlier: from the element itself, "d d" would still delete the widget's own cell.
  window.addEventListener("keydown", onKey, { capture: true, signal });
}
