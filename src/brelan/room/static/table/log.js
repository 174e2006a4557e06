// The story of the match in sentences, for reading and for screen readers.

import { fill, h } from "./dom.js";
import { figure, signed, suited } from "./words.js";

/**
 * @import {End, Told} from "./wire.js"
 * @import {Words} from "./words.js"
 */

const MOST_SHOWN = 300;

/** Whether a score is put into words by the event after it, and so needs no line of its own.
 * @type {(event?: Told, next?: Told) => boolean} */
const retold = (event, next) =>
  event?.type === "score" &&
  next?.type === "say" &&
  (next.text.match(/(?<!@)\b\d+(,\d{3})*/g)?.includes(figure(event.points)) ?? false);

export class Log {
  node = h("ol", { class: "log", "aria-label": "Log", tabindex: "0" });
  /** Apart from the list, which may be out of sight and is redrawn whole on joining. */
  voice = h("div", { class: "unseen", role: "log", "aria-live": "polite" });
  /** The lines of the score sheet. @type {End[]} */
  ends = [];
  /** @type {Told[]} */
  #events = [];

  /** @param {Words} words */
  constructor(words) {
    this.words = words;
  }

  /** @param {Told[]} events */
  reset(events) {
    this.ends = events.filter((event) => event.type === "end");
    this.#events = events
      .filter((event, n) => this.#sentence(event) && !retold(event, events[n + 1]))
      .slice(-MOST_SHOWN);
    this.redraw();
  }

  redraw() {
    fill(this.node, ...this.#events.map((event) => this.#line(event)).reverse());
  }

  /** @param {Told} event */
  add(event) {
    if (event.type === "end") this.ends.push(event);
    const sentence = this.#sentence(event);
    if (!sentence) return;
    if (retold(this.#events.at(-1), event)) {
      this.#events.pop();
      this.node.firstChild?.remove();
    }
    this.#events.push(event);
    this.node.prepend(this.#line(event));
    if (this.#events.length > MOST_SHOWN) {
      this.#events.shift();
      this.node.lastChild?.remove();
    }
    this.voice.append(h("p", "", sentence));
    if (this.voice.children.length > 20) this.voice.firstChild?.remove();
  }

  /** @param {Told} event */
  #line(event) {
    const kind = event.type === "say" && event.moment ? "notable" : event.type;
    return h("li", `told-${kind}`, ...suited(this.#sentence(event)));
  }

  /** @param {Told} event */
  #sentence(event) {
    const { words } = this;
    if (event.type === "begin") return `${words.setting?.deal_title} ${event.deal}`;
    if (event.type === "score" && words.setting?.template !== "patience") {
      const why = event.why ? ` (${words.say(event.why)})` : "";
      return `${words.side(event.side)}: ${signed(event.points)}${why}.`;
    }
    return "text" in event ? words.say(event.text ?? "") : "";
  }
}
