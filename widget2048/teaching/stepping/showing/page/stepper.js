// The stepper's controls and code. Python has recorded every step, and this only shows them.

import { add } from "../../../../ui/page/elements.js";
import { addFullScreenButton, isFullScreen, toggleFullScreen } from "../../../../ui/page/fullscreen.js";
import { keepKeys } from "../../../../ui/page/keys.js";
import { unpack } from "../../../../ui/page/unpack.js";
import { bringIntoView, buildTree, drawStack, scrollTree, stackOf } from "./calls.js";
import { fillTheScreen, shrinkToFit } from "./projector.js";
import { drawEntries, drawList } from "./lists.js";
/** @import { Tree } from "./calls.js" */
/** @import { Colors, EntriesScene, ListScene } from "./lists.js" */

/**
 * @typedef {object} Step A `StepScene` of scenes.py, with what film.py adds.
 * @property {number | null} line
 * @property {string} note
 * @property {boolean} has_news
 * @property {string[]} others
 * @property {ListScene[]} lists
 * @property {EntriesScene[]} entries
 * @property {string} printed
 * @property {string} heading
 * @property {number} source
 * @property {number | null} call
 */
/** @typedef {{ file: number, lines: [number: number, text: string, statement: number][] }} Source */
/**
 * @typedef {object} Run
 * @property {Step[]} steps
 * @property {Source[]} sources
 * @property {Tree} tree
 * @property {string} remark
 * @property {boolean} failed
 * @property {Colors} colors
 */

// Each speed of Play: its name, the time between two pictures, and the steps between them.
/** @type {[string, number, number][]} */
const SPEEDS = [
  ["1×", 700, 1],
  ["4×", 175, 1],
  ["16×", 44, 1],
  ["64×", 44, 4],
];
const NOT_REPEATED = ["f", "F", " "]; // while the key is held down
const LEGEND = {
  read: "the line reads",
  written: "the line writes",
  changed: "just changed",
  outside: "no such cell",
  stretch: "between the bounds",
  unsure: "a bound that may be in or out",
};

/**
 * Undoes `delta` of film.py. What has not changed is shared with the old value.
 * @param {any} old
 * @param {any} delta
 * @returns {any}
 */
function patched(old, delta) {
  if (Array.isArray(delta)) return delta[0];
  const copy = Array.isArray(old) ? [...old] : { ...old };
  for (const [key, part] of Object.entries(delta)) copy[key] = patched(old[key], part);
  return copy;
}

/**
 * @param {string} base64
 * @returns {Promise<Run>}
 */
async function runIn(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const { deltas, ...facts } = await unpack(bytes);
  /** @type {Step[]} */
  const steps = [];
  for (const delta of deltas) steps.push(patched(steps.at(-1), delta));
  return { ...facts, steps };
}

/**
 * @param {HTMLElement} panel
 * @param {Source[]} sources
 * @param {Step} step
 * @param {(line: number) => void} goToLine
 */
function drawCode(panel, sources, step, goToLine) {
  const { lines } = sources[step.source];
  if (panel.dataset.source !== String(step.source)) {
    panel.dataset.source = String(step.source);
    panel.replaceChildren();
    for (const [number, text, statement] of lines) {
      const line = add(panel, "div", "w2048-line", "", { "data-line": number });
      line.onclick = () => goToLine(statement);
      add(line, "span", "w2048-number", number);
      // A line that is too long folds under its own start.
      const indent = text.length - text.trimStart().length;
      add(line, "code", "", text).style.cssText =
        `padding-left: ${indent + 2}ch; text-indent: -${indent + 2}ch`;
    }
  }
  panel.hidden = !lines.length;
  for (const line of panel.children) {
    const isCurrent = Number(line.getAttribute("data-line")) === step.line;
    line.ariaCurrent = isCurrent ? "step" : null;
    if (isCurrent) bringIntoView(panel, line);
  }
}

/**
 * @param {HTMLElement} panel
 * @param {Step} step
 * @param {Colors} colors
 */
function drawData(panel, { others, lists, entries, printed }, colors) {
  panel.replaceChildren();
  if (others.length) {
    const values = add(panel, "div", "w2048-others");
    for (const other of others) add(values, "code", "", other);
  }
  for (const scene of lists) drawList(panel, scene, colors);
  for (const scene of entries) drawEntries(panel, scene);
  if (panel.querySelector(".w2048-shared")) {
    add(panel, "div", "w2048-sharing", "What has the same letter is one and the same, and not a copy.");
  }
  if (printed) add(panel, "code", "w2048-printed", `Printed:\n${printed}`);
  const touched = panel.querySelector(".w2048-outside, .w2048-written, .w2048-read");
  if (touched) bringIntoView(panel, touched);
}

