// The bar of buttons, and a replay's slider.

import { add } from "./elements.js";
import { addFullScreenButton } from "./fullscreen.js";
/** @import { Screen, View } from "./screen.js" */
/** @typedef {(view: View, isOff: boolean) => void} UpdatePart */

// Each button's key and its text. An arrow has a label for screen readers too.
const GAME_BUTTONS = [
  ["ArrowLeft", "←", "Move left"],
  ["ArrowUp", "↑", "Move up"],
  ["ArrowDown", "↓", "Move down"],
  ["ArrowRight", "→", "Move right"],
  ["u", "Undo"],
  ["r", "Redo"],
  ["h", "Hint"],
  ["p", "Autoplay"],
  ["n", "New game"],
];
const REPLAY_BUTTONS = [
  ["ArrowLeft", "←", "One move back"],
  ["ArrowRight", "→", "One move on"],
  ["Space", "Play"],
];

/**
 * Gives the function that brings the buttons up to date.
 * @param {HTMLElement} bar
 * @param {string[][]} table
 * @param {Record<string, string>} meanings
 * @returns {UpdatePart}
 */
function addButtons(bar, table, meanings) {
  const groups = [add(bar, "div", "w2048-arrows"), add(bar, "div", "w2048-actions")];
  /** @type {[HTMLButtonElement, string][]} */
  const buttons = [];
  for (const [key, text, label] of table) {
    const meaning = meanings[key.toLowerCase()];
    if (!meaning) continue;
    const names = { "data-key": key, "aria-label": label ?? text, "aria-keyshortcuts": key };
    const button = add(groups[label ? 0 : 1], "button", "", text, { type: "button", ...names });
    if (!label) add(button, "kbd", "", key.length === 1 ? key.toUpperCase() : key);
    buttons.push([button, meaning]);
  }
  addFullScreenButton(groups[0]);
  return (view, isOff) => {
    for (const [button, meaning] of buttons) {
      button.ariaDisabled = String(isOff || !!view.off?.includes(meaning));
      if (button.dataset.key === "p") button.ariaPressed = String(!!view.playing);
      if (button.dataset.key === "Space") {
        button.ariaLabel = view.playing ? "Pause" : "Play";
        button.childNodes[0].nodeValue = button.ariaLabel;
      }
    }
  };
}

/**
 * Gives the function that brings a replay's slider up to date.
 * @param {HTMLElement} bar
 * @param {Screen} screen
 * @returns {UpdatePart}
 */
function addSlider(bar, screen) {
  const row = add(bar, "div", "w2048-timeline");
  const slider = add(row, "input", "", "", { type: "range", min: 0, "aria-label": "Move" });
  const label = add(row, "span", "w2048-move", "", { "aria-hidden": true });
  slider.addEventListener("input", () => screen.drag(slider.valueAsNumber));
  // Safari gives a clicked slider no focus, and the keys would stay with the notebook.
  slider.addEventListener("click", () => slider.focus({ preventScroll: true }));
  return (view, isOff) => {
    const [number, total, words] = view.slider ?? [0, 0, ""];
    slider.max = String(total);
    slider.disabled = isOff;
    slider.ariaValueText = words;
    label.textContent = words;
    if (!screen.unanswered.length) slider.valueAsNumber = number; // or it would jump back from the hand
  };
}

/**
 * Fills the bar anew, and gives the functions that bring its parts up to date.
 * @param {HTMLElement} bar
 * @param {Screen} screen
 */
export function fillBar(bar, screen) {
  const { controls, meanings } = screen.settings;
  bar.replaceChildren();
  if (controls === "replay") return [addSlider(bar, screen), addButtons(bar, REPLAY_BUTTONS, meanings)];
  return controls === "play" ? [addButtons(bar, GAME_BUTTONS, meanings)] : [];
}
