// Tells the kernel whether this page still shows a widget.

/** @import { Model } from "./screen.js" */

const GONE_AFTER_MS = 1000; // a re-run cell may show the same widget again

/**
 * @param {Model} model
 * @param {object} message
 */
export function tell(model, message) {
  try {
    model.send(message);
  } catch {
    // The kernel has gone, and there is nobody left to tell.
  }
}

export class Presence {
  views = 0;

  /**
   * Gives the function that ends this.
   * @param {Model} model
   */
  start(model) {
    this.model = model;
    /** @param {{ event: string, number: number }} message */
    const answer = ({ event, number }) => {
      if (!this.views) return;
      if (event === "anyone") tell(model, { event: "here" });
      if (event === "call back") tell(model, { event: "called back", number }); // see round_trip.py
    };
    model.on("msg:custom", answer);
    this.goodbyeUnlessShown();
    return () => {
      model.off("msg:custom", answer);
      this.model = null;
    };
  }

  arrive() {
    this.views += 1;
  }

  leave() {
    this.views -= 1;
    this.goodbyeUnlessShown();
  }

  goodbyeUnlessShown() {
    clearTimeout(this.timer);
    const say = () => this.views || !this.model || tell(this.model, { event: "gone" });
    this.timer = setTimeout(say, GONE_AFTER_MS);
  }
}
