// The page's side of a game. It numbers the keys, and shows the kernel's views. On a key it may
// replay a picture that the kernel has drawn ahead, but the next view always has the last word.

import { Controls } from "./controls.js";
import { painterFor } from "./painter.js";
import { Presence, tell } from "./presence.js";
import { unpack } from "./unpack.js";

/** @typedef {any} Model A model of ipywidgets or of anywidget. Neither is installed here. */
/**
 * @typedef {object} Picture A `Batch` of painter.py.
 * @property {string} name
 * @property {number[]} size
 * @property {string} still
 * @property {string} animation
 * @property {DataView[]} buffers
 */
/**
 * @typedef {object} Words As in screen.py, with the view's number and the keys that it answers.
 * @property {number} width
 * @property {Record<string, string>} html
 * @property {number[] | null} indexes
 * @property {string} said
 * @property {[text: string, isCode: boolean][]} notes
 * @property {string[]} off
 * @property {[number, number, string] | null} slider
 * @property {boolean} playing
 * @property {string} stop_name
 * @property {number | null} ahead
 * @property {number} number
 * @property {Record<string, number>} answered
 */
/** @typedef {Picture & Words} View */
/**
 * @typedef {object} Settings
 * @property {Record<string, string>} meanings
 * @property {string} controls
 * @property {boolean} disabled
 * @property {boolean} tabbable
 * @property {string} tooltip
 */
/** @typedef {[meaning: string, seen: number, replayed: string, hurried: boolean, number?: number]} Key */

