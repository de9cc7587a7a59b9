// The stepper's controls and code. Python has recorded every step, and this only shows them.

const PLAY_MS = 700;
const LEGEND = {
  read: "the line reads",
  written: "the line writes",
  changed: "just changed",
  outside: "no such cell",
};

function drawCode(panel, lines, current) {
  if (panel.lines !== lines) {
    panel.lines = lines;
    panel.replaceChildren();
    for (const [number, text] of lines) {
      const line = add(panel, "div", "w2048-line", "", { "data-line": number });
      add(line, "span", "w2048-number", number);
      // A line that is too long folds under its own start.
      const indent = text.length - text.trimStart().length;
      add(line, "code", "", text).style.cssText =
        `padding-left: ${indent + 2}ch; text-indent: -${indent + 2}ch`;
    }
  }
  panel.hidden = !lines.length;
  for (const line of panel.children) {
    const isCurrent = Number(line.dataset.line) === current;
    line.ariaCurrent = isCurrent ? "step" : null;
    const top = line.offsetTop - panel.scrollTop;
    if (isCurrent && (top < 0 || top + line.offsetHeight > panel.clientHeight)) {
      panel.scrollTop = line.offsetTop - panel.clientHeight / 2;
    }
  }
}

// Gives the function that listens for keys until a signal ends it.
function build(el, { parts, steps, failed, colors }) {
  const root = add(el, "div", "w2048-stepper", "", {
    tabindex: 0,
    role: "group",
    "aria-label": "Steps of a function. The left and right arrow keys step, and Escape leaves.",
  });
  // The controls come first, so that they stay under the mouse when the picture grows.
  const bar = add(root, "div", "w2048-controls");
  const [back, next, play] = ["Back", "Next", "Play"].map((text) => add(bar, "button", "", text));
  const range = { type: "range", min: 1, max: steps.length, "aria-label": "Step" };
  const slider = add(bar, "input", "", "", range);
  const where = add(bar, "span", "w2048-where");
  const note = add(root, "div", "w2048-step-note", "", { "aria-live": "polite" });
  const body = add(root, "div", "w2048-body");
  const [code, data] = [add(body, "div", "w2048-source"), add(body, "div", "w2048-data")];
  const legend = add(root, "div", "w2048-legend");
  for (const [mark, text] of Object.entries(LEGEND)) add(legend, "span", `w2048-${mark}`, text);
  add(legend, "i", "", "Click, then ← and → step.");

  let [shown, timer] = [0, null];
  const show = (number) => {
    shown = Math.max(0, Math.min(number, steps.length - 1));
    const [line, ...numbers] = steps[shown];
    const lists = numbers.pop();
    const [lines, calls, text, others, printed] = numbers.map((n) => parts[n]);
    const isLast = shown === steps.length - 1;
    slider.value = shown + 1;
    [back.ariaDisabled, next.ariaDisabled] = [shown === 0, isLast];
    where.textContent = `Step ${shown + 1} of ${steps.length}${calls}`;
    note.textContent = text || `Line ${line} runs next.`;
    note.classList.toggle("w2048-failed", failed && isLast);
    data.replaceChildren();
    if (others.length) {
      const values = add(data, "div", "w2048-others");
      for (const other of others) add(values, "code", "", other);
    }
    for (const [cells, marks] of lists) drawList(data, parts[cells], parts[marks], colors);
    if (lists.some(([cells]) => parts[cells].shared.length)) {
      add(data, "div", "w2048-sharing", "Rows with the same letter are one and the same list.");
    }
    if (printed) add(data, "code", "w2048-printed", `Printed:\n${printed}`);
    drawCode(code, lines, line);
    if (isLast) pause();
  };
  const pause = () => {
    clearInterval(timer);
    [timer, play.textContent] = [null, "Play"];
  };
  const go = (number) => (pause(), show(number));
  const playOrPause = () => {
    if (timer) return pause();
    if (shown === steps.length - 1) show(0);
    [timer, play.textContent] = [setInterval(() => show(shown + 1), PLAY_MS), "Pause"];
  };

  back.onclick = () => go(shown - 1);
  next.onclick = () => go(shown + 1);
  play.onclick = playOrPause;
  slider.oninput = () => go(slider.value - 1);
  const actions = {
    ArrowLeft: back.onclick,
    ArrowUp: back.onclick,
    ArrowRight: next.onclick,
    ArrowDown: next.onclick,
    Home: () => go(0),
    End: () => go(steps.length),
    " ": playOrPause,
  };
  // Safari gives a clicked button no focus, and the keys would stay with the notebook.
  bar.onclick = () => root.matches(":focus-within") || root.focus({ preventScroll: true });
  show(0);
  return (signal) => {
    keepKeys(root, (event) => (event.key in actions ? void actions[event.key]() : false), signal);
    signal.addEventListener("abort", pause);
  };
}

// A shadow root hides the still picture, and keeps the notebook's styles and formulas out.
function defineStepper(tag, style) {
  class Stepper extends HTMLElement {
    connectedCallback() {
      if (!this.shadowRoot) {
        add(this.attachShadow({ mode: "open" }), "style", "", style);
        this.listen = build(this.shadowRoot, JSON.parse(this.dataset.steps));
      }
      this.connection = new AbortController();
      this.listen(this.connection.signal);
    }

    disconnectedCallback() {
      this.connection.abort();
    }
  }
  if (!customElements.get(tag)) customElements.define(tag, Stepper);
}
