// Lists what is wrong with the layout of a widget. `room` is the height that can be seen.
(root, [rows, columns], room) => {
  const faults = [];
  const box = (part) => part.getBoundingClientRect();
  const all = (selector) => [...root.querySelectorAll(selector)].filter((part) => part.checkVisibility());
  const near = (a, b) => Math.abs(a - b) <= 1;
  const middle = (r) => [(r.left + r.right) / 2, (r.top + r.bottom) / 2];
  const isAcross = (r, outer) => r.left >= outer.left - 1 && r.right <= outer.right + 1;
  const isInside = (r, outer) => isAcross(r, outer) && r.top >= outer.top - 1 && r.bottom <= outer.bottom + 1;
  const overlap = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 2 && b.top < a.bottom - 2;
  const require = (holds, fault) => holds || faults.push(fault);

  const board = box(root.querySelector("canvas"));
  const whole = box(root);
  require(Math.abs(board.width / columns - board.height / rows) < 1, "the cells are not square");
  require(whole.left >= 0 && whole.right <= innerWidth + 1, "it is wider than the window");
  for (const part of all(".w2048-surface, .w2048-veil")) {
    require(isInside(box(part), board) && isInside(board, box(part)), `${part.className} does not fit the board`);
  }
  for (const index of all(".w2048-row")) {
    const y = board.top + ((Number(index.textContent) + 0.5) * board.height) / rows;
    require(near(middle(box(index))[1], y) && box(index).right <= board.left, "a row's index is out of place");
  }
  for (const index of all(".w2048-column")) {
    const x = board.left + ((Number(index.textContent) + 0.5) * board.width) / columns;
    require(near(middle(box(index))[0], x) && box(index).bottom <= board.top, "a column's index is out of place");
  }
  for (const message of all(".w2048-hint, .w2048-ending, .w2048-banner")) {
    const r = box(message);
    const isOnTheBoard = isInside(r, board);
    require(isOnTheBoard || !overlap(r, board), "a message lies across the board's edge");
    require(r.height < 0.25 * Math.max(board.height, 400), "a message is too high");
    const isCentred = middle(r).every((at, axis) => near(at, middle(board)[axis]));
    if (isOnTheBoard && message.matches(".w2048-ending")) require(isCentred, "the ending is off centre");
  }

  const parts = all("canvas, .w2048-prompt, .w2048-scores, .w2048-notes, .w2048-buttons, .w2048-stages");
  for (const part of parts) {
    require(isAcross(box(part), whole), `${part.className} sticks out`);
    require(part.scrollWidth <= part.clientWidth + 1, `${part.className} is cut off`);
    for (const other of parts) {
      require(part === other || !overlap(box(part), box(other)), `${part.className} overlaps ${other.className}`);
    }
  }

  for (const stage of all(".w2048-stages figure > div")) {
    const across = [...stage.children].filter((cell) => near(box(cell).top, box(stage).top)).length;
    const turns = all("figcaption").filter((name) => /transpose/.test(name.textContent) && name.compareDocumentPosition(stage) & Node.DOCUMENT_POSITION_FOLLOWING);
    require(across === (turns.length === 1 ? rows : columns), "a stage has the wrong shape");
  }

  const texts = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { parentElement: holder, data } = walker.currentNode;
    // All stages have cells of one size, and the last has the longest numbers.
    if (holder.closest("figure:not(:last-child) > div")) continue;
    if (!holder.checkVisibility() || holder.matches(".w2048-speech, .w2048-points")) continue;
    const range = new Range();
    range.selectNode(walker.currentNode);
    const frame = holder.closest("button, mark, figure span, figure, .w2048-message > *, .w2048-scores > *, .w2048-note");
    require(parseFloat(getComputedStyle(holder).fontSize) >= 11, `"${data}" is under 11 px`);
    require(isAcross(box(range), whole) && (!frame || isInside(box(range), box(frame))), `"${data}" is cut off`);
    if (!frame?.closest("figure, .w2048-note")) texts.push([data, box(range)]);
  }
  for (const [data, r] of texts) {
    for (const [other, s] of texts) require(r === s || !overlap(r, s), `"${data}" overlaps "${other}"`);
  }

  // The stages may have to scroll, and so may the end of a long note.
  const isAtItsSmallest = Math.max(board.width, board.height) <= 160;
  for (const part of all("canvas, .w2048-scores, .w2048-buttons, .w2048-notes")) {
    const edge = part.matches(".w2048-notes") ? box(part).top + 40 : box(part).bottom;
    require(isAtItsSmallest || edge - whole.top <= room, `${part.className} is below the fold`);
  }
  for (const stages of all(".w2048-stages")) {
    for (const note of all(".w2048-notes")) require(box(note).top < box(stages).top, "the note is not first");
  }
  return [...new Set(faults)];
};
