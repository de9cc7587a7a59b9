// One view of a game: a transparent, focusable surface over the canvas, the buttons and the words.

import { add, targetOf } from "./elements.js";
import { addFullScreenButton, isFullScreen, toggleFullScreen } from "./fullscreen.js";
import { keepKeys, undoOrRedo } from "./keys.js";
import { announce, fit, onRunKey, paneOf, runInPlace, wasJustRun } from "./placement.js";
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
// What the prompt says before a click and after it, and what a screen reader says of the board.
const GAME_WORDS = {
  unfocused: "Click to play",
  focused: "Arrows or W A S D move. Esc leaves.",
  label: "2048 board. Arrow keys or W A S D move the tiles, and Escape leaves.",
};
const TOUCH_WORDS = { ...GAME_WORDS, unfocused: "Swipe to play", focused: "Swipe to move." };
const REPLAY_WORDS = {
  unfocused: "Click for keys",
  focused: "Arrows step. Space plays. Esc leaves.",
  label: "2048 replay. Arrow keys step, Space plays, Home and End jump, and Escape leaves.",
};
const SMALL_BOARD = 420;
const FOR_THE_BROWSER = /^(PageUp|PageDown|Home|End)$/;
const NOT_REPEATED = ["n", "p", "h", "f", "Space"]; // while the key is held down
const SWIPE_PIXELS = 20;
const SETTLE_MS = 1000;
/** @param {string} text */
const readingMs = (text) => Math.min(20000, 3000 + 50 * text.length);
const WAITING = "Your key waits for a running cell, or for the connection.";
const STOPPED = "This board is from an earlier run. To play, run its cell again.";

/**
 * A letter of the game counts as itself. Any other key moves if it lies where W, A, S or D does.
 * Under an input method or another script, the commands go by their places too.
 * @param {KeyboardEvent} event
 * @param {Record<string, string>} meanings
 */
