// Chooses the board's size, and whether the other parts stand beside it. game.css does the rest.

import { isFullScreen } from "./fullscreen.js";
import { hasNotes } from "./notes.js";
/** @import { Settings, View } from "./screen.js" */

// In pixels of the notebook. On the full screen, all but the margin grow with the text.
const MARGIN = 24; // above and below, together
const GAP = 12; // between the board and the column beside it
const INDEXES = 20; // the room for them, above the board and to its left
const SIDE = { least: 240, most: 420 }; // the width for the scores and the buttons
const SIDE_WITH_STAGES = { least: 470, most: 600 }; // four stages to a line
const SMALLEST_BOARD = 160; // along its longer side. In a lower pane, it scrolls
const GOOD_BOARD = 320; // stages in sight are worth more than a larger one
const SMALLEST_MESSAGE = 140; // the width that an ending needs
const PROJECTED = { width: 1090, height: 520 }; // on a larger full screen, the text grows
const HOST_HEIGHT = 230; // of the browser's and the editor's bars, around a frame

/** @type {WeakMap<HTMLElement, number>} */
const inTheNotebook = new WeakMap(); // each board's width there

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
 * @param {HTMLElement} root
 * @param {string} layout
 * @param {number} board its width
 * @param {number} bars the width of the scores and the buttons
 */
function place(root, layout, board, bars) {
  root.dataset.layout = layout;
  root.style.setProperty("--w2048-board", `${board}px`);
  root.style.setProperty("--w2048-bars", `${bars}px`);
}

/**
 * The width that the widget could fill, within its box and its `layout`.
 * @param {HTMLElement} root
 */
function roomAcross(root) {
  place(root, "stacked", 0, innerWidth);
  return parseFloat(getComputedStyle(root).gridTemplateColumns);
}

/**
 * The height that the other parts take above and below the board. The stages may scroll.
 * @param {HTMLElement} root
 */
function barsHeight(root) {
  const parts = [".w2048-head", ".w2048-buttons"];
  if (root.dataset.layout !== "in-a-row") parts.push(".w2048-notes"); // boards in a row stay alike
  const gap = parseFloat(getComputedStyle(root).rowGap);
  let total = 0;
  for (const part of root.querySelectorAll(parts.join())) {
    if (part.clientHeight) total += part.clientHeight + gap;
  }
  return total;
}

/**
 * Lays the widget out, and gives the board's width. The other parts stand beside the board, unless
 * that would make it smaller, or other widgets stand there.
 * @param {HTMLElement} root
 * @param {View} view
 * @param {Settings} settings
 * @param {{ wanted: number, least: number, scale: number }} sizes of the board, and of the text
 */
function arrange(root, view, settings, { wanted, least, scale }) {
  root.style.setProperty("--w2048-scale", String(scale));
  const [width, height] = view.size;
  const indexes = view.indexes ? INDEXES * scale : 0;
  const down = visibleHeight(root) - MARGIN - indexes;
  /** @param {number} room */
  const widthFor = (room) => {
    const smallest = SMALLEST_BOARD * Math.min(1, width / height);
    return Math.floor(Math.min(wanted, Math.max(smallest, (room * width) / height)));
  };

  const inARow = isInARow(root) && !isFullScreen(root);
  const across = inARow ? Infinity : roomAcross(root) - indexes;
  const isAlone = settings.controls === "none" && !view.indexes && !hasNotes(root);
  const side = view.indexes ? SIDE_WITH_STAGES : SIDE;
  let narrowest = inARow ? SIDE.least : side.least;
  if (isAlone) narrowest = SMALLEST_MESSAGE;
  /** @param {number} board */
  const stack = (board) => {
    const bars = Math.max(board + indexes, narrowest * scale);
    place(root, inARow ? "in-a-row" : "stacked", board, bars);
    return Math.min(board, widthFor(down - barsHeight(root)));
  };
  // The bars wrap, so a narrower board may have less height left. This ends once it fits.
  let stacked = Math.min(widthFor(down), across);
  for (let fitting = stack(stacked); fitting < stacked; fitting = stack(stacked)) stacked = fitting;
  if (inARow || isAlone) return stacked;

  const beside = Math.min(widthFor(down), across - (GAP + side.least) * scale);
  const enough = view.indexes ? Math.max(GOOD_BOARD, least) : Infinity;
  if (beside < Math.min(stacked, enough)) return stacked;
  place(root, "beside", beside, side.most * scale);
  return beside;
}

/**
 * @param {HTMLElement} root
 * @param {View} view
 * @param {Settings} settings
 */
export function fit(root, view, settings) {
  if (!view.size) return;
  root.dataset.controls = settings.controls;
  root.toggleAttribute("data-indexes", !!view.indexes);
  root.style.setProperty("--w2048-shape", view.size.join(" / "));
  if (!isFullScreen(root)) {
    inTheNotebook.set(root, arrange(root, view, settings, { wanted: view.width, least: 0, scale: 1 }));
    return;
  }
  // The board takes all the room there is. The text grows too, but never at the board's cost.
  const sizes = { wanted: Infinity, least: inTheNotebook.get(root) ?? 0 };
  const scale = Math.max(1, Math.min(innerWidth / PROJECTED.width, innerHeight / PROJECTED.height));
  const board = arrange(root, view, settings, { ...sizes, scale });
  if (board < sizes.least) arrange(root, view, settings, { ...sizes, scale: 1 });
}
