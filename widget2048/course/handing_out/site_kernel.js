// What site_kernel.py needs of the browser. FS is the kernel's file system, which is Emscripten's.
({
  /**
   * The kernel remembers each file that it has seen. If it then asks for the size of one that the
   * file browser has deleted, JupyterLite never answers. So ask first whether the file is there.
   * @param {any} FS
   */
  noticeDeletedFiles(FS) {
    const drive = FS.lookupPath("/drive").node.mount.type;
    const { getattr } = drive.node_ops;
    /** @param {unknown} nodeOrStream */
    drive.node_ops.getattr = (nodeOrStream) => {
      const node = drive.node_ops.node(nodeOrStream);
      if (!drive.API.lookup(drive.realPath(node)).ok) {
        FS.hashRemoveNode(node);
        throw new FS.ErrnoError(drive.ERRNO_CODES.ENOENT);
      }
      return getattr(nodeOrStream);
    };
  },

  /**
   * Saved games in IndexedDB, by path. `restored` ends once they are all back in the file system.
   * @param {any} FS
   */
  storeOfGames(FS) {
    /**
     * @param {IDBRequest} request
     * @returns {Promise<any>}
     */
    const answerTo = (request) =>
      new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
      });
    const known = new Map(); // the text that this kernel last read or wrote, for each path
    /** @type {IDBDatabase} */
    let database;

    async function restore() {
      // Sites on one server share their storage, but each has its own address for this worker.
      const site = location.pathname.split("/extensions/")[0];
      const opening = indexedDB.open(`widget2048 games at ${site}/`);
      opening.onupgradeneeded = () => opening.result.createObjectStore("games", { keyPath: "path" });
      database = await answerTo(opening);
      const games = database.transaction("games").objectStore("games");
      for (const { path, text } of await answerTo(games.getAll())) {
        FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        FS.writeFile(path, text);
        known.set(path, text);
      }
    }

    /**
     * As in autosave.py, a game that another kernel has saved is never replaced.
     * @param {string} wanted
     */
    async function keep(wanted) {
      const text = FS.readFile(wanted, { encoding: "utf8" });
      const games = database.transaction("games", "readwrite").objectStore("games");
      let path = wanted;
      for (let number = 1; ; number += 1) {
        const stored = await answerTo(games.get(path));
        if (!stored || stored.text === known.get(path)) break;
        path = wanted.replace(/(\.[^./]*)?$/, `.kept-${number}$1`);
      }
      games.put({ path, text });
      known.set(path, text);
    }

    return { restored: restore().catch(console.error), keep: (/** @type {string} */ path) => void keep(path) };
  },
});
