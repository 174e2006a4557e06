// The shell around the cloth: the top bar, the side rail, and the table's dialog.

import { el } from "../art/draw.js";
import { button, fill, h, refill, set } from "../lib/dom.js";
import { traitsOf } from "./traits.js";
import { drawLastTrick, drawWidget } from "./widgets.js";
import { suited } from "./words.js";

/**
 * @import {Child} from "../lib/dom.js"
 * @import {Position} from "./position.js"
 * @import {Words} from "./words.js"
 */

const ICONS = {
  Close: "M6 6l12 12M18 6L6 18",
  Chat: "M4 5h16v11h-9l-4 4v-4H4z",
  Table:
    "M9 11a3 3 0 1 0 0-6 3 3 0 1 0 0 6M3 19c0-7 12-7 12 0M15 5.5a3 3 0 0 1 0 5M18 14c2 1 3 3 3 5",
  Lobby: "M14 5l-7 7 7 7",
  "Last trick": "M4 8l8-2.5 3.5 12-8 2.5zM15 6.5l5 1.5-2.5 9",
  Scores: "M5 4h14v16H5zM12 4v16M5 9h14",
  Log: "M5 6h14M5 10h10M5 14h14M5 18h8",
  Rules: "M12 7c-2-2-5-2-8-2v13c3 0 6 0 8 2 2-2 5-2 8-2V5c-3 0-6 0-8 2v13",
  Settings:
    "M4 7h8M16 7h4M4 17h4M12 17h8M12 7a2 2 0 1 0 4 0 2 2 0 1 0-4 0M8 17a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
};

/** @type {(name: keyof typeof ICONS, press: () => void) => HTMLButtonElement} */
export function tool(name, press) {
  const path = el("path", { d: ICONS[name] });
  const icon = el("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, path);
  const attributes = { class: "tool", "aria-label": name, "data-tool": name };
  return button(attributes, press, icon, h("span", "", name));
}

export class Shell {
  #title = h("h1");
  #facts = h("dl", "facts");
  #boards = h("div", "boards");
  #lastTrick = h("div", "trick-holder");
  #dialog = h("dialog", "sheet-over");
  status = h("p", { class: "connection", role: "status" });
  toolbar = h("nav", { class: "tools", "aria-label": "Table" });
  bar = h("header", "bar", this.#title, this.#facts, this.toolbar);
  slip = h("div", "slip-holder");
  rail = h("aside", "rail", this.slip, this.#boards, this.#lastTrick);
  overlays = [this.status, this.#dialog];

  /** @param {Words} words */
  constructor(words) {
    this.words = words;
    this.#dialog.addEventListener(
      "click",
      (e) => e.target === this.#dialog && this.#dialog.close(),
    );
  }

  /** @param {Position} position */
  draw({ scene, deal, totals }) {
    const { words } = this;
    const { name, deal_title: title, deal_limit: limit } = scene.setting;
    // A limit that only guards against an endless match is not worth showing.
    const count =
      limit === 1 ? "" : `${title} ${deal}${limit && limit < 100 ? ` of ${limit}` : ""}`;
    const size = name.length > 12 ? "long" : "";
    refill(this.#title, [name, count], () => [h("span", size, name), h("small", "", count)]);
    const score = traitsOf(scene.setting).plates ? [] : [["Score", `${totals[0]}`]];
    const facts = [...scene.facts, ...score].map((fact) => fact.map((text) => words.say(text)));
    refill(this.#facts, facts, () =>
      facts.map(([label, text]) => h("div", "", h("dt", "", label), h("dd", "", ...suited(text)))),
    );
    refill(this.#boards, [scene.widgets, words.players], () =>
      scene.widgets.map((widget) => drawWidget(widget, words)),
    );
    const trick = scene.last_trick;
    refill(this.#lastTrick, [trick, words.players], () => [trick && drawLastTrick(trick, words)]);
  }

  /** @type {(title: string, ...body: Child[]) => void} */
  open(title, ...body) {
    const close = button(
      { class: "close", "aria-label": "Close" },
      () => this.#dialog.close(),
      "×",
    );
    set(this.#dialog, "aria-label", title);
    fill(this.#dialog, h("header", "", h("h2", "", title), close), h("div", "leaf", ...body));
    if (!this.#dialog.open) this.#dialog.showModal();
  }
}
