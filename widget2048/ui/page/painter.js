// Hands the kernel's pictures to ipycanvas. All the JavaScript that needs its private parts is here.

async function painterFor(model) {
  const canvas = await model.widget_manager.get_model(model.get("canvas_id"));
  const manager = canvas.get("_canvas_manager");
  manager.currentCanvas = canvas; // its only one
  if (!Object.hasOwn(canvas, "sleep")) hurryAnimations(canvas, manager);
  return {
    canvas,
    paint(commands, buffers = []) {
      const bytes = new TextEncoder().encode(commands);
      const format = { shape: [bytes.length], dtype: "uint8" };
      manager.trigger("msg:custom", format, [new DataView(bytes.buffer), ...buffers]);
    },
  };
}

// ipycanvas plays its messages in turn, pauses and all, so a key pressed during an animation
// would wait for it. This ends the pauses as soon as a newer picture arrives.
function hurryAnimations(canvas, manager) {
  const sleep = canvas.sleep.bind(canvas);
  let pictures = 0;
  let wake = () => {};
  manager.on("msg:custom", () => {
    pictures += 1;
    wake();
    // One failed picture would otherwise keep all later ones from being drawn.
    manager.currentProcessing = manager.currentProcessing.catch(console.warn);
    manager.currentProcessing.then(() => (pictures -= 1));
  });
  canvas.sleep = async (ms) => {
    if (pictures <= 1) await Promise.race([sleep(ms), new Promise((done) => (wake = done))]);
  };
}

async function unpack(buffer) {
  const stream = new Blob([buffer]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}
