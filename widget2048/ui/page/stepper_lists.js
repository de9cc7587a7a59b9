// One list of one step, as a table: index numbers, cells with their marks, and arrows.

const MARKS = ["changed", "read", "written"];

function drawCell(line, value, colors) {
  const isTile = Array.isArray(value);
  const cell = add(line, "td", isTile ? "w2048-cell w2048-tile" : "w2048-cell", String(value));
  if (isTile) {
    const color = colors.tiles[value[0]];
    [cell.style.background, cell.style.color] = color ? [color, "#000"] : colors.large;
    if (value[0] === "0") cell.style.color = "#776e65";
  }
  return cell;
}

// The places on one axis: each index, and one before or after them if something points there.
function placesOn(length, pointedAt) {
  const places = Array.from({ length }, (_, index) => index);
  const [lowest, highest] = [Math.min(0, ...pointedAt), Math.max(-1, ...pointedAt)];
  return [...(lowest < 0 ? [-1] : []), ...places, ...(highest >= length ? [length] : [])];
}

function drawList(parent, { names, rows, board, shared }, marks, colors) {
  const { arrows = [], outside = [] } = marks;
  const box = add(parent, "div", "w2048-list", "", { "data-name": names[0] });
  const title = add(box, "div", "w2048-names", names.join(" = "));
  if (names.length > 1) add(title, "span", "", `: one list, ${names.length} names`);

  const [height, width] = [rows.length, Math.max(0, ...rows.map((row) => row.length))];
  const clamp = (index, length) => Math.max(-1, Math.min(index, length));
  const arrowsOn = (axis) => arrows.filter((arrow) => arrow[1] === axis);
  const [rowArrows, columnArrows] = board ? [arrowsOn(0), arrowsOn(1)] : [[], arrows];
  const namesAt = (those, place, length) =>
    those.filter((arrow) => clamp(arrow[2], length) === place).map((arrow) => arrow[0]);
  // A miss is [row, column], and its column is missing if the row itself does not exist.
  const misses = outside.map((path) => (board ? path : [0, ...path]));
  const missAt = (r, c) =>
    misses.find(([row, column = 0]) => {
      return clamp(row, height) === r && clamp(column, rows[r]?.length ?? width) === c;
    });
  const rowPlaces = placesOn(height, [...rowArrows.map((a) => a[2]), ...misses.map((m) => m[0])]);
  const columns = placesOn(width, [...columnArrows.map((a) => a[2]), ...misses.map((m) => m[1] ?? 0)]);
  if (!columns.length) return add(box, "div", "w2048-empty", "[ ] no cells");

  // A long row folds, so that it stays beside the code.
  const widest = Math.max(...rows.flat().map((value) => String(value).length));
  const perLine = board ? columns.length : Math.max(4, Math.floor(420 / Math.max(34, 8 * widest + 12)));
  for (let start = 0; start < columns.length; start += perLine) {
    const part = columns.slice(start, start + perLine);
    const table = add(box, "table");
    const head = add(table, "tr");
    if (board) add(head, "th");
    for (const c of part) add(head, "th", "", c >= 0 && c < width ? c : "");
    for (const r of rowPlaces) {
      const line = add(table, "tr");
      if (board) add(line, "th", "", r >= 0 && r < height ? r : "");
      for (const c of part) {
        const [value, miss] = [rows[r]?.[c], missAt(r, c)];
        if (value !== undefined) {
          const cell = drawCell(line, value, colors);
          const isHere = ([row, column]) => row === r && column === c;
          for (const mark of MARKS) cell.classList.toggle(`w2048-${mark}`, !!marks[mark]?.some(isHere));
        } else if (miss) {
          add(line, "td", "w2048-cell w2048-outside", `[${miss.slice(board ? 0 : 1).join("][")}]`);
        } else {
          add(line, "td", "w2048-cell w2048-nowhere");
        }
      }
      const side = add(line, "td", "w2048-side");
      if (shared[r]) add(side, "span", "w2048-shared", shared[r]);
      const pointing = namesAt(rowArrows, r, height);
      if (pointing.length) add(side, "span", "w2048-arrow", `◀ ${pointing.join(", ")}`);
    }
    if (part.some((c) => namesAt(columnArrows, c, width).length)) {
      const foot = add(table, "tr");
      if (board) add(foot, "td");
      for (const c of part) {
        const pointing = namesAt(columnArrows, c, width);
        const below = add(foot, "td", "w2048-below");
        if (pointing.length) add(below, "span", "w2048-arrow", ["▲", ...pointing].join("\n"));
      }
    }
  }
}
