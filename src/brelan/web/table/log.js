// The match's log in sentences, with a live region for screen readers.

import { fill, h } from "../lib/dom.js";
import { traitsOf } from "./traits.js";
import { figure, signed, suited } from "./words.js";

/**
 * @import {End, Excerpt, Recalled, WireEvent} from "../lib/protocol.js"
 * @import {Words} from "./words.js"
 * @typedef {(before: number, scores: boolean) => Promise<Recalled>} Recall
 */

const MOST_SHOWN = 300;

/** @param {WireEvent[]} events */
const endsIn = (events) => events.filter((event) => event.type === "end");

/** Whether a score is put into words by the event after it, and so needs no line of its own.
 * @type {(event?: WireEvent, next?: WireEvent) => boolean} */
const retold = (event, next) =>
  event?.type === "score" &&
  next?.type === "say" &&
  (next.text.match(/(?<!@)\b\d+(,\d{3})*/g)?.includes(figure(event.points)) ?? false);

export class Log {
  node = h("ol", { class: "log", "aria-label": "Log", tabindex: "0" });
  /** The live region. The list cannot be it, since it may be hidden and is redrawn on joining. */
  liveRegion = h("div", { class: "unseen", role: "log", "aria-live": "polite" });
  /** The lines of the score sheet: at least the last two. @type {End[]} */
  ends = [];
  /** The events that have a sentence. @type {WireEvent[]} */
  #events = [];
  /** Pagination cursors: the server has more before these event numbers; 0 once all are here. */
  #earlier = { events: 0, ends: 0 };
  #recall;

  /** @param {Words} words @param {Recall} [recall] */
  constructor(words, recall) {
    this.words = words;
    this.#recall = recall;
  }

  /** @param {Pick<Excerpt, "events"> & Partial<Excerpt>} scene */
  reset({ events, first_event = 0, earlier_scores: scores }) {
    this.#earlier = { events: first_event, ends: scores?.first_event ?? 0 };
    this.ends = endsIn([...(scores?.events ?? []), ...events]);
    this.#events = this.#loggable(events);
    this.redraw();
  }

  /** @param {"events" | "ends"} kind */
  async #fetch(kind) {
    const earlier = this.#earlier;
    const before = earlier[kind];
    if (!this.#recall) throw new Error("The earlier part of the match is not here.");
    const page = await this.#recall(before, kind === "ends");
    // Meanwhile a reset may have come, or the same page.
    if (earlier !== this.#earlier || earlier[kind] !== before) return;
    earlier[kind] = page.first_event;
    if (kind === "ends") this.ends = endsIn(page.events).concat(this.ends);
    else this.#events = this.#loggable(page.events, this.#events[0]).concat(this.#events);
  }

  /** A cursor that pages backwards through the log, and stays valid while play goes on. */
  reader() {
    const earlier = this.#earlier;
    /** @type {WireEvent | undefined} */
    let oldest;
    const unread = () => (oldest ? this.#events.indexOf(oldest) : this.#events.length);
    const more = () => earlier === this.#earlier && (unread() > 0 || earlier.events > 0);
    const next = async () => {
      while (more() && !unread()) await this.#fetch("events");
      const events = more() ? this.#events.slice(0, unread()).slice(-MOST_SHOWN) : [];
      oldest = events[0] ?? oldest;
      return this.#lines(events);
    };
    return { more, next };
  }

  /** Whether `ends` goes back to the first deal. */
  get hasAllEnds() {
    return !this.#earlier.ends;
  }

  async fetchAllEnds() {
    while (this.#earlier.ends) await this.#fetch("ends");
  }

  /** The last first. @param {WireEvent[]} events */
  #lines(events) {
    return events.map((event) => this.#line(event)).reverse();
  }

  redraw() {
    fill(this.node, ...this.#lines(this.#events.slice(-MOST_SHOWN)));
  }

  /** @type {(events: WireEvent[], next?: WireEvent) => WireEvent[]} */
  #loggable(events, next) {
    return events.filter((e, n) => this.#sentence(e) && !retold(e, events[n + 1] ?? next));
  }

  /** @param {WireEvent} event */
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
    if (this.node.children.length > MOST_SHOWN) this.node.lastChild?.remove();
    this.liveRegion.append(h("p", "", sentence));
    if (this.liveRegion.children.length > 20) this.liveRegion.firstChild?.remove();
  }

  /** @param {WireEvent} event */
  #line(event) {
    const kind = event.type === "say" && event.moment ? "notable" : event.type;
    return h("li", `told-${kind}`, ...suited(this.#sentence(event)));
  }

  /** @param {WireEvent} event */
  #sentence(event) {
    const { words } = this;
    if (event.type === "begin") return `${words.setting?.deal_title} ${event.deal}`;
    if (event.type === "score" && traitsOf(words.setting).plates) {
      const why = event.why ? ` (${words.say(event.why)})` : "";
      return `${words.side(event.side)}: ${signed(event.points)}${why}.`;
    }
    return "text" in event ? words.say(event.text ?? "") : "";
  }
}
