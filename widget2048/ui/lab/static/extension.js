// An extension for JupyterLab and Notebook 7. It does what no output can do for itself.
// It is written in the form that Lab loads, a webpack container, so there is nothing to build.
(() => {
  const WIDGET_MANAGER = "@jupyter-widgets/jupyterlab-manager";
  const PATIENCE_MS = 2000; // with no kernel at all, Lab says "Loading widget..." for ever
  const PHONE_WIDTH = 760;

  /**
   * A widget ends with its kernel. Lab then writes "model not found", although the same output
   * holds a picture. This shows that picture.
   * @param {any} renderer
   */
  function fallBackToPictures({ prototype }) {
    const render = prototype.renderModel;
    /**
     * @this {any}
     * @param {any} output
     */
    prototype.renderModel = async function (output) {
      const showPicture = () => {
        if (this.isDisposed || this.widgets.length || !output.data["image/png"]) return;
        const picture = new Image(output.metadata["image/png"]?.width);
        picture.src = `data:image/png;base64,${output.data["image/png"]}`;
        picture.alt = output.data["text/plain"] ?? "";
        picture.style.maxWidth = "100%";
        this.node.replaceChildren(picture);
      };
      const timer = setTimeout(showPicture, PATIENCE_MS);
      await render.call(this, output);
      clearTimeout(timer);
      // Lab may restore widgets twice at once, and gives up on this one when the first has ended.
      // With this it tries again when the second ends.
      if (!this.isDisposed && !this.widgets.length) this._rerenderMimeModel = output;
      showPicture();
      if (output.data["image/png"]) setTimeout(() => restoreOnceMore(this), PATIENCE_MS);
    };
  }

  // On a busy machine both restores may miss a widget that the kernel still has.
  const restoredAgain = new WeakSet();
  /** @param {any} renderer */
  async function restoreOnceMore(renderer) {
    if (renderer.isDisposed || renderer.widgets.length) return;
    const manager = await renderer._manager.promise;
    if (!manager.restoredStatus || restoredAgain.has(manager)) return;
    restoredAgain.add(manager);
    manager.restoreWidgets(manager.context?.model, { loadKernel: true, loadNotebook: false });
  }

  /**
   * On a phone, Lab's file browser leaves no room for the notebook.
   * @param {any} app
   */
  async function makeRoom({ shell, restored }) {
    const collapse = async () => {
      const context = shell.currentWidget?.context;
      if (innerWidth > PHONE_WIDTH || !context) return;
      await context.ready;
      if (context.model.toString().includes("widget2048")) shell.collapseLeft?.();
    };
    await restored;
    shell.currentChanged?.connect(collapse);
    collapse();
  }

  /** @type {Record<string, Record<string, any>>} */
  let shared = {};
  const page = /** @type {any} */ (window);
  page._JUPYTERLAB ??= {};
  page._JUPYTERLAB.widget2048 = {
    /** @param {typeof shared} modules */
    init(modules) {
      shared = modules;
    },
    async get() {
      for (const version of Object.values(shared[WIDGET_MANAGER] ?? {})) {
        fallBackToPictures((await version.get())().WidgetRenderer);
      }
      const activate = (/** @type {any} */ app) => void makeRoom(app); // Lab must not wait for it
      const plugin = { id: "widget2048:plugin", autoStart: true, activate };
      return () => ({ __esModule: true, default: plugin });
    },
  };
})();
