// One view of a game: it makes the parts around the canvas, and keeps them up to date.

import { fillBar } from "./buttons.js";
import { add, targetOf } from "./elements.js";
import { isFullScreen, toggleFullScreen } from "./fullscreen.js";
import { keyOf, listenForSwipes } from "./gestures.js";
import { keepKeys, leave } from "./keys.js";
import { fit, paneOf } from "./layout.js";
import { addNotes, hasNotes } from "./notes.js";
import { Overlay } from "./overlay.js";
import { announce, keepInSight, onRunKey, reveal, runInPlace, wasJustRun } from "./rerun.js";
/** @import { UpdatePart } from "./buttons.js" */
/** @import { Screen } from "./screen.js" */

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
const FOR_THE_BROWSER = /^(PageUp|PageDown|Home|End)$/;
const NOT_REPEATED = ["n", "p", "h", "f", "Space"]; // while the key is held down
const WAITING = "Your key waits for a running cell, or for the connection.";
const STOPPED = "This board is from an earlier run. To play, run its cell again.";

/** @param {string} controls */
function wordsFor(controls) {
  if (controls === "replay") return REPLAY_WORDS;
  return matchMedia("(pointer: coarse)").matches ? TOUCH_WORDS : GAME_WORDS;
}

export class Controls {
  /** @type {HTMLElement | null} */
  root = null; // the widget's box, into which this view is put only later
  /** @type {UpdatePart[]} */
  barParts = [];
  /** @type {Record<string, string>} */
  shown = {}; // what each part was last given
  wantsFocus = false;

  /**
   * @param {HTMLElement} el
   * @param {Screen} screen
   * @param {AbortSignal} signal
   */
  constructor(el, screen, signal) {
    this.el = el;
    this.screen = screen;
    this.signal = signal;
    this.isNew = !screen.model.get("greeted");
    el.classList.add("w2048-side");
    const head = add(el, "div", "w2048-head");
    this.prompt = add(head, "div", "w2048-prompt");
    const unspoken = { "aria-hidden": true }; // `speech` says it all
    this.unfocused = add(this.prompt, "span", "w2048-unfocused", "", unspoken);
    this.focused = add(this.prompt, "span", "w2048-focused", "", unspoken);
    add(this.prompt, "span", "w2048-waiting", WAITING, unspoken);
    add(this.prompt, "span", "w2048-orphaned", STOPPED, unspoken);
    const banner = add(this.prompt, "div", "w2048-message");
    const scores = add(head, "div", "w2048-scores");
    this.bar = add(el, "div", "w2048-buttons");
    this.showNotes = addNotes(el);
    const stages = add(el, "div", "w2048-stages", "", unspoken);
    this.speech = add(el, "div", "w2048-speech", "", { role: "status", "aria-live": "polite" });
    this.overlay = new Overlay(this.prompt, signal);
    this.surface = this.overlay.surface;
    /** @type {Record<string, HTMLElement>} */
    this.kernelsParts = { scores, banner, stages, veil: this.overlay.veil, message: this.overlay.message };
    listenForSwipes(this.surface, (key) => this.press(key));

    this.sizes = new ResizeObserver(() => requestAnimationFrame(() => this.onResize()));
    this.sizes.observe(this.speech);
    this.changes = new MutationObserver(() => this.onRootChange());
    signal.addEventListener("abort", () => {
      this.sizes.disconnect();
      this.changes.disconnect();
    });
  }

  get hasStopped() {
    return !!this.root?.classList.contains("jupyter-widgets-disconnected");
  }

  get isOff() {
    return this.hasStopped || this.screen.settings.disabled;
  }

  /**
   * Whether a part must change, since it was last given something else.
   * @param {string} part
   * @param {string} value
   */
  isNews(part, value) {
    const before = this.shown[part] ?? "";
    this.shown[part] = value;
    return value !== before;
  }

  update() {
    const { view, waiting, settings } = this.screen;
    const hadMessage = !!this.shown.message;
    for (const [name, part] of Object.entries(this.kernelsParts)) {
      // This HTML holds only numbers and our own words. A user's text comes as notes.
      const html = view.html?.[name] ?? "";
      if (this.isNews(name, html)) part.innerHTML = html;
    }
    if (this.isNews("settings", JSON.stringify(settings))) this.applySettings();
    this.showNotes(view.notes ?? []);
    const measures = [view.size, view.width, view.indexes, settings.controls, hasNotes(this.el)];
    if (this.isNews("measures", String(measures))) this.refit();
    let [state, said] = ["", view.said ?? ""];
    if (waiting) [state, said] = ["waiting", WAITING];
    if (this.hasStopped) [state, said] = ["stopped", STOPPED];
    this.prompt.dataset.state = state;
    if (this.isNews("speech", said)) this.speech.textContent = said;
    for (const updatePart of this.barParts) updatePart(view, this.isOff);
    if (!hadMessage && this.surface.matches(":focus")) {
      this.overlay.message.firstElementChild?.scrollIntoView({ block: "nearest" });
    }
  }

