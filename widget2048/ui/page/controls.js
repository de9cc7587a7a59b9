// One view of a game: a transparent, focusable surface over the canvas, the buttons and the words.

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
const SETTLE_MS = 1000;
const readingMs = (text) => Math.min(20000, 3000 + 50 * text.length);
const WAITING = "Your key waits for a running cell, or for the connection.";
const STOPPED = "This board is from an earlier run. To play, run its cell again.";

// A letter of the game counts as itself. Any other key moves if it lies where W, A, S or D does.
// Under an input method or another script, the commands go by their places too.
function keyOf({ key, code }, meanings) {
  if (key.toLowerCase() in meanings) return key.toLowerCase();
  const place = code.replace(/^Key/, "").toLowerCase();
  const isOtherScript = /^[\p{L}\p{M}]$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return key === "Process" || isOtherScript || /^Key[WASD]$/.test(code) ? place : key;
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

function addButtons(el, meanings) {
  const bar = add(el, "div", "w2048-buttons");
  const groups = [add(bar, "div", "w2048-arrows"), add(bar, "div", "w2048-actions")];
  return BUTTONS.filter(([key]) => key.toLowerCase() in meanings).map(([key, text, label]) => {
    const names = { "data-key": key, "aria-label": label ?? text, "aria-keyshortcuts": key };
    const button = add(groups[label ? 0 : 1], "button", "", text, { type: "button", ...names });
    if (!label) add(button, "kbd", "", key.toUpperCase());
    return button;
  });
}

// Gives the function that shows notes. One that the next move ends stays until it can be read.
function addNotes(el) {
  const box = add(el, "div", "w2048-notes");
  let [shown, readAt, timer] = ["[]", 0, null];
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

// Gives the function that brings this view up to date.
function buildControls(el, screen, signal) {
  el.classList.add("w2048-input");
  const meanings = screen.model.get("meanings");
  const isNew = !screen.model.get("greeted");
  const prompt = add(el, "div", "w2048-prompt", "", { "aria-hidden": true });
  const touch = matchMedia("(pointer: coarse)").matches;
  add(prompt, "span", "w2048-unfocused", touch ? "Swipe to play" : "Click to play");
  add(prompt, "span", "w2048-focused", touch ? "Swipe to move." : "Arrows or W A S D move. Esc leaves.");
  add(prompt, "span", "w2048-waiting", WAITING);
  add(prompt, "span", "w2048-orphaned", STOPPED);
  const status = add(el, "div", "w2048-status");
  const showNotes = addNotes(el);
  const surface = add(el, "div", "w2048-surface", "", {
    tabindex: 0,
    role: "application",
    "aria-label": "2048 board. Arrow keys or W A S D move the tiles, and Escape leaves.",
  });
  const buttons = addButtons(el, meanings);
  const essentials = add(el, "div", "w2048-essentials");
  const speech = add(el, "div", "w2048-speech", "", { role: "status", "aria-live": "polite" });

  let [root, html, shape] = [null, "", ""];
  const hasStopped = () => !!root?.classList.contains("jupyter-widgets-disconnected");
  const refit = () => {
    if (root?.isConnected) fit(root, screen.view.size);
  };
  const update = () => {
    const { view, waiting } = screen;
    // This HTML holds only numbers and our own words. A user's text comes as notes.
    if (html !== (view.html ?? "")) status.innerHTML = html = view.html ?? "";
    if (shape !== `${view.size}`) (shape = `${view.size}`), refit();
    showNotes(view.notes ?? []);
    prompt.dataset.state = hasStopped() ? "stopped" : waiting ? "waiting" : "";
    const said = hasStopped() ? STOPPED : waiting ? WAITING : (view.said ?? "");
    if (speech.textContent !== said) speech.textContent = said;
    for (const button of buttons) {
      button.ariaDisabled = hasStopped() || !!view.off?.includes(button.dataset.key);
      if (button.dataset.key === "p") button.ariaPressed = !!view.playing;
    }
  };

  const press = (key, time = performance.now()) => hasStopped() || screen.press(key, time);
  const onKey = (event) => {
    const key = keyOf(event, meanings);
    if (!(event.repeat && "nph".includes(key))) press(key, event.timeStamp);
    return !FOR_THE_BROWSER.test(key);
  };
  keepKeys(el, onKey, signal);
  keepInPlaceOnRun(el, signal);
  listenForSwipes(surface, press);

  // A click on a button leaves the keys with the board, where they cannot harm the notebook.
  const onPress = (event) => {
    if (event.button !== 0 || event.target.closest(".w2048-note")) return;
    event.preventDefault();
    surface.focus({ preventScroll: true });
  };
  const reveal = () => essentials.scrollIntoView({ block: "nearest" });
  const onClick = (event) => {
    const key = event.target.closest("[data-key]")?.dataset.key;
    if (key) press(key);
    else if (!event.target.closest(".w2048-note")) reveal();
  };
  const join = () => {
    root.addEventListener("mousedown", onPress, { signal });
    root.addEventListener("click", onClick, { signal });
    window.addEventListener("resize", refit, { signal });
    for (const part of [root.parentElement, paneOf(root)]) {
      if (part) sizes.observe(part);
    }
    changes.observe(root, { childList: true, attributeFilter: ["class"] });
    onRootChange();
    refit();
    if (announce(surface) || (isNew && wasJustRun(root))) keepInSight();
  };
  // The canvas gets its size a little later, and Lab scrolls as the output grows.
  const keepInSight = () => {
    const growth = new ResizeObserver(() => {
      requestAnimationFrame(reveal);
      if (root.querySelector("canvas")?.width > 1) setTimeout(() => growth.disconnect(), SETTLE_MS);
    });
    growth.observe(root);
  };
  const onRootChange = () => {
    // The canvas would trap Tab and the wheel, and report every move of the mouse.
    root.querySelector("canvas")?.setAttribute("inert", "");
    if (hasStopped()) screen.giveUp();
    update();
  };
  const changes = new MutationObserver(onRootChange);
  // The view is put into its box only later.
  const sizes = new ResizeObserver(() => {
    if (!root && (root = el.closest(".w2048"))) requestAnimationFrame(join);
    requestAnimationFrame(refit);
  });
  sizes.observe(surface);
  signal.addEventListener("abort", () => (sizes.disconnect(), changes.disconnect()));
  return update;
}
