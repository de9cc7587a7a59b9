const FOR_THE_NOTEBOOK = /^(Tab|Shift|Control|Alt|Meta|CapsLock|F\d+)$/;

// While the focus is inside `el`, plain keys go to `handle` and never to the notebook's shortcuts.
// Escape is handled too, and then gives the focus back.
function keepKeys(el, handle, signal) {
  const onKey = (event) => {
    const target = event.composedPath()[0];
    if (!(target instanceof Node) || !el.contains(target)) return;
    const chord = event.ctrlKey || event.metaKey || event.altKey;
    const runsCell = event.shiftKey && event.key === "Enter";
    if (chord || runsCell || FOR_THE_NOTEBOOK.test(event.key)) return;
    event.stopImmediatePropagation();
    if (target.localName === "button" && (event.key === "Enter" || event.key === " ")) return;
    if (handle(event) !== false) event.preventDefault();
    if (event.key === "Escape") {
      target.blur();
      (el.getRootNode().host ?? el).closest(".jp-Cell")?.focus({ preventScroll: true });
    }
  };
  // Notebook 7 takes its shortcuts on the document, in the capture phase. Only the window is
  // earlier: from the element itself, "d d" would still delete the widget's own cell.
  window.addEventListener("keydown", onKey, { capture: true, signal });
}