  applySettings() {
    const { controls, disabled, tabbable, tooltip } = this.screen.settings;
    // The focus would be lost with its button, and the next keys would go to the notebook.
    if (this.bar.contains(document.activeElement)) this.setFocus(true);
    this.barParts = fillBar(this.bar, this.screen);
    const words = wordsFor(controls);
    this.unfocused.textContent = words.unfocused;
    this.focused.textContent = words.focused;
    this.surface.ariaLabel = words.label;
    this.surface.title = tooltip ?? "";
    this.el.toggleAttribute("data-disabled", disabled);
    for (const part of [this.surface, ...this.bar.querySelectorAll("button, input")]) {
      part.setAttribute("tabindex", tabbable === false ? "-1" : "0");
    }
  }

  /** @param {boolean} hasFocus */
  async setFocus(hasFocus) {
    this.wantsFocus = hasFocus && !this.surface.isConnected;
    if (!hasFocus && this.root && isFullScreen(this.root)) await document.exitFullscreen();
    const focused = this.root?.querySelector(":focus");
    if (hasFocus) this.surface.focus({ preventScroll: true });
    else if (focused instanceof HTMLElement) leave(focused);
  }

  // Keys and clicks

  /**
   * @param {string} key
   * @param {number} time
   */
  press(key, time = performance.now()) {
    if (key === "f" && this.root) toggleFullScreen(this.root);
    else if (!this.isOff) this.screen.press(key, time);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { meanings } = this.screen.settings;
    const key = keyOf(event, meanings);
    if (!(event.repeat && NOT_REPEATED.includes(key))) this.press(key, event.timeStamp);
    return key in meanings || !FOR_THE_BROWSER.test(key);
  }

  /**
   * A click on a button leaves the keys with the board, where they cannot harm the notebook.
   * @param {MouseEvent} event
   */
  onMouseDown(event) {
    if (event.button !== 0 || targetOf(event)?.closest("input")) return;
    if (targetOf(event)?.closest(".w2048-note") && !document.fullscreenElement) return; // to select its text
    event.preventDefault();
    this.setFocus(true);
  }

  /** @param {MouseEvent} event */
  onClick(event) {
    const target = targetOf(event);
    const key = target?.closest("[data-key]")?.getAttribute("data-key");
    if (key) this.press(key);
    else if (this.root && !target?.closest(".w2048-note, .w2048-stages, input")) reveal(this.root);
  }

  // The boxes around this view, which ipywidgets makes in its own time

  onResize() {
    const root = this.el.closest(".w2048");
    if (this.signal.aborted || !(root instanceof HTMLElement)) return;
    if (!this.root) this.join(root);
    // The root's own height changes with each note, and says nothing of the room.
    const room = [root.clientWidth, root.parentElement?.clientWidth, paneOf(root)?.clientHeight];
    if (this.isNews("room", String(room))) this.refit();
  }

  /** @param {HTMLElement} root */
  join(root) {
    const { signal } = this;
    this.root = root;
    keepKeys(root, (event) => this.onKey(event), signal);
    onRunKey(root, runInPlace, signal);
    root.addEventListener("mousedown", (event) => this.onMouseDown(event), { signal });
    root.addEventListener("click", (event) => this.onClick(event), { signal });
    root.addEventListener("fullscreenchange", () => this.refit(), { signal });
    window.addEventListener("resize", () => this.refit(), { signal });
    for (const part of [root, root.parentElement, paneOf(root)]) {
      if (part) this.sizes.observe(part);
    }
    this.changes.observe(root, { childList: true, attributeFilter: ["class"] });
    this.onRootChange();
  }

  onRootChange() {
    const { root } = this;
    const board = root?.querySelector(".w2048-board");
    if (root && board && !board.contains(this.surface)) this.cover(root, board);
    // The canvas would trap Tab and the wheel, and report every move of the mouse.
    board?.querySelector("canvas")?.setAttribute("inert", "");
    if (this.hasStopped) this.screen.giveUp();
    this.update();
  }

  /**
   * @param {HTMLElement} root
   * @param {Element} board
   */
  cover(root, board) {
    board.append(this.overlay.el);
    this.changes.observe(board, { childList: true });
    this.refit();
    if (this.wantsFocus) this.setFocus(true);
    if (announce(this.surface) || (this.isNew && wasJustRun(root))) keepInSight(root);
  }

  refit() {
    const { root, screen } = this;
    if (!root?.isConnected || !this.surface.isConnected) return;
    fit(root, screen.view, screen.settings);
    this.overlay.setIndexes(screen.view.indexes);
    if (isFullScreen(root)) screen.enlarge(this.surface.clientWidth / screen.view.width);
  }
}
