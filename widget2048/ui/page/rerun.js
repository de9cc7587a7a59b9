// Keeps the game in sight and the keys with it, when its cell runs.

import { cellOf, targetOf } from "./elements.js";
import { toggleFullScreen } from "./fullscreen.js";
import { keepKeys, runsCell } from "./keys.js";

const SETTLE_MS = 1000;

/**
 * Scroll no further than it takes to show the buttons, the board and the scores.
 * @param {HTMLElement} root
 */
export function reveal(root) {
  for (const part of [".w2048-buttons", ".w2048-board", ".w2048-head"]) {
    root.querySelector(part)?.scrollIntoView({ block: "nearest" });
  }
}

/**
 * Lab scrolls as the output grows, so this goes on for a moment.
 * @param {HTMLElement} root
 */
export function keepInSight(root) {
  const growth = new ResizeObserver(() => {
    requestAnimationFrame(() => reveal(root));
    setTimeout(() => growth.disconnect(), SETTLE_MS);
  });
  growth.observe(root);
}

/**
 * Shift+Enter in a cell selects the next one. Whoever has gone further, or is typing, is left alone.
 * @param {HTMLElement} root
 */
export function wasJustRun(root) {
  const cell = root.closest(".jp-Cell");
  const active = document.activeElement;
  const isTyping = active instanceof HTMLElement && active.isContentEditable && active.textContent;
  return !isTyping && [cell, cell?.nextElementSibling].some((c) => c?.matches(".jp-mod-active"));
}

/**
 * Shift+Enter on the board would scroll on, and leave a player's next keys to the notebook, where
 * "d d" deletes a cell. So the cell runs in place, and its keys are held until a new board arrives.
 * That one takes over the full screen too, if the browser still counts the key as its cause.
 * @param {HTMLElement} cell
 */
export async function runInPlace(cell) {
  const wasFullScreen = !!document.fullscreenElement;
  if (wasFullScreen) await document.exitFullscreen(); // until then, the cell can take no focus
  const done = new AbortController();
  const { signal } = done;
  /** @param {Event} event */
  const takeOver = (event) => {
    event.preventDefault();
    const surface = targetOf(event);
    const root = surface?.closest(".w2048");
    surface?.focus({ preventScroll: true });
    if (wasFullScreen && root) toggleFullScreen(root);
    done.abort();
  };
  cell.focus({ preventScroll: true });
  cell.dispatchEvent(new KeyboardEvent("keydown", { bubbles: true, ctrlKey: true, key: "Enter", keyCode: 13 }));
  keepKeys(cell, (event) => event.key === "Escape" && done.abort(), signal);
  onRunKey(cell, () => {}, signal); // the cell is already on its way
  cell.addEventListener("w2048-arrival", takeOver, { signal });
  cell.addEventListener("focusin", (event) => event.target === cell || done.abort(), { signal });
  window.addEventListener("pointerdown", () => done.abort(), { capture: true, signal });
}

/**
 * Whether a board that ran its cell has handed the keys on to this one.
 * @param {HTMLElement} surface
 */
export function announce(surface) {
  return !surface.dispatchEvent(new Event("w2048-arrival", { bubbles: true, cancelable: true }));
}

/**
 * Takes the keys that run a cell from the notebook, while the focus is inside `el`.
 * @param {HTMLElement} el
 * @param {(cell: HTMLElement) => void} handle
 * @param {AbortSignal} signal
 */
export function onRunKey(el, handle, signal) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const cell = cellOf(el);
    if (!cell || !runsCell(event) || !el.contains(targetOf(event))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!event.repeat) handle(cell);
  };
  window.addEventListener("keydown", onKey, { capture: true, signal });
}
