// A learner's lessons, a page at a time: in the side rail if there is one, else in a dialog.

import { button, fill, h } from "../lib/dom.js";
import { store, stored } from "../lib/storage.js";
import { suited } from "../table/words.js";

/**
 * @import {Lesson} from "../lib/protocol.js"
 * @import {Table} from "../table/table.js"
 */

export class Lessons {
  node = h("div", { class: "lesson-holder", "aria-live": "polite" });
  /** @type {Lesson[]} */
  #pages = [];
  #at = 0;
  #paused = true;
  #id;
  #table;

  /** @param {string} id the table's @param {Table} table */
  constructor(id, table) {
    this.#id = id;
    this.#table = table;
  }

  /** On a reset, the server resends every lesson. */
  forget() {
    this.#pages = [];
  }

  /** Called when play has waited for the player, who has then had time to read. */
  pause() {
    this.#paused = true;
  }

  /** Add lessons, turn to the first that this browser has not shown, and return the unshown.
   * @param {Lesson[]} lessons */
  add(lessons) {
    if (!lessons.length) return [];
    const [table, shown] = stored("lessons").split(" ");
    const read = table === this.#id ? Number(shown) : 0;
    const before = this.#pages.length;
    this.#pages.push(...lessons);
    // A server that has restarted may have fewer to send.
    const first = before || Math.min(read, this.#pages.length);
    store("lessons", `${this.#id} ${this.#pages.length}`);
    const fresh = this.#pages.slice(first);
    // Do not turn a page that is being read, as while bots make the first moves.
    const railed = this.#table.root.classList.contains("railed");
    const reading = railed ? !this.#paused : this.#table.root.querySelector("dialog[open] .lesson");
    if (!before || !reading) this.#at = Math.min(first, this.#pages.length - 1);
    this.#paused = false;
    fill(this.node, this.#page(false));
    if (fresh.length && !railed) this.open();
    return fresh;
  }

  open() {
    if (!this.#pages.length) return;
    const page = this.#page(true);
    this.#table.open(this.#table.words.say(this.#pages[this.#at].title), page);
    page.querySelector(/** @type {"button"} */ (".follow"))?.focus({ preventScroll: true });
  }

  /** @param {boolean} over whether it is in a dialog, which needs a button to close it */
  #page(over) {
    const { title, says, rules } = this.#pages[this.#at];
    const said = (/** @type {string} */ text) => suited(this.#table.words.say(text));
    const passage = h("div", "passage");
    // Trusted markup: the server renders Brelan's own Markdown, with raw HTML escaped.
    passage.innerHTML = rules;
    const last = this.#at === this.#pages.length - 1;
    /** @type {(step: number) => () => void} */
    const turn = (step) => () => {
      this.#at += step;
      fill(this.node, this.#page(false));
      if (over) this.open();
      else [...this.node.querySelectorAll("button")].at(step > 0 ? -1 : 0)?.focus();
    };
    const done = () => page.closest("dialog")?.close();
    const lines = says.map((line) => h("p", "now", ...said(line)));
    const page = h(
      "section",
      { class: over ? "lesson" : "lesson coach-card", "aria-label": "Lesson" },
      !over && h("header", "", h("h2", "", ...said(title))),
      h("div", { class: "lesson-text", tabindex: "0" }, ...lines, passage),
      h(
        "footer",
        "",
        h("small", "", `Lesson ${this.#at + 1} of ${this.#pages.length} so far`),
        this.#at > 0 && button("back", turn(-1), "Back"),
        last ? over && button("follow", done, "To the table") : button("follow", turn(1), "Next"),
      ),
    );
    return /** @type {HTMLElement} */ (page);
  }
}
