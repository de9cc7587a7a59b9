// Keeps the whole game in view: it fits the pane, and stays there when its cell runs again.

import { cellOf, targetOf } from "./elements.js";
import { isFullScreen } from "./fullscreen.js";
import { keepKeys, runsCell } from "./keys.js";
/** @import { Settings } from "./screen.js" */

const MARGIN = 24;
const GAP = 12; // between the board and the column beside it
const SIDE_WIDTH = [250, 480]; // of the column beside the board, at least and at most
const BARS_HEIGHT = 140; // of the scores above the board and the buttons below it
const SMALLEST_BOARD = 160;
const SMALLEST_BARS = 240; // the width that the scores and the buttons need
const STAGES_WIDTH = [400, 600]; // of that column, when it has the stages of a move
const INDEXES = 20; // the room for them, above the board and to its left
const PROJECTED = { width: 1090, height: 520 }; // the room that is scaled up to the full screen
const HOST_HEIGHT = 230; // of the browser's and the editor's bars, around a frame

/** @param {HTMLElement} root */
export const paneOf = (root) => root.closest(".jp-WindowedPanel-outer, .jp-MainAreaWidget");

/**
 * VS Code and Colab put outputs in a frame, whose height says nothing of what can be seen.
 * @param {HTMLElement} root
 */
function visibleHeight(root) {
  if (isFullScreen(root)) return root.clientHeight;
  const inWindow = window === top ? innerHeight : outerHeight - HOST_HEIGHT;
  return paneOf(root)?.clientHeight || inWindow;
}

/**
 * Whether any box around the widget has others to its left or right.
 * @param {HTMLElement} root
 */
function isInARow(root) {
  for (let box = root.parentElement; box?.matches(".jupyter-widgets"); box = box.parentElement) {
    const { display, flexDirection } = getComputedStyle(box);
    const goesAcross = display.endsWith("grid") || (display.endsWith("flex") && flexDirection.startsWith("row"));
    if (goesAcross && box.children.length > 1) return true;
  }
  return false;
}

/**
 * The width of the border and the padding that the widget's `layout` gives it.
 * @param {HTMLElement} root
 */
function frameOf(root) {
  if (isFullScreen(root)) return 2 * MARGIN;
  const { paddingLeft, paddingRight } = getComputedStyle(root);
  return root.offsetWidth - root.clientWidth + parseFloat(paddingLeft) + parseFloat(paddingRight);
}

/**
 * The width that the widget could have, within its box and its `layout`.
 * @param {HTMLElement} root
 */
function roomAcross(root) {
  root.style.setProperty("--w2048-width", `${window.innerWidth}px`);
  return root.offsetWidth - frameOf(root);
}

/**
 * The scores, buttons and notes stand beside the board, unless that would make it smaller, or other
 * widgets stand there. The style sheet shrinks the board further if the widget gets less width.
 * @param {HTMLElement} root
 * @param {number[] | undefined} size
 * @param {Settings} settings
 */
export function fit(root, size, settings) {
  const [width, height] = size ?? [1, 1];
  /** @param {number} room */
  const widthFor = (room) => Math.max(SMALLEST_BOARD, Math.floor((room * width) / height));
  /**
   * @param {string} layout
   * @param {number} board
   * @param {number} whole
   */
  const place = (layout, board, whole) => {
    root.dataset.layout = layout;
    root.style.setProperty("--w2048-board", `${board}px`);
    root.style.setProperty("--w2048-width", `${whole + frameOf(root)}px`);
  };
  const isProjected = isFullScreen(root);
  const zoom = Math.min(innerWidth / PROJECTED.width, innerHeight / PROJECTED.height);
  root.style.zoom = isProjected ? String(zoom) : "";
  root.dataset.controls = settings.controls;
  const explains = root.toggleAttribute("data-explains", !!root.querySelector(".w2048-stages"));
  const [narrowest, widest] = explains ? STAGES_WIDTH : SIDE_WIDTH;

  const asked = parseFloat(root.querySelector("canvas")?.style.width ?? "") || settings.width;
  const wanted = isProjected ? root.clientWidth - 2 * MARGIN : asked;
  const down = visibleHeight(root) - MARGIN - (explains ? INDEXES : 0);
  root.style.setProperty("--w2048-shape", `${width} / ${height}`);
  root.style.setProperty("--w2048-stages-height", `${Math.max(SMALLEST_BOARD, down - BARS_HEIGHT + 40)}px`);
  const alone = Math.min(wanted, widthFor(down));
  const stacked = Math.min(wanted, widthFor(down - BARS_HEIGHT));
  if (settings.controls === "none" && !explains) return place("alone", alone, alone);
  if (isInARow(root) && !isProjected) return place("in-a-row", stacked, Math.max(stacked, SMALLEST_BARS));

  const across = roomAcross(root);
  const beside = Math.min(alone, across - GAP - (explains && isProjected ? widest : narrowest));
  // Below the board, the stages would be out of sight.
  const smallest = explains ? Math.min(stacked, 2 * SMALLEST_BOARD) : Math.min(stacked, across);
  if (beside >= smallest) place("beside", beside, beside + GAP + widest);
  else place("stacked", stacked, Math.max(stacked, SMALLEST_BARS));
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
 * @param {HTMLElement} cell
 */
export function runInPlace(cell) {
  const done = new AbortController();
  const { signal } = done;
  /** @param {Event} event */
  const takeOver = (event) => {
    event.preventDefault();
    targetOf(event)?.focus({ preventScroll: true });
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
    handle(cell);
  };
  window.addEventListener("keydown", onKey, { capture: true, signal });
}
