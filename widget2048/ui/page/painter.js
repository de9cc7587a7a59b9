// Hands the kernel's pictures to ipycanvas. All the JavaScript that needs its private parts is here.

/** @import { Model } from "./screen.js" */

/** @param {Model} model */
export async function painterFor(model) {
  const canvas = await model.widget_manager.get_model(model.get("canvas_id"));
  const manager = canvas.get("_canvas_manager");
  manager.currentCanvas = canvas; // its only one
  if (!Object.hasOwn(canvas, "sleep")) hurryAnimations(canvas, manager);
  return {
    canvas,
    /**
     * @param {string} commands
     * @param {DataView[]} buffers
     */
    paint(commands, buffers = []) {
      const bytes = new TextEncoder().encode(commands);
      const format = { shape: [bytes.length], dtype: "uint8" };
      manager.trigger("msg:custom", format, [new DataView(bytes.buffer), ...buffers]);
    },
  };
}

/**
 * ipycanvas plays its messages in turn, pauses and all, so a key pressed during an animation
 * would wait for it. This ends the pauses as soon as a newer picture arrives.
 * @param {Model} canvas
 * @param {Model} manager
 */
function hurryAnimations(canvas, manager) {
  const sleep = canvas.sleep.bind(canvas);
  let pictures = 0;
  /** @type {(value?: unknown) => void} */
  let wake = () => {};
  manager.on("msg:custom", () => {
    pictures += 1;
    wake();
    // One failed picture would otherwise keep all later ones from being drawn.
    manager.currentProcessing = manager.currentProcessing.catch(console.warn);
    manager.currentProcessing.then(() => (pictures -= 1));
  });
  canvas.sleep = async (/** @type {number} */ ms) => {
    if (pictures <= 1) await Promise.race([sleep(ms), new Promise((done) => (wake = done))]);
  };
}
