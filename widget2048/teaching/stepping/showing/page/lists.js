// The lists, arrays, sets and dictionaries of one step. Python has chosen their cells, in scenes.py.

import { add, addSvg } from "../../../../ui/page/elements.js";

/** @typedef {{ tiles: Record<string, string>, large: string[] }} Colors */
/** @typedef {{ heights: number[], marks: [mark: string, start: number, stop: number][] }} Bars */
/** @typedef {{ names: string[], title: string, about: string, letter: string }} Titled */
/** @typedef {Titled & { entries: [text: string, marks: string, letter: string][] }} EntriesScene */
/**
 * @typedef {object} ListParts
 * @property {string} plane
 * @property {boolean} follows_a_gap
 * @property {boolean} is_board
 * @property {boolean} are_tiles
 * @property {Record<string, string>} tints
 * @property {string[]} heads
 * @property {string[]} row_heads
 * @property {(string | null)[][]} rows
 * @property {Record<string, string>} marks
 * @property {string[][]} below
 * @property {string[][]} beside
 * @property {string[]} row_letters
 * @property {Record<string, string>} cell_letters
 * @property {Bars | null} bars
 */
/** @typedef {Titled & ListParts} ListScene */

const LINE_WIDTH = 470; // a longer list folds, so that it stays beside the code
const LETTER_WIDTH = 26;
const BARS = { width: 460, height: 64, widest: 18, tallest: 100 };
const AXIS_HEIGHT = 12; // of the first and the last index, below the bars
const LARGE_BOARD = 7; // from this many rows on, a board has smaller cells

function classesOf(marks = "") {
  return ["cell", ...marks.split(" ").filter(Boolean)].map((name) => `w2048-${name}`).join(" ");
}

/**
 * Mark a value that stands in other places too.
 * @param {HTMLElement} parent
 * @param {string | undefined} letter
 */
function drawLetter(parent, letter) {
  if (letter) add(parent, "b", "w2048-shared", letter);
}

/**
 * @param {HTMLElement} parent
 * @param {Titled} scene
 */
function drawTitle(parent, { names, title, about, letter }) {
  const box = add(parent, "div", "w2048-list", "", { "data-name": names[0] });
  const heading = add(box, "div", "w2048-names", title);
  if (about) add(heading, "span", "", `: ${about}`);
  drawLetter(heading, letter);
  return box;
}

/**
 * @param {HTMLElement} parent
 * @param {EntriesScene} scene
 */
export function drawEntries(parent, scene) {
  const entries = add(drawTitle(parent, scene), "div", "w2048-entries");
  for (const [text, marks, letter] of scene.entries) drawLetter(add(entries, "span", classesOf(marks), text), letter);
}

/**
 * @param {HTMLElement} box
 * @param {Bars} bars
 */
function drawBars(box, { heights, marks }) {
  const pitch = Math.min(BARS.widest, BARS.width / heights.length);
  const width = Math.ceil(pitch * heights.length) + 2;
  const picture = addSvg(box, "svg", "w2048-bars", { width, height: BARS.height + AXIS_HEIGHT });
  const y = BARS.height + AXIS_HEIGHT - 2;
  addSvg(picture, "text", "", { x: 0, y }, "0");
  addSvg(picture, "text", "", { x: width - 2, y, "text-anchor": "end" }, String(heights.length - 1));
  add(box, "div", "w2048-close-up", "Close up:");
  /**
   * @param {number} index
   * @param {number} thickness
   */
  const bar = (index, thickness) => {
    const height = (heights[index] * BARS.height) / BARS.tallest;
    return `M${index * pitch},${BARS.height}v${-height}h${thickness}v${height}z`;
  };
  const thickness = pitch > 3 ? pitch - 1 : pitch;
  for (const [, start, stop] of marks.filter(([mark]) => mark === "stretch")) {
    const across = { x: start * pitch, width: Math.max(2, (stop - start) * pitch) };
    addSvg(picture, "rect", "w2048-bars-stretch", { ...across, height: BARS.height });
  }
  addSvg(picture, "path", "", { d: heights.map((_, index) => bar(index, thickness)).join("") });
  // A marked bar is thick enough to be seen, even among a thousand.
  for (const [mark, start, stop] of marks.filter(([mark]) => mark !== "stretch")) {
    let d = "";
    for (let index = start; index < stop; index++) d += bar(index, Math.max(2, thickness));
    addSvg(picture, "path", `w2048-bars-${mark}`, { d });
  }
}