const HURRIED_MS = 70; // keys that come faster than this get no animation
const SAY_WAITING_MS = 700;
const REPEAT_MS = [1000, 16000]; // unanswered keys are sent again, ever more seldom
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Screen {
  page = Math.random().toString(36).slice(2);
  presence = new Presence();
  /** @type {Set<Controls>} */
  listeners = new Set(); // one for each view
  /** @type {Key[]} */
  unanswered = [];
  sent = 0;
  newest = 0; // the highest number of a view so far
  pressedAt = -Infinity;
  /** @type {string | null} */
  onCanvas = null; // the name of the picture there
  /** @type {string | null} */
  replayedOver = null; // the picture before a replay that is not yet answered
  /** @type {{ number: number, pictures: Record<string, Picture> }} */
  ahead = { number: -1, pictures: {} };
  waiting = false;
  enlarged = 1;
  /** @type {number | null} */
  draggedTo = null; // where the slider is, if the kernel has not been told yet

  /** @param {Model} model */
  start(model) {
    this.model = model;
    const stops = [this.presence.start(model), () => this.stopTimers()];
    /**
     * @param {Model} source
     * @param {string} event
     * @param {Function} listener
     */
    const on = (source, event, listener) => {
      source.on(event, listener);
      stops.push(() => source.off(event, listener));
    };
    // After a reconnect ipywidgets fetches all state, which may arrive behind a newer view.
    const isOld = () => this.view.number < this.newest;
    on(model, "change:view", () => (isOld() ? this.greet() : this.show(true)));
    on(model, "change:settings", () => this.tellListeners());
    /**
     * @param {{ event: string, number: number }} message
     * @param {BlobPart[]} buffers
     */
    const takePictures = async ({ event, number }, [buffer] = []) => {
      if (event !== "ahead") return;
      const pictures = await unpack(buffer);
      if (number >= this.ahead.number) this.ahead = { number, pictures };
    };
    on(model, "msg:custom", takePictures);
    on(model, "msg:custom", (/** @type {{ event: string }} */ { event }) => {
      if (event !== "focus" && event !== "blur") return;
      for (const listener of this.listeners) listener.setFocus(event === "focus");
    });
    painterFor(model).then((painter) => {
      this.painter = painter;
      on(painter.canvas, "change:width change:height", () => queueMicrotask(() => this.repaint()));
      this.repaint();
    }, console.warn);

    // Messages may have been lost while the connection was down.
    const connection = model.widget_manager.kernel?.connectionStatusChanged;
    /**
     * @param {unknown} _
     * @param {string} status
     */
    const reconnected = (_, status) => status === "connected" && this.presence.views && this.greet();
    connection?.connect(reconnected);
    return () => {
      connection?.disconnect(reconnected);
      for (const stop of stops) stop();
    };
  }

  /** @returns {View} */
  get view() {
    return this.model.get("view");
  }

  /** @returns {Settings} */
  get settings() {
    return this.model.get("settings");
  }

  /**
   * Ask for more pixels, for a board that is shown so many times its width.
   * @param {number} times
   */
  enlarge(times) {
    if (Math.ceil(devicePixelRatio * times) <= Math.ceil(devicePixelRatio * this.enlarged)) return;
    this.enlarged = times;
    this.greet();
  }

  greet() {
    const density = devicePixelRatio * this.enlarged;
    tell(this.model, { event: "hello", density, still: stillness.matches });
    if (this.unanswered.length) this.sendKeys();
  }

  /**
   * @param {string} key
   * @param {number} time
   */
  press(key, time) {
    this.sendDrag();
    const { view, ahead, unanswered } = this;
    let meaning = this.settings.meanings[key.toLowerCase()] ?? "";
    // P means "stop" from when the page asks for a bot until the key that stops it is answered.
    const playing = view.playing || unanswered.some(([earlier]) => ["autoplay", ""].includes(earlier));
    if (meaning === "autoplay" && playing) meaning = "";
    if (!meaning && !playing) return;

    const hurried = time - this.pressedAt < HURRIED_MS;
    this.pressedAt = time;
    const isCurrent = !unanswered.length && ahead.number === view.ahead && this.onCanvas === view.name;
    const picture = isCurrent ? ahead.pictures[meaning] : null;
    if (picture) {
      this.replayedOver = view.name;
      this.paint(picture, !hurried);
    }
    this.addKey([meaning, view.number ?? 0, picture?.name ?? "", hurried]);
  }

  /**
   * Only the slider's latest place counts, so one is sent at a time.
   * @param {number} number
   */
  drag(number) {
    this.draggedTo = number;
    if (!this.unanswered.length) this.sendDrag();
  }

  sendDrag() {
    if (this.draggedTo === null) return;
    this.addKey(["go to", this.view.number ?? 0, "", true, this.draggedTo]);
    this.draggedTo = null;
  }

  /** @param {Key} key */
  addKey(key) {
    if (this.view.playing && this.view.stop_name) this.call(this.view.stop_name);
    this.unanswered.push(key);
    this.sent += 1;
    this.sendKeys();
    if (this.unanswered.length === 1) this.startTimers();
  }

  /**
   * Gets through while a cell runs: see control_channel.py.
   * @param {string} name
   */
  call(name) {
    const { kernel } = this.model.widget_manager;
    const header = {
      msg_type: "widget2048_call",
      msg_id: `${this.page}-${this.sent}`,
      session: kernel?.clientId,
      username: "",
      date: new Date().toISOString(),
      version: "5.3",
    };
    const message = { channel: "control", header, parent_header: {}, metadata: {}, content: { name } };
    kernel?.sendControlMessage?.({ ...message, buffers: [] });
  }

  sendKeys() {
    const first = this.sent - this.unanswered.length + 1;
    tell(this.model, { event: "keys", page: this.page, first, keys: this.unanswered });
  }

  startTimers() {
    /** @param {number} ms */
    const repeat = (ms) => {
      this.repeatTimer = setTimeout(() => {
        this.sendKeys();
        repeat(Math.min(2 * ms, REPEAT_MS[1]));
      }, ms);
    };
    repeat(REPEAT_MS[0]);
    this.waitingTimer = setTimeout(() => {
      this.waiting = true;
      this.tellListeners();
    }, SAY_WAITING_MS);
  }

  stopTimers() {
    clearTimeout(this.repeatTimer);
    clearTimeout(this.waitingTimer);
    this.waiting = false;
  }

  /** @param {boolean} isNews */
  show(isNews) {
    const { view } = this;
    this.newest = Math.max(this.newest, view.number ?? 0);
    const left = this.sent - (view.answered?.[this.page] ?? 0);
    if (left < this.unanswered.length) {
      this.unanswered = this.unanswered.slice(this.unanswered.length - left);
      this.replayedOver = null;
      this.stopTimers();
      if (left) this.startTimers();
      else this.sendDrag();
    }
    if (view.name !== this.onCanvas && view.name !== this.replayedOver) this.paint(view, isNews);
    this.tellListeners();
  }

  repaint() {
    this.onCanvas = this.replayedOver = null;
    this.show(false);
  }

  /**
   * @param {Picture} picture
   * @param {boolean} moving
   */
  paint({ name, size, still, animation, buffers }, moving) {
    if (!this.painter || !still) return;
    const { canvas, paint } = this.painter;
    // The kernel shrinks a canvas that nobody seems to look at, and may have stopped since.
    if (canvas.get("width") !== size[0] || canvas.get("height") !== size[1]) {
      if (this.presence.views) canvas.set({ width: size[0], height: size[1] });
      return;
    }
    this.onCanvas = name;
    paint((moving && animation) || still, buffers);
  }

  tellListeners() {
    for (const listener of this.listeners) listener.update();
  }

  // The last true position, for a page whose kernel has stopped.
  giveUp() {
    this.unanswered = [];
    this.draggedTo = null;
    this.stopTimers();
    this.repaint();
  }
}

export default () => {
  const screen = new Screen();
  return {
    initialize: (/** @type {{ model: Model }} */ { model }) => screen.start(model),

    /** @param {{ el: HTMLElement }} view */
    render({ el }) {
      const stop = new AbortController();
      const { signal } = stop;
      const controls = new Controls(el, screen, signal);
      const followDensity = () => {
        screen.greet();
        const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
        query.addEventListener("change", followDensity, { once: true, signal });
      };
      stillness.addEventListener("change", () => screen.greet(), { signal });
      screen.presence.arrive();
      screen.listeners.add(controls);
      screen.show(false);
      followDensity();
      return () => {
        stop.abort();
        screen.listeners.delete(controls);
        screen.presence.leave();
      };
    },
  };
};
