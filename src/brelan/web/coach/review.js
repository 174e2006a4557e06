// The review of a finished match, and the position of each mistake.

import { NOT_SENT } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { openDialog, textButton } from "../lib/ui.js";
import { Table } from "../table/table.js";

/**
 * @import {Send} from "../lib/api.js"
 * @import {Mistake, Review} from "../lib/protocol.js"
 * @import {Words} from "../table/words.js"
 */

export class ReviewPane {
  #body = h("div", "review");
  #status = h("p", { role: "status" });
  #bar = h("progress", { "aria-label": "Progress of the review" });
  #asking = false;
  #words;
  #send;

  /** @param {Words} words @param {Send} send */
  constructor(words, send) {
    this.#words = words;
    this.#send = send;
  }

  open() {
    openDialog("Review", "pane-review", this.#status, this.#body);
    if (!this.#asking) this.#ask();
  }

  /** A pending request is lost with its connection, so it is resent after reconnecting. */
  resume() {
    const waiting = this.#asking && this.#body.isConnected;
    this.#asking = false;
    if (waiting) this.#ask();
  }

  #ask() {
    this.#asking = true;
    fill(this.#status, "The coach is going through your decisions…");
    this.#bar.removeAttribute("value");
    fill(this.#body, this.#bar);
    if (!this.#send({ type: "review" })) this.fail(NOT_SENT);
  }

  /** @type {(done: number, total: number) => void} */
  progress(done, total) {
    this.#bar.value = done / (total || 1);
  }

  /** @param {string} text */
  fail(text) {
    this.#asking = false;
    fill(this.#status, text);
    const again = textButton("Try again", () => this.#ask());
    fill(this.#body, again);
  }

  /** @param {Review} review */
  show({ summary, mistakes }) {
    this.#asking = false;
    fill(this.#status, summary);
    const items = mistakes.map((mistake) =>
      h(
        "li",
        "",
        h("h3", "", mistake.where),
        this.#verdict(mistake),
        textButton("See the position", () => this.#position(mistake), {
          label: `See the position: ${mistake.where}`,
        }),
      ),
    );
    fill(this.#body, items.length > 0 && h("ol", "", ...items));
  }

  /** @param {Mistake} mistake */
  #verdict({ made, better, reason, cost_words: cost }) {
    const lines = [
      ["Chosen", made],
      ["Better", `${better}. ${reason}`],
      ["Cost", `${cost}.`],
    ].flatMap(([term, text]) => [h("dt", "", term), h("dd", "", this.#words.say(text))]);
    return h("dl", "verdict", ...lines);
  }

  /** The table as the player saw it, with the better move marked. @param {Mistake} mistake */
  #position(mistake) {
    const dialog = h("dialog", { class: "position", "aria-label": mistake.where });
    document.body.append(dialog);
    dialog.showModal();
    const table = new Table(dialog, {});
    dialog.addEventListener("close", ({ target }) => {
      if (target !== dialog) return;
      table.destroy();
      dialog.remove();
    });
    const back = button("follow", () => dialog.close(), "Back to the review");
    const head = h("header", "", h("h2", "", mistake.where), back);
    table.coachPanel.append(h("section", "coach-card", head, this.#verdict(mistake)));
    table.setPlayers(this.#words.players);
    table.reset(mistake.scene);
    table.advise([mistake.better_move]);
    back.focus();
  }
}
