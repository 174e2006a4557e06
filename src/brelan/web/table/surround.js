// What stands round the table: the bar above, the rail beside it, and sheets that open over it.

import { el } from "../art/draw.js";
import { button, fill, h, refill, set } from "./dom.js";
import { drawLastTrick, drawWidget } from "./widgets.js";
import { suited } from "./words.js";

/**
 * @import {Child} from "./dom.js"
 * @import {Position} from "./position.js"
 * @import {Words} from "./words.js"
 */

const ICONS = {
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
  const icon = el(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    el("path", { d: ICONS[name] }),
  );
  const node = button("tool", press, icon, h("span", "", name));
  set(node, "aria-label", name);
  node.dataset.tool = name;
  return node;
}

export class Surround {
  #title = h("h1");
  #facts = h("dl", "facts");
  #boards = h("div", "boards");
  #lastTrick = h("div", "trick-holder");
  #sheet = h("dialog", "sheet-over");
  status = h("p", { class: "connection", role: "status" });
  toolbar = h("nav", { class: "tools", "aria-label": "Table" });
  bar = h("header", "bar", this.#title, this.#facts, this.toolbar);
  slip = h("div", "slip-holder");
  rail = h("aside", "rail", this.slip, this.#boards, this.#lastTrick);
  overlays = [this.status, this.#sheet];

  /** @param {Words} words */
  constructor(words) {
    this.words = words;
    this.#sheet.addEventListener(
      "click",
      ({ target }) => target === this.#sheet && this.#sheet.close(),
    );
  }

  /** @param {Position} position */
  draw({ scene, deal, totals }) {
    const { words } = this;
    const { name, deal_title: title, deal_limit: limit, template } = scene.setting;
    // A limit that only guards against an endless match is not worth showing.
    const count =
      limit === 1 ? "" : `${title} ${deal}${limit && limit < 100 ? ` of ${limit}` : ""}`;
    const size = name.length > 12 ? "long" : "";
    refill(this.#title, [name, count], () => [h("span", size, name), h("small", "", count)]);
    const score = template === "patience" ? [["Score", `${totals[0]}`]] : [];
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
    const close = button("close", () => this.#sheet.close(), "×");
    set(close, "aria-label", "Close");
    set(this.#sheet, "aria-label", title);
    fill(this.#sheet, h("header", "", h("h2", "", title), close), h("div", "leaf", ...body));
    if (!this.#sheet.open) this.#sheet.showModal();
  }
}
