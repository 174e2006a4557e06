// One attempt at laying the table out, in one form. It builds elements in ordinary CSS flow, with an
// empty slot wherever cards go, so that no words can overlap. Measuring the slots gives the plan.

import { h, refill, set, styled } from "../../lib/dom.js";
import { suited } from "../words.js";
import { box, Plan } from "./plan.js";

/**
 * @import {Child} from "../../lib/dom.js"
 * @import {Position, Zone} from "../position.js"
 * @import {Words} from "../words.js"
 * @import {Form, Shape} from "./forms.js"
 * @import {Box} from "./plan.js"
 * @typedef {HTMLElement | null | undefined | false} Part
 * @typedef {object} Stage what lasts from one sketch to the next
 * @property {Map<string, HTMLElement>} parts by key, so that an element keeps its focus
 * @property {Words} words
 * @property {Map<number, number>} clocks seconds left, by seat
 * @property {Shape} shape
 * @property {boolean} railed whether the boards are shown beside the cloth
 */

export class Sketch {
  /** The keys of the parts in use. @type {Set<string>} */
  keys = new Set();
  /** @type {[HTMLElement, (plan: Plan, at: Box) => void][]} */
  #measured = [];
  /** The cards that an offer names, as `<zone> <face>`. @type {Set<string>} */
  #usable;

  /** @param {Stage} stage @param {Position} position @param {Form} form @param {number} width */
  constructor(stage, position, form, width) {
    this.stage = stage;
    this.words = stage.words;
    this.shape = stage.shape;
    this.position = position;
    this.form = form;
    this.width = width;
    this.#usable = new Set(
      position.scene.offers.flatMap((offer) => {
        if (offer.type === "pick")
          return Object.keys(offer.moves).map((f) => `${offer.source} ${f}`);
        return offer.type === "choice" ? (offer.cards ?? []).map((card) => card.join(" ")) : [];
      }),
    );
  }

  /** @param {import("../position.js").Card} card */
  mayUse(card) {
    return this.#usable.has(`${card.zone} ${card.face}`);
  }

  /** @param {Zone[]} zones */
  mayTap(zones) {
    const { offers } = this.position.scene;
    return zones.some(({ id }) => offers.some((offer) => offer.target === id));
  }

  /** The element for a key, with just these children.
   * @type {(key: string, kind: string, ...children: Part[]) => HTMLElement} */
  part(key, kind, ...children) {
    const node = this.#element(key, kind);
    const wanted = children.flatMap((child) => child || []);
    // Moving an element loses its focus, so those already in place are left alone.
    for (const child of [...node.children]) if (!wanted.some((w) => w === child)) child.remove();
    wanted.forEach((child, n) => {
      if (node.children[n] !== child) node.insertBefore(child, node.children[n] ?? null);
    });
    return node;
  }

  /** As `part`, but nothing if it would be empty.
   * @type {(key: string, kind: string, ...children: Part[]) => Part} */
  some(key, kind, ...children) {
    return children.some(Boolean) && this.part(key, kind, ...children);
  }

  /** An element drawn afresh whenever `facts` change.
   * @type {(key: string, kind: string, facts: unknown, draw: () => Child[]) => HTMLElement} */
  drawn(key, kind, facts, draw) {
    const node = this.#element(key, kind);
    refill(node, facts, draw);
    return node;
  }

  /** @type {(key: string, kind: string, text?: string, tone?: string) => Part} */
  caption(key, kind, text = "", tone = "") {
    const said = this.words.say(text);
    if (!said) return null;
    const node = this.drawn(key, kind, said, () => suited(said));
    set(node, "data-tone", tone);
    set(node, "aria-hidden", "true");
    return this.measure(node, (plan, at) => plan.captions.push(at));
  }

  /** Room for cards. @type {(key: string, w: number, h: number, ...children: Part[]) => HTMLElement} */
  slot(key, w, tall, ...children) {
    const size = { width: `${Math.round(w)}px`, height: `${Math.round(tall)}px` };
    return styled(this.part(key, "slot", ...children), size);
  }

  /** The element that stands for a zone, to taps and to screen readers. It fills its parent.
   * @param {Zone} zone */
  zone(zone) {
    const node = this.part(`zone ${zone.id}`, "zone");
    set(node, "data-places", zone.id);
    set(node, "aria-label", `${this.words.zone(zone)}: ${this.words.contents(zone)}`);
    return this.measure(node, (plan, at) => plan.zones.set(zone.id, at));
  }

  /** @type {(node: HTMLElement, place: (plan: Plan, at: Box) => void) => HTMLElement} */
  measure(node, place) {
    this.#measured.push([node, place]);
    return node;
  }

  /** @type {(cloth: HTMLElement) => Plan} */
  plan(cloth) {
    const plan = new Plan(this.position, cloth.clientWidth, cloth.clientHeight);
    const origin = cloth.getBoundingClientRect();
    for (const [node, place] of this.#measured) {
      const { x, y, width, height } = node.getBoundingClientRect();
      place(
        plan,
        box(x - origin.x + cloth.scrollLeft, y - origin.y + cloth.scrollTop, width, height),
      );
    }
    return plan.finish();
  }

  /** @type {(key: string, kind: string) => HTMLElement} */
  #element(key, kind) {
    const { parts } = this.stage;
    const node = parts.get(key) ?? h("div");
    if (node.dataset.kind !== kind) Object.assign(node, { className: kind }).dataset.kind = kind;
    parts.set(key, node);
    this.keys.add(key);
    return node;
  }
}