function keyOf(event, meanings) {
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
function listenForSwipes(surface, press) {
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
function fillBar(bar, screen) {
  const { controls, meanings } = screen.settings;
  bar.replaceChildren();
  if (controls === "replay") return [addSlider(bar, screen), addButtons(bar, REPLAY_BUTTONS, meanings)];
  return controls === "play" ? [addButtons(bar, GAME_BUTTONS, meanings)] : [];
}

/** @param {string} controls */
function wordsFor(controls) {
  if (controls === "replay") return REPLAY_WORDS;
  return matchMedia("(pointer: coarse)").matches ? TOUCH_WORDS : GAME_WORDS;
}

/**
 * Gives the function that shows notes. One that the next move ends stays until it can be read.
 * @param {HTMLElement} el
 * @returns {(notes: View["notes"]) => void}
 */
function addNotes(el) {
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

/**
 * Gives the function that brings this view up to date.
 * @param {HTMLElement} el
 * @param {Screen} screen
 * @param {AbortSignal} signal
 */
export function buildControls(el, screen, signal) {
  el.classList.add("w2048-input");
  const isNew = !screen.model.get("greeted");
  const prompt = add(el, "div", "w2048-prompt", "", { "aria-hidden": true });
  const unfocused = add(prompt, "span", "w2048-unfocused");
  const focused = add(prompt, "span", "w2048-focused");
  add(prompt, "span", "w2048-waiting", WAITING);
  add(prompt, "span", "w2048-orphaned", STOPPED);
  const status = add(el, "div", "w2048-status");
  const showNotes = addNotes(el);
  const surface = add(el, "div", "w2048-surface", "", { tabindex: 0, role: "application" });
  const bar = add(el, "div", "w2048-buttons");
  const essentials = add(el, "div", "w2048-essentials");
  const speech = add(el, "div", "w2048-speech", "", { role: "status", "aria-live": "polite" });

  /** @type {HTMLElement | null} */
  let root = null;
  /** @type {UpdatePart[]} */
  let barParts = [];
  const shown = { html: "", controls: "", measures: "" };
  const hasStopped = () => !!root?.classList.contains("jupyter-widgets-disconnected");
  const isOff = () => hasStopped() || screen.settings.disabled;
  const refit = () => {
    if (!root?.isConnected) return;
    fit(root, screen.view.size, screen.settings);
    root.toggleAttribute("data-small", surface.clientWidth <= SMALL_BOARD);
    if (isFullScreen(root)) screen.enlarge(surface.getBoundingClientRect().width / screen.settings.width);
  };
  /** @param {string} controls */
  const changeControls = (controls) => {
    // The focus would be lost with its button, and the next keys would go to the notebook.
    if (bar.contains(document.activeElement)) surface.focus({ preventScroll: true });
    barParts = fillBar(bar, screen);
    const words = wordsFor(controls);
    unfocused.textContent = words.unfocused;
    focused.textContent = words.focused;
    surface.ariaLabel = words.label;
  };
  const update = () => {
    const { view, waiting, settings } = screen;
    const html = view.html ?? "";
    const measures = `${view.size} ${settings.width} ${settings.controls} ${html.includes("w2048-stages")}`;
    // This HTML holds only numbers and our own words. A user's text comes as notes.
    if (html !== shown.html) status.innerHTML = html;
    if (settings.controls !== shown.controls) changeControls(settings.controls);
    if (measures !== shown.measures) refit();
    Object.assign(shown, { html, controls: settings.controls, measures });
    showNotes(view.notes ?? []);
    if (settings.disabled && bar.contains(document.activeElement)) surface.focus({ preventScroll: true });
    el.toggleAttribute("data-disabled", settings.disabled);
    prompt.dataset.state = hasStopped() ? "stopped" : waiting ? "waiting" : "";
    const said = hasStopped() ? STOPPED : waiting ? WAITING : (view.said ?? "");
    if (speech.textContent !== said) speech.textContent = said;
    for (const updatePart of barParts) updatePart(view, isOff());
  };

  /**
   * @param {string} key
   * @param {number} time
   */
  const press = (key, time = performance.now()) => {
    if (key === "f" && root) toggleFullScreen(root);
    else if (!isOff()) screen.press(key, time);
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { meanings } = screen.settings;
    const key = keyOf(event, meanings);
    if (!(event.repeat && NOT_REPEATED.includes(key))) press(key, event.timeStamp);
    return key in meanings || !FOR_THE_BROWSER.test(key);
  };
  keepKeys(el, onKey, signal);
  onRunKey(el, runInPlace, signal);
  listenForSwipes(surface, press);

  /**
   * A click on a button leaves the keys with the board, where they cannot harm the notebook.
   * @param {MouseEvent} event
   */
  const onPress = (event) => {
    if (event.button !== 0 || targetOf(event)?.closest(".w2048-note, input")) return;
    event.preventDefault();
    surface.focus({ preventScroll: true });
  };
  const reveal = () => essentials.scrollIntoView({ block: "nearest" });
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const key = targetOf(event)?.closest("[data-key]")?.getAttribute("data-key");
    if (key) press(key);
    else if (!targetOf(event)?.closest(".w2048-note, input")) reveal();
  };
  /** @param {HTMLElement} root */
  const join = (root) => {
    root.addEventListener("mousedown", onPress, { signal });
    root.addEventListener("click", onClick, { signal });
    root.addEventListener("fullscreenchange", refit, { signal });
    window.addEventListener("resize", refit, { signal });
    for (const part of [root, root.parentElement, paneOf(root)]) {
      if (part) sizes.observe(part);
    }
    changes.observe(root, { childList: true, attributeFilter: ["class"] });
    onRootChange();
    refit();
    if (announce(surface) || (isNew && wasJustRun(root))) keepInSight(root);
  };
  /**
   * The canvas gets its size a little later, and Lab scrolls as the output grows.
   * @param {HTMLElement} root
   */
  const keepInSight = (root) => {
    const growth = new ResizeObserver(() => {
      requestAnimationFrame(reveal);
      if ((root.querySelector("canvas")?.width ?? 0) > 1) setTimeout(() => growth.disconnect(), SETTLE_MS);
    });
    growth.observe(root);
  };
  const onRootChange = () => {
    // The canvas would trap Tab and the wheel, and report every move of the mouse.
    root?.querySelector("canvas")?.setAttribute("inert", "");
    if (hasStopped()) screen.giveUp();
    update();
  };
  const changes = new MutationObserver(onRootChange);
  // The view is put into its box only later.
  const sizes = new ResizeObserver(() => {
    const box = el.closest(".w2048");
    if (!root && box instanceof HTMLElement) {
      root = box;
      requestAnimationFrame(() => join(box));
    }
    requestAnimationFrame(refit);
  });
  sizes.observe(surface);
  signal.addEventListener("abort", () => {
    sizes.disconnect();
    changes.disconnect();
  });
  return update;
}