/**
 * @param {HTMLElement} line
 * @param {ListScene} scene
 * @param {number} row
 * @param {number} column
 * @param {Colors} colors
 */
function drawCell(line, scene, row, column, colors) {
  const text = scene.rows[row][column];
  if (text === null) return add(line, "td", "w2048-cell w2048-nowhere");
  const cell = add(line, "td", classesOf(scene.marks[`${row},${column}`]), text);
  drawLetter(cell, scene.cell_letters[`${row},${column}`]);
  if (scene.are_tiles && /^\d+$/.test(text)) {
    const [background, ink] = colors.tiles[text] ? [colors.tiles[text], "#000"] : colors.large;
    cell.classList.add("w2048-tile");
    cell.style.backgroundColor = background;
    cell.style.color = text === "0" ? "#776e65" : ink;
  } else if (Object.hasOwn(scene.tints, text)) {
    cell.classList.add("w2048-tinted");
    cell.style.backgroundColor = scene.tints[text];
  }
}

/**
 * @param {HTMLElement} box
 * @param {ListScene} scene
 * @param {number[]} columns
 * @param {Colors} colors
 */
function drawColumns(box, scene, columns, colors) {
  const table = add(box, "table", scene.plane || scene.rows.length >= LARGE_BOARD ? "w2048-small" : "");
  if (scene.plane) add(table, "caption", "", scene.plane);
  const head = add(table, "tr");
  if (scene.is_board) add(head, "th");
  for (const column of columns) add(head, "th", "", scene.heads[column]);
  for (const row of scene.rows.keys()) {
    const line = add(table, "tr");
    if (scene.is_board) add(line, "th", "", scene.row_heads[row]);
    for (const column of columns) drawCell(line, scene, row, column, colors);
    const side = add(line, "td", "w2048-side");
    drawLetter(side, scene.row_letters[row]);
    if (scene.beside[row].length) add(side, "span", "w2048-arrow", `◀ ${scene.beside[row].join(", ")}`);
  }
  if (columns.some((column) => scene.below[column].length)) {
    const foot = add(table, "tr");
    if (scene.is_board) add(foot, "td");
    for (const column of columns) {
      const [below, names] = [add(foot, "td", "w2048-below"), scene.below[column]];
      if (names.length) add(below, "span", "w2048-arrow", ["▲", ...names].join("\n"));
    }
  }
}

/**
 * The planes of a stack stand in a row, under one title.
 * @param {HTMLElement} parent
 * @param {ListScene} scene
 * @param {Colors} colors
 */
function drawPlane(parent, scene, colors) {
  const last = parent.lastElementChild;
  const begun = last?.getAttribute("data-name") === scene.names[0] && last.lastElementChild;
  const row = begun instanceof HTMLElement ? begun : add(drawTitle(parent, scene), "div", "w2048-planes");
  if (scene.follows_a_gap) add(row, "span", "", "…");
  drawColumns(row, scene, [...scene.heads.keys()], colors);
}

/**
 * @param {HTMLElement} parent
 * @param {ListScene} scene
 * @param {Colors} colors
 */
export function drawList(parent, scene, colors) {
  if (scene.plane) return drawPlane(parent, scene, colors);
  const box = drawTitle(parent, scene);
  if (scene.bars) drawBars(box, scene.bars);
  const columns = [...scene.heads.keys()];
  if (!columns.length) return add(box, "div", "w2048-empty", "[ ] no cells");
  if (scene.is_board) return drawColumns(box, scene, columns, colors);

  // Fill each line with as many cells as fit.
  /** @type {number[]} */
  let line = [];
  let used = 0;
  for (const column of columns) {
    const forALetter = scene.cell_letters[`0,${column}`] ? LETTER_WIDTH : 0;
    const width = Math.max(31, 8 * (scene.rows[0][column] ?? "").length + 11) + forALetter;
    if (line.length && used + width > LINE_WIDTH) {
      drawColumns(box, scene, line, colors);
      line = [];
      used = 0;
    }
    line.push(column);
    used += width;
  }
  drawColumns(box, scene, line, colors);
}
