// All that the page keeps of a widget whose last view was removed. Shown again, it asks for the rest.
export default {
  render({ model, el }) {
    el.textContent = "Run this cell again to see its output.";
    try {
      model.send({ event: "back" });
    } catch {
      // The kernel has gone, so the text stays.
    }
  },
};