/**
 * @param {HTMLElement} root
 * @param {Step[]} steps
 * @param {boolean} hasCalls
 */
function drawLegend(root, steps, hasCalls) {
  const legend = add(root, "div", "w2048-legend");
  const found = new Set();
  for (const { lists, entries } of steps) {
    for (const scene of lists) Object.values(scene.marks).forEach((marks) => found.add(marks));
    for (const scene of entries) scene.entries.forEach(([, marks]) => found.add(marks));
  }
  const used = [...found].join(" ").split(" ");
  for (const [mark, text] of Object.entries(LEGEND)) {
    if (used.includes(mark)) add(legend, "span", `w2048-${mark}`, text);
  }
  const forCalls = " O steps over a call. Page Down goes to the next call.";
  const forLists = steps.some((step) => step.has_news) ? " C goes to the next change." : "";
  add(legend, "i", "", `Click, then ← and → step.${forLists}${hasCalls ? forCalls : ""}`);
}

/**
 * Gives the function that listens for keys until a signal ends it.
 * @param {ShadowRoot} el
 * @param {Run} run
 * @returns {(signal: AbortSignal) => void}
 */
function build(el, { steps, sources, tree, remark, failed, colors }) {
  const { nodes } = tree;
  const hasCalls = nodes.length > 1;
  const root = add(el, "div", `w2048-stepper${hasCalls ? " w2048-with-calls" : ""}`, "", {
    tabindex: 0,
    role: "group",
    "aria-label": "Steps of a function. The left and right arrow keys step, and Escape leaves.",
  });
  // The controls come first, so that they stay under the mouse when the picture grows.
  const bar = add(root, "div", "w2048-controls");
  const [back, next, over, play] = ["Back", "Next", "Over", "Play"].map((text) => add(bar, "button", "", text));
  const speedButton = add(bar, "button", "w2048-speed", SPEEDS[0][0], { title: "Speed: + and −" });
  over.hidden = !hasCalls;
  const slider = add(bar, "input", "", "", { type: "range", min: 1, max: steps.length, "aria-label": "Step" });
  const where = add(bar, "span", "w2048-where");
  addFullScreenButton(bar).onclick = () => toggleFullScreen(root);
  if (remark) add(root, "div", "w2048-left-out", remark);
  const stackPanel = hasCalls && add(root, "div", "w2048-stack");
  const note = add(root, "div", "w2048-step-note", "", { "aria-live": "polite" });
  const stage = add(root, "div", "w2048-stage");
  const body = add(stage, "div", "w2048-body");
  const [code, data] = [add(body, "div", "w2048-source"), add(body, "div", "w2048-data")];
  const hasGrids = steps.some((step) => step.lists.some((list) => list.is_board));
  const showTree = hasCalls && buildTree(stage, tree, (step) => go(step), hasGrids);
  drawLegend(root, steps, hasCalls);

  let shown = 0;
  let timer = 0;
  let speed = 0;
  const last = steps.length - 1;

  /** @param {number} number */
  function show(number) {
    shown = Math.max(0, Math.min(number, last));
    const step = steps[shown];
    slider.valueAsNumber = shown + 1;
    back.ariaDisabled = String(shown === 0);
    next.ariaDisabled = over.ariaDisabled = String(shown === last);
    const inside = nodes.length === 1 ? `, in ${nodes[0].label.split("(")[0]}` : "";
    where.textContent = step.heading + inside;
    note.textContent = step.note || `Line ${step.line} runs next.`;
    note.classList.toggle("w2048-failed", failed && shown === last);
    drawData(data, step, colors);
    drawCode(code, sources, step, goToLine);
    if (stackPanel && showTree) {
      const stack = stackOf(nodes, step.call);
      drawStack(stackPanel, nodes, stack, go);
      showTree(shown, stack);
    }
    if (isFullScreen(root)) shrinkToFit(root);
    else if (hasCalls) body.style.minHeight = `${body.offsetHeight}px`; // or the tree would jump
    if (shown === last) pause();
  }

  function pause() {
    clearInterval(timer);
    timer = 0;
    play.textContent = "Play";
  }

  function start() {
    const [, milliseconds, stride] = SPEEDS[speed];
    clearInterval(timer);
    timer = setInterval(() => show(shown + stride), milliseconds);
    play.textContent = "Pause";
  }

  /** @param {number} number */
  function go(number) {
    pause();
    show(number);
  }

  function playOrPause() {
    if (timer) return pause();
    if (shown === last) show(0);
    start();
  }

  /** @param {number} number */
  function setSpeed(number) {
    speed = Math.max(0, Math.min(number, SPEEDS.length - 1));
    speedButton.textContent = SPEEDS[speed][0];
    if (timer) start();
  }

  // Go to the next step of this call or of one that waits for it.
  function stepOver() {
    const stack = new Set(stackOf(nodes, steps[shown].call));
    const found = steps.findIndex((step, number) => number > shown && stack.has(step.call ?? -1));
    go(found < 0 ? last : found);
  }

  /**
   * Go to the next step at which a list or an array is new or has changed, or to the one before.
   * @param {boolean} backwards
   */
  function goToChange(backwards) {
    const changes = [...steps.keys()].filter((number) => steps[number].has_news);
    if (backwards) go(changes.findLast((number) => number < shown) ?? 0);
    else go(changes.find((number) => number > shown) ?? last);
  }

  /**
   * Go to the next run of a line of the code on show. After its last run comes its first.
   * @param {number} line
   */
  function goToLine(line) {
    const { file } = sources[steps[shown].source];
    const runs = [...steps.keys()].filter((number) => {
      const step = steps[number];
      return step.line === line && !step.note && sources[step.source].file === file;
    });
    if (runs.length) go(runs.find((number) => number > shown) ?? runs[0]);
  }

  // The last step usually shows the most, so the size that fits it lasts for the whole run.
  function resize() {
    const here = shown;
    body.style.minHeight = "";
    fillTheScreen(root);
    if (isFullScreen(root)) go(last);
    show(here);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.repeat && NOT_REPEATED.includes(event.key)) return;
    if (event.shiftKey && event.key.startsWith("Arrow") && hasCalls) scrollTree(stage, event.key);
    else if (event.key.toLowerCase() === "c") goToChange(event.shiftKey);
    else if (event.key in actions) actions[event.key]();
    else return false;
  }

  back.onclick = () => go(shown - 1);
  next.onclick = () => go(shown + 1);
  over.onclick = stepOver;
  play.onclick = playOrPause;
  speedButton.onclick = () => setSpeed((speed + 1) % SPEEDS.length);
  slider.oninput = () => go(slider.valueAsNumber - 1);
  /** @type {Record<string, () => void>} */
  const actions = {
    ArrowLeft: () => go(shown - 1),
    ArrowUp: () => go(shown - 1),
    ArrowRight: () => go(shown + 1),
    ArrowDown: () => go(shown + 1),
    Home: () => go(0),
    End: () => go(last),
    PageDown: () => go(nodes.find((node) => node.first > shown)?.first ?? last),
    PageUp: () => go(nodes.findLast((node) => node.first < shown)?.first ?? 0),
    o: stepOver,
    O: stepOver,
    f: () => toggleFullScreen(root),
    F: () => toggleFullScreen(root),
    " ": playOrPause,
    "+": () => setSpeed(speed + 1),
    "=": () => setSpeed(speed + 1),
    "-": () => setSpeed(speed - 1),
  };
  // Safari gives a clicked button no focus, and the keys would stay with the notebook.
  root.onclick = () => root.matches(":focus-within") || root.focus({ preventScroll: true });
  show(0);
  return (signal) => {
    keepKeys(root, onKey, signal);
    root.addEventListener("fullscreenchange", resize, { signal });
    window.addEventListener("resize", () => isFullScreen(root) && resize(), { signal });
    signal.addEventListener("abort", pause);
  };
}

/**
 * A shadow root hides the still picture, and keeps the notebook's styles and formulas out.
 * @param {string} tag
 * @param {string} style
 */
export function defineStepper(tag, style) {
  class Stepper extends HTMLElement {
    /** @type {Promise<(signal: AbortSignal) => void> | undefined} */
    built;

    async connectedCallback() {
      const { signal } = (this.connection = new AbortController());
      this.built ??= runIn(this.dataset.steps ?? "").then((facts) => {
        const shadow = this.attachShadow({ mode: "open" });
        add(shadow, "style", "", style);
        return build(shadow, facts);
      });
      const listen = await this.built;
      if (!signal.aborted) listen(signal);
    }

    disconnectedCallback() {
      this.connection?.abort();
    }
  }
  if (customElements.get(tag)) return;
  customElements.define(tag, Stepper);
  add(document.head, "style", "", `.jp-mod-presentationMode ${tag} { zoom: 1.25; }`);
}
