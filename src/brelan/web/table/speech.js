// Speech bubbles, placed by cost: each takes the side of its speaker's plate that hides least.

import { clamp, h, styled } from "../lib/dom.js";
import { box, centre, shared, TALL } from "./layout/plan.js";

/**
 * @import {Child} from "../lib/dom.js"
 * @import {Box, Plan} from "./layout/plan.js"
 * @typedef {{node: HTMLElement, w: number, h: number, side?: string}} Bubble
 */

const GAP = 9;

/** The boxes to avoid covering, with their weights. @type {(plan: Plan) => [Box, number][]} */
function legible(plan) {
  /** @type {[Box, number][]} */
  const things = [];
  for (const [card, { x, y, w, buried, down }] of plan.cards) {
    if (card.face && !buried && !down) things.push([box(x - w / 2, y - w * 0.7, w, w * TALL), 30]);
  }
  for (const chips of plan.chips.values()) things.push([chips, 6]);
  for (const caption of plan.captions) things.push([caption, 3]);
  for (const plate of plan.plates.values()) things.push([plate, 3]);
  return things;
}

/** @type {(bubble: Bubble, plate: Box, plan: Plan) => void} */
function place(bubble, plate, plan) {
  const { node, w, h: tall } = bubble;
  const { x, y } = centre(plate);
  const things = legible(plan);
  const [best] = Object.entries({
    above: [x - w / 2, plate.y - tall - GAP],
    right: [plate.x + plate.w + GAP, y - tall / 2],
    left: [plate.x - w - GAP, y - tall / 2],
    below: [x - w / 2, plate.y + plate.h + GAP],
    // In a crowd every side is taken; then it covers the speaker's own name, but not his total.
    upon: [x - w / 2, y - tall],
    // Or the whole of his plate, sooner than a card.
    across: [x - w / 2, y - tall / 2],
  })
    .map(([side, [left, top]], n) => {
      const at = box(
        clamp(left, 3, plan.width - w - 3),
        clamp(top, 2, plan.height - tall),
        w,
        tall,
      );
      const hidden = things.reduce((sum, [thing, weight]) => {
        return sum + shared(at, thing) * (side === "upon" && thing === plate ? 0.4 : weight);
      }, 0);
      // Hysteresis: it keeps its side unless another is clearly better.
      return { side, at, cost: hidden + n * 20 - (side === bubble.side ? 200 : 0) };
    })
    .sort((a, b) => a.cost - b.cost);
  bubble.side = best.side;
  node.dataset.side = best.side === "across" ? "upon" : best.side;
  const tail = clamp(x - best.at.x, 14, w - 14);
  styled(node, { left: `${best.at.x}px`, top: `${best.at.y}px`, "--tail": `${tail}px` });
}

export class Speech {
  /** @type {Map<number, Bubble>} */
  #bubbles = new Map();

  /** @param {HTMLElement} layer */
  constructor(layer) {
    this.layer = layer;
  }

  /** @type {(plan: Plan, seat: number, time: number, kind: string, said: Child[]) => void} */
  say(plan, seat, time, kind, said) {
    const plate = plan.plates.get(seat);
    if (!plate) return;
    this.#bubbles.get(seat)?.node.remove();
    const node = h("div", { class: `bubble ${kind}`, "aria-hidden": "true" }, ...said);
    this.layer.append(node);
    const bubble = { node, w: node.offsetWidth, h: node.offsetHeight };
    this.#bubbles.set(seat, bubble);
    place(bubble, plate, plan);
    setTimeout(() => node.remove(), time);
  }

  /** Reposition the bubbles for a new plan. @param {Plan} plan */
  draw(plan) {
    for (const [seat, bubble] of this.#bubbles) {
      const plate = plan.plates.get(seat);
      if (plate && bubble.node.isConnected) place(bubble, plate, plan);
    }
  }
}
