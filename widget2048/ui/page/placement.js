// Keeps the whole game in view: it fits the pane, and stays there when its cell runs again.

const MARGIN = 24;
const SIDE_WIDTH = [250, 480]; // of the column beside the board, at least and at most
const BARS_HEIGHT = 140; // of the scores above the board and the buttons below it
const SMALLEST_BOARD = 160;
const HOST_HEIGHT = 230; // of the browser's and the editor's bars, around a frame

const paneOf = (root) => root.closest(".jp-WindowedPanel-outer, .jp-MainAreaWidget");

// VS Code and Colab put outputs in a frame, whose height says nothing of what can be seen.
function visibleHeight(root) {
  const inWindow = window === top ? innerHeight : outerHeight - HOST_HEIGHT;
  return paneOf(root)?.clientHeight || inWindow;
}

// The scores, buttons and notes stand beside the board, unless that would make it smaller.
function fit(root, [width, height] = [1, 1]) {
  const widthFor = (room) => Math.max(SMALLEST_BOARD, Math.floor((room * width) / height));
  const right = root.parentElement.getBoundingClientRect().right;
  const [across, down] = [right - root.getBoundingClientRect().left - MARGIN, visibleHeight(root) - MARGIN];
  const wanted = parseFloat(root.style.width) || across;
  const stacked = Math.min(wanted, widthFor(down - BARS_HEIGHT));
  const beside = Math.min(wanted, widthFor(down), across - SIDE_WIDTH[0]);
  const isBeside = beside >= Math.min(stacked, across) && !root.nextElementSibling;
  root.dataset.layout = isBeside ? "beside" : "stacked";
  root.style.setProperty("--w2048-board", `${isBeside ? beside : stacked}px`);
  root.style.setProperty("--w2048-side", `${Math.min(SIDE_WIDTH[1], across - beside)}px`);
}

// Shift+Enter in a cell selects the next one. Whoever has gone further, or is typing, is left alone.
function wasJustRun(root) {
  const cell = root.closest(".jp-Cell");
  const isTyping = document.activeElement?.isContentEditable && document.activeElement.textContent;
  return !isTyping && [cell, cell?.nextElementSibling].some((c) => c?.matches(".jp-mod-active"));
}

// Shift+Enter on the board would scroll on, and leave a player's next keys to the notebook, where
// "d d" deletes a cell. So the cell runs in place, and its keys are held until a new board arrives.
function runInPlace(cell) {
  const done = new AbortController();
  const { signal } = done;
  const takeOver = (event) => (event.preventDefault(), event.target.focus({ preventScroll: true }));
  cell.focus({ preventScroll: true });
  cell.dispatchEvent(new KeyboardEvent("keydown", { bubbles: true, ctrlKey: true, key: "Enter", keyCode: 13 }));
  keepKeys(cell, (event) => event.key === "Escape" && done.abort(), signal);
  cell.addEventListener("w2048-arrival", (event) => (takeOver(event), done.abort()), { signal });
  cell.addEventListener("focusin", (event) => event.target === cell || done.abort(), { signal });
  window.addEventListener("pointerdown", () => done.abort(), { capture: true, signal });
}

// Whether a board that ran its cell has handed the keys on to this one.
function announce(surface) {
  return !surface.dispatchEvent(new Event("w2048-arrival", { bubbles: true, cancelable: true }));
}

function keepInPlaceOnRun(el, signal) {
  const onKey = (event) => {
    const runsCell = event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey || event.altKey);
    if (!runsCell || !el.contains(event.composedPath()[0]) || !el.closest(".jp-Cell")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    runInPlace(el.closest(".jp-Cell"));
  };
  window.addEventListener("keydown", onKey, { capture: true, signal });
}
