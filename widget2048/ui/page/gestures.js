// From a key or a swipe to the name of one of the game's keys.

import { undoOrRedo } from "./keys.js";

const SWIPE_PIXELS = 20;

/**
 * A letter of the game counts as itself. Any other key moves if it lies where W, A, S or D does.
 * Under an input method or another script, the commands go by their places too.
 * @param {KeyboardEvent} event
 * @param {Record<string, string>} meanings
 */
export function keyOf(event, meanings) {
  const { key, code } = event;
  const command = undoOrRedo(event);
  if (command) return command;
  if (key === " ") return "Space";
  if (key.toLowerCase() in meanings || key === "F") return key.toLowerCase();
  const place = code.replace(/^Key/, "").toLowerCase();
  const isOtherScript = /^[\p{L}\p{M}]$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return key === "Process" || isOtherScript || /^Key[WASD]$/.test(code) ? place : key;
}

/**
 * @param {HTMLElement} surface
 * @param {(key: string) => void} press
 */
export function listenForSwipes(surface, press) {
  /** @type {PointerEvent | null} */
  let start = null;
  surface.addEventListener("pointerdown", (event) => {
    start = event.isPrimary && event.button === 0 ? event : null;
    if (!start) return;
    surface.focus({ preventScroll: true });
    surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointerup", (event) => {
    if (!start) return;
    const [dx, dy] = [event.clientX - start.clientX, event.clientY - start.clientY];
    start = null;
    if (Math.max(Math.abs(dx), Math.abs(dy)) < SWIPE_PIXELS) return;
    if (Math.abs(dx) > Math.abs(dy)) press(dx < 0 ? "ArrowLeft" : "ArrowRight");
    else press(dy < 0 ? "ArrowUp" : "ArrowDown");
  });
}
