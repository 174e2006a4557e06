// The cloth: it finds the roomiest form in which the table fits, and lays the cards over it.

import { chipStack } from "../art/chips.js";
import { h, set } from "../lib/dom.js";
import { Cards } from "./cards.js";
import { formsFor } from "./layout/forms.js";
import { Sketch } from "./layout/sketch.js";
import { layOut } from "./layout/templates.js";
import { Speech } from "./speech.js";
import { suited } from "./words.js";

/**
 * @import {Child} from "../lib/dom.js"
 * @import {Shape} from "./layout/forms.js"
 * @import {Plan} from "./layout/plan.js"
 * @import {Card, Position} from "./position.js"
 * @import {Words} from "./words.js"
 */

/** Pixels by which a pile's count may stand out of its area. */
const SPILL = 4;

export class Cloth {
  #felt = h("div", "felt");
  #layout = h("div");
  node = h(
    "div",
    { class: "cloth", role: "group", "aria-label": "The table" },
    this.#felt,
    this.#layout,
  );
  /** @type {Plan | null} */
  plan = null;
  /** Every element but the cards, by key, reused from one draw to the next.
   * @type {Map<string, HTMLElement>} */
  parts = new Map([["layout", this.#layout]]);
  /** @type {Map<number, number>} */
  clocks = new Map();
  /** @type {Shape} */
  shape = "wide";
  railed = false;
  /** The form last used, and what it was chosen for. */
  #form = { number: 0, table: "", turn: 0, height: 0 };
  #speech = new Speech(this.node);

  /** @param {Words} words */
  constructor(words) {
    this.words = words;
    this.cards = new Cards(this.node, words);
  }

  /** Whether it was last drawn at the size that it has now. */
  get fits() {
    return (
      this.plan?.width === this.node.clientWidth && this.plan.height === this.node.clientHeight
    );
  }

  /** @type {(position: Position, time?: number, flying?: Map<Card, number>) => void} */
  draw(position, time = 0, flying = new Map()) {
    const sketch = this.#fit(position);
    for (const key of this.parts.keys()) if (!sketch.keys.has(key)) this.parts.delete(key);
    const plan = sketch.plan(this.node);
    this.cards.draw(plan, this.plan, time, flying);
    this.plan = plan;
    this.#speech.draw(plan);
  }

  /** A roomier form is tried only when there may be room for it, lest the table keep changing.
   * @param {Position} position */
  #fit(position) {
    const forms = formsFor(this.shape);
    const { clientWidth: width, clientHeight: height } = this.node;
    const { scene } = position;
    const table = [width, this.shape, position.deal].join();
    const turn = scene.offers.length ? scene.move_number : -1;
    const last = this.#form;
    const afresh = table !== last.table;
    const roomier = turn !== last.turn || height > last.height;
    /** @param {number} number */
    const attempt = (number) => {
      const form = forms[number];
      const sketch = new Sketch(this, position, form, width);
      const kinds = [
        form.ring ? "ring" : "listed",
        form.dressed && "dressed",
        form.terse && "terse",
      ];
      sketch.part("layout", `layout ${kinds.filter(Boolean).join(" ")}`, ...layOut(sketch));
      set(this.#layout, "data-template", scene.setting.template);
      set(this.#felt, "class", `felt ${scene.setting.template} ${form.ring ? "" : "railless"}`);
      const { scrollWidth, scrollHeight } = this.#layout;
      const spills = [...this.#layout.querySelectorAll(".upper > *, .seat, .front")].some(
        (area) => area.scrollWidth > area.clientWidth + SPILL,
      );
      return { sketch, fits: scrollWidth <= width && scrollHeight <= height && !spills };
    };
    // Each attempt costs a layout, so the search starts beside the form last used.
    let number = afresh ? 0 : Math.max(0, last.number - Number(roomier));
    let tried = attempt(number);
    while (roomier && tried.fits && number > 0) tried = attempt(--number);
    while (!tried.fits && number < forms.length - 1) tried = attempt(++number);
    // On a screen too small for the tightest form, the cloth scrolls.
    this.node.classList.toggle("scrolls", !tried.fits);
    this.node.dataset.form = `${number}`;
    this.#form = { number, table, turn, height };
    return tried.sketch;
  }

  /** Slide chips from one account to another.
   * @type {(source: string, target: string, amount: number, time: number, before: Plan | null) => void} */
  slide(source, target, amount, time, before) {
    if (!this.plan || !before || !time) return;
    const house = { x: this.plan.width / 2, y: 0 };
    /** @type {(plan: Plan, id: string) => string} */
    const at = (plan, id) => {
      const { x, y } = plan.position.accounts.get(id)?.role === "house" ? house : plan.anchor(id);
      return `${x}px ${y}px`;
    };
    const node = this.node.appendChild(h("div", "sliding", chipStack(amount)));
    const path = {
      translate: [at(before, source), at(this.plan, target)],
      opacity: [1, 1, 1, 0.3],
    };
    node.animate(path, { duration: time, easing: "ease-in-out" }).onfinish = () => node.remove();
  }

  /** @type {(seat: number, time: number, kind: string, ...said: Child[]) => void} */
  bubble(seat, time, kind, ...said) {
    if (this.plan) this.#speech.say(this.plan, seat, time, kind, said);
  }

  /** @type {(headline: string, sentence: string, time: number) => void} */
  headline(headline, sentence, time) {
    this.node.querySelector(".moment")?.remove();
    const words = [h("strong", "", ...suited(headline)), h("span", "", ...suited(sentence))];
    const node = h("div", { class: "moment", "aria-hidden": "true" }, ...words);
    this.node.append(node);
    setTimeout(() => node.remove(), time);
  }

  /** Riffle a pile. @type {(id: string, time: number) => void} */
  riffle(id, time) {
    [...this.cards.nodes]
      .filter(([card]) => card.zone === id)
      .slice(-6)
      .forEach(([, node], n) => {
        const apart = `${n % 2 ? 38 : -38}px`;
        node.children[0].animate(
          { translate: ["0", apart, "0"] },
          { duration: time / 2, iterations: 2 },
        );
      });
  }

  clearSpeech() {
    for (const node of this.node.querySelectorAll(".bubble, .moment")) node.remove();
  }
}
