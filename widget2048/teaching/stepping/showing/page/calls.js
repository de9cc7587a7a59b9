// The calls that wait at one step, and the tree of all calls so far. tree.py has placed them.

import { add, addSvg } from "../../../../ui/page/elements.js";

/**
 * @typedef {object} CallNode A `Node` of tree.py.
 * @property {string} label
 * @property {string} short
 * @property {string} result
 * @property {number | null} caller
 * @property {number} first
 * @property {number | null} last
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {string} tint
 */
/** @typedef {{ nodes: CallNode[], boxHeight: number }} Tree */

const CALLS_AT_EACH_END = 3;
const LINE_CHARACTERS = 100;
const ROOM = 370; // pixels of height, which the tree shares with the code and the lists
const TALLEST_TREE = 195;
const TALLEST_BELOW_A_GRID = 76; // two levels, since the grid is what a class looks at
const SCROLL_PIXELS = 80;

/**
 * The numbers of a call and of those that wait for it, from the first.
 * @param {CallNode[]} nodes
 * @param {number | null} call
 */
export function stackOf(nodes, call) {
  const stack = [];
  for (let each = call; each !== null; each = nodes[each].caller) stack.push(each);
  return stack.reverse();
}

/**
 * @param {HTMLElement} panel
 * @param {CallNode[]} nodes
 * @param {number[]} stack
 * @param {(step: number) => void} go
 */
export function drawStack(panel, nodes, stack, go) {
  panel.replaceChildren();
  const folded = stack.length - 2 * CALLS_AT_EACH_END;
  const longest = Math.max(...stack.map((call) => nodes[call].label.length));
  const isCrowded = longest * Math.min(stack.length, 2 * CALLS_AT_EACH_END + 1) > LINE_CHARACTERS;
  stack.forEach((call, depth) => {
    const isFolded = folded > 1 && depth >= CALLS_AT_EACH_END && depth < CALLS_AT_EACH_END + folded;
    if (!isFolded) {
      const { label, short, first } = nodes[call];
      const text = isCrowded ? short : label;
      add(panel, "code", "w2048-call", text, { title: label }).onclick = () => go(first);
    } else if (depth === CALLS_AT_EACH_END) {
      add(panel, "span", "w2048-folded", `… ${folded} more …`);
    }
  });
  if (folded > 1) add(panel, "b", "", `depth ${stack.length}`);
}

/**
 * Gives the function that shows the tree as it is at a step.
 * @param {HTMLElement} parent
 * @param {Tree} tree
 * @param {(step: number) => void} go
 * @param {boolean} hasGrids
 * @returns {(step: number, stack: number[]) => void}
 */
export function buildTree(parent, { nodes, boxHeight }, go, hasGrids) {
  const tallest = hasGrids ? TALLEST_BELOW_A_GRID : TALLEST_TREE;
  const calls = add(parent, "div", "w2048-calls");
  const panel = add(calls, "div", "w2048-tree", "", { tabindex: -1 });
  const repeats = add(calls, "div", "w2048-repeats");
  const width = nodes.reduce((most, node) => Math.max(most, node.x + node.width / 2), 0) + 4;
  const height = nodes.reduce((most, node) => Math.max(most, node.y), 0) + boxHeight + 4;
  const viewBox = `-2 -2 ${width} ${height}`;
  const picture = addSvg(panel, "svg", "", { viewBox, width, role: "img", "aria-label": "The calls" });
  const share = Math.min(height, tallest);
  parent.style.setProperty("--tree", `${tallest}px`);
  parent.style.setProperty("--beside-the-tree", `${ROOM - share}px`);
  parent.style.setProperty("--tree-width", `${width}px`);
  parent.style.setProperty("--tree-height", `${height}px`);
  parent.classList.toggle("w2048-tall-tree", width < 2 * height);
  if (height > tallest) add(calls, "i", "w2048-tree-keys", "Shift and the arrows scroll the tree. F shows it whole.");

  const groups = nodes.map(({ label, short, result, caller, first, x, y, width, tint }) => {
    const group = addSvg(picture, "g", "w2048-node");
    addSvg(group, "title", "", {}, label);
    if (caller !== null) {
      const above = nodes[caller];
      addSvg(group, "line", "", { x1: x, y1: y, x2: above.x, y2: above.y + boxHeight });
    }
    const box = addSvg(group, "rect", "", { x: x - width / 2, y, width, height: boxHeight, rx: 3 });
    if (tint) box.style.fill = tint;
    addSvg(group, "text", "", { x, y: y + 12 }, short);
    addSvg(group, "text", "w2048-result", { x, y: y + 24 }, result);
    group.onclick = () => go(first);
    return group;
  });

  return (step, stack) => {
    const waiting = new Set(stack);
    const times = new Map();
    nodes.forEach(({ label, first, last, tint }, number) => {
      const { classList } = groups[number];
      classList.toggle("w2048-later", first > step);
      classList.toggle("w2048-ended", last !== null && last <= step);
      classList.toggle("w2048-waiting", waiting.has(number));
      classList.toggle("w2048-running", number === stack.at(-1));
      if (tint && first <= step) times.set(label, [(times.get(label)?.[0] ?? 0) + 1, tint]);
    });
    drawRepeats(repeats, times);
    const running = groups[stack[stack.length - 1]]?.querySelector("rect");
    if (running) bringIntoView(panel, running);
  };
}

/**
 * @param {HTMLElement} parent
 * @param {string} key An arrow key.
 */
export function scrollTree(parent, key) {
  /** @type {Record<string, [number, number]>} */
  const ways = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const [across, down] = ways[key];
  parent.querySelector(".w2048-tree")?.scrollBy(SCROLL_PIXELS * across, SCROLL_PIXELS * down);
}

/**
 * @param {HTMLElement} panel
 * @param {Map<string, [count: number, tint: string]>} times
 */
function drawRepeats(panel, times) {
  panel.replaceChildren();
  const repeated = [...times].filter(([, [count]]) => count > 1);
  if (repeated.length) add(panel, "span", "", "Called again:");
  let room = LINE_CHARACTERS;
  for (const [label, [count, tint]] of repeated) {
    const text = `${label} ${count} times`;
    room -= text.length + 2;
    if (room < 0) return add(panel, "span", "", "and more");
    add(panel, "code", "", text).style.background = tint;
  }
}

/**
 * Bring an element into view inside its panel, and leave the notebook where it is.
 * @param {HTMLElement} panel
 * @param {Element} element
 */
export function bringIntoView(panel, element) {
  const [outer, inner] = [panel.getBoundingClientRect(), element.getBoundingClientRect()];
  if (inner.left < outer.left || inner.right > outer.left + panel.clientWidth) {
    panel.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
  }
  if (inner.top < outer.top || inner.bottom > outer.top + panel.clientHeight) {
    panel.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
  }
}
