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
const ROOM_FOR_NOTES = 260; // pixels beside the board
const ROOM_FOR_SCORES = 72; // pixels above and below it
const SMALLEST_BOARD = 240;
const readingMs = (text) => Math.min(20000, 3000 + 50 * text.length);
const WAITING = "Your key waits for a running cell, or for the connection.";
const STOPPED = "The kernel has stopped. To play, run the cell in Jupyter.";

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

// Keeps the scores and the board within the pane's height, and the notes where there is room.
function fit(root, pane, [width, height] = [1, 1]) {
  const tallest = Math.max(SMALLEST_BOARD, (pane?.clientHeight || innerHeight) - ROOM_FOR_SCORES);
  root.style.setProperty("--w2048-fitting", `${Math.floor((tallest * width) / height)}px`);
  const room = root.parentElement.getBoundingClientRect().right - root.getBoundingClientRect().right;
  root.style.setProperty("--w2048-room", `${Math.floor(room) - 20}px`);
  root.dataset.notes = room > ROOM_FOR_NOTES && !root.nextElementSibling ? "beside" : "above";
}

// Gives the function that brings this view up to date.
function buildControls(el, screen, signal) {
  el.classList.add("w2048-input");
  const meanings = screen.model.get("meanings");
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
    if (root?.isConnected) fit(root, root.closest(".jp-WindowedPanel-outer"), screen.view.size);
  };
  const update = () => {
    const { view, waiting } = screen;
    // The kernel has escaped all text in this.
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
  listenForSwipes(surface, press);

  // A click on a button leaves the keys with the board, where they cannot harm the notebook.
  const onPress = (event) => {
    if (event.button !== 0 || event.target.closest(".w2048-note")) return;
    event.preventDefault();
    surface.focus({ preventScroll: true });
  };
  const onClick = (event) => {
    const key = event.target.closest("[data-key]")?.dataset.key;
    if (key) press(key);
    else if (!event.target.closest(".w2048-note")) essentials.scrollIntoView({ block: "nearest" });
  };
  const join = () => {
    root.addEventListener("mousedown", onPress, { signal });
    root.addEventListener("click", onClick, { signal });
    window.addEventListener("resize", refit, { signal });
    for (const part of [root.parentElement, root.closest(".jp-WindowedPanel-outer")]) {
      if (part) sizes.observe(part);
    }
    changes.observe(root, { childList: true, attributeFilter: ["class"] });
    onRootChange();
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
