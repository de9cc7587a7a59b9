// The input layer: a transparent, focusable surface over the canvas, and the buttons.
// It tells the kernel which key was meant, and whether anyone is looking.

const BUTTONS = [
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
const FOR_THE_BROWSER = /^(PageUp|PageDown|Home|End)$/;
const SWIPE_PIXELS = 20;
const GONE_AFTER_MS = 1000; // a re-run cell may show the same widget again
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

function tell(model, message) {
  try {
    model.send(message);
  } catch {
    // The kernel has gone. The prompt says so, and there is nobody left to tell.
  }
}

// A Latin letter counts as itself. Under an input method or another script, its place counts.
function keyOf(event) {
  if (/^[a-z]$/i.test(event.key)) return event.key.toLowerCase();
  if (/^Key[A-Z]$/.test(event.code)) return event.code[3].toLowerCase();
  return event.key === "Process" ? event.code : event.key;
}

function listenForKeys(el, surface, press, signal) {
  const onKey = (event) => {
    const target = event.composedPath()[0];
    if (!(target instanceof Node) || !el.contains(target)) return;
    const chord = event.ctrlKey || event.metaKey || event.altKey;
    const runsCell = event.shiftKey && event.key === "Enter";
    if (chord || runsCell || FOR_THE_NOTEBOOK.test(event.key)) return;
    event.stopImmediatePropagation();
    const clicksButton = target !== surface && (event.key === "Enter" || event.key === " ");
    if (clicksButton || FOR_THE_BROWSER.test(event.key)) return;
    event.preventDefault();
    const key = keyOf(event);
    if (key === "Escape") {
      target.blur();
      el.closest(".jp-Cell")?.focus({ preventScroll: true });
    } else if (!(event.repeat && "nph".includes(key))) {
      press(key);
    }
  };
  // Notebook 7 takes its shortcuts on the document, in the capture phase. Only the window is
  // earlier: from the element itself, "d d" would still delete the board's own cell.
  window.addEventListener("keydown", onKey, { capture: true, signal });
}

function listenForSwipes(surface, press) {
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

// The canvas and the status are other widgets, beside this one in the same box.
function joinSiblings(root, el, surface, press, signal) {
  const speech = add(el, "div", "w2048-speech", "", { role: "status", "aria-live": "polite" });
  const update = () => {
    // The canvas would trap Tab and the wheel, and report every move of the mouse.
    root.querySelector("canvas")?.setAttribute("inert", "");
    const status = root.querySelector(".w2048-status")?.dataset;
    if (!status) return;
    // A live region is only read out if it stays in the page, which the status does not.
    if (speech.textContent !== status.said) speech.textContent = status.said;
    for (const button of el.querySelectorAll("button")) {
      button.ariaDisabled = status.off.split(" ").includes(button.dataset.key);
    }
    el.querySelector("[data-key=p]").ariaPressed = status.playing;
  };
  const observer = new MutationObserver(update);
  observer.observe(root, { childList: true, subtree: true });
  signal.addEventListener("abort", () => observer.disconnect());
  update();

  // A click on a button leaves the keys with the board, where they cannot harm the notebook.
  const onPress = (event) => {
    if (event.button !== 0 || event.target.closest(".w2048-note")) return;
    event.preventDefault();
    surface.focus({ preventScroll: true });
  };
  const onClick = (event) => {
    const key = event.target.closest("[data-key]")?.dataset.key;
    if (key) press(key);
  };
  root.addEventListener("mousedown", onPress, { signal });
  root.addEventListener("click", onClick, { signal });
}

function build(el) {
  el.classList.add("w2048-input");
  const prompt = add(el, "div", "w2048-prompt", "", { "aria-hidden": true });
  add(prompt, "span", "w2048-unfocused", "Click to play");
  add(prompt, "span", "w2048-focused", "Arrows or W A S D move. Esc leaves.");
  add(prompt, "span", "w2048-orphaned", "The kernel has stopped. Run the cell again.");
  const surface = add(el, "div", "w2048-surface", "", {
    tabindex: 0,
    role: "application",
    "aria-label": "2048 board. Arrow keys or W A S D move the tiles, and Escape leaves.",
  });
  const bar = add(el, "div", "w2048-buttons");
  const groups = [add(bar, "div", "w2048-arrows"), add(bar, "div", "w2048-actions")];
  for (const [key, text, label] of BUTTONS) {
    const names = { "data-key": key, "aria-label": label ?? text, "aria-keyshortcuts": key };
    const button = add(groups[label ? 0 : 1], "button", "", text, { type: "button", ...names });
    if (!label) add(button, "kbd", "", key.toUpperCase());
  }
  return surface;
}

export default () => {
  let views = 0;
  let timer;
  const hello = (model) =>
    tell(model, { event: "hello", density: devicePixelRatio, still: stillness.matches });
  const goodbyeUnlessShown = (model) => {
    clearTimeout(timer);
    timer = setTimeout(() => views || tell(model, { event: "gone" }), GONE_AFTER_MS);
  };

  return {
    initialize({ model }) {
      hurryAnimations(model).catch((error) => console.warn("widget2048:", error));
      model.on("msg:custom", () => views && tell(model, { event: "here" }));
      goodbyeUnlessShown(model);
      return () => clearTimeout(timer);
    },

    render({ model, el }) {
      const stop = new AbortController();
      const { signal } = stop;
      const press = (key) => tell(model, { event: "key", key });
      const surface = build(el);
      listenForKeys(el, surface, press, signal);
      listenForSwipes(surface, press);

      // The view is put into its box only after this function returns.
      const placed = new ResizeObserver(() => {
        const root = el.closest(".w2048");
        if (!root) return;
        placed.disconnect();
        joinSiblings(root, el, surface, press, signal);
      });
      placed.observe(surface);

      const followDensity = () => {
        hello(model);
        const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
        query.addEventListener("change", followDensity, { once: true, signal });
      };
      stillness.addEventListener("change", () => hello(model), { signal });
      views += 1;
      followDensity();

      return () => {
        stop.abort();
        placed.disconnect();
        views -= 1;
        goodbyeUnlessShown(model);
      };
    },
  };
};
