// ipycanvas plays its messages in turn, pauses and all, so a key pressed during an animation
// would wait for it, and on a slow machine the waits would add up. This ends the pauses as soon
// as a newer picture arrives. It is the only JavaScript that needs private parts of ipycanvas.
async function hurryAnimations(model) {
  const canvas = await model.widget_manager.get_model(model.get("canvas_id"));
  const manager = canvas.get("_canvas_manager");
  const sleep = canvas.sleep.bind(canvas);
  let pictures = 0;
  let wake = () => {};
  manager.on("msg:custom", () => {
    pictures += 1;
    wake();
    manager.currentProcessing.finally(() => (pictures -= 1));
  });
  canvas.sleep = async (ms) => {
    if (pictures <= 1) await Promise.race([sleep(ms), new Promise((done) => (wake = done))]);
  };
}
