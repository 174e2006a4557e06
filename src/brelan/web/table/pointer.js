// Clicking and dragging, with a mouse or a finger.

import { transform } from "./cards.js";
import { placesOf } from "./handling.js";
import { box, shared, TALL } from "./layout/plan.js";

/**
 * @import {Handling} from "./handling.js"
 * @import {Card} from "./position.js"
 */

const SLACK = 8; // Pixels that a tap may wander.

/** @type {(handling: Handling, redraw: () => void) => void} */
export function watchPointer(handling, redraw) {
  const { cloth } = handling;
  /** @type {{card: Card, x: number, y: number, cards: Card[]} | null} */
  let grip = null;
  let dragged = false;
  let played = false;

  cloth.node.addEventListener("click", (event) => {
    if (dragged || !(event.target instanceof Element)) return;
    const card = cloth.cards.at(event.target);
    const place = event.target.closest("[data-places]");
    // The second half of a double click must not play the card that the first uncovered.
    if (event.detail > 1 && played && card?.face) return;
    if (card) (event.detail > 1 && handling.sendHome(card)) || handling.touchCard(card);
    else if (place) handling.touchPlace(placesOf(place));
    else handling.select([]);
    played = !handling.turn;
  });

  cloth.node.addEventListener("pointerdown", (event) => {
    const card = event.target instanceof Element && cloth.cards.at(event.target);
    dragged = false;
    if (event.button || !card || !handling.turn || !handling.owns(card)) return;
    grip = { card, x: event.clientX, y: event.clientY, cards: [] };
  });

  cloth.node.addEventListener("pointermove", (event) => {
    if (!grip) return;
    const [dx, dy] = [event.clientX - grip.x, event.clientY - grip.y];
    if (!dragged) {
      if (!event.buttons || Math.hypot(dx, dy) < SLACK) return;
      dragged = true;
      cloth.node.setPointerCapture(event.pointerId);
      handling.lift(grip.card);
      grip.cards = carried(handling, grip.card);
    }
    for (const card of grip.cards) {
      const [pose, node] = [cloth.plan?.cards.get(card), cloth.cards.nodes.get(card)];
      if (!pose || !node) continue;
      node.classList.add("dragged");
      node.style.setProperty(
        "transform",
        transform({ ...pose, x: pose.x + dx, y: pose.y + dy, turn: 0 }),
      );
    }
  });

  /** @param {PointerEvent} event */
  function release(event) {
    const held = grip;
    grip = null;
    const pose = held && cloth.plan?.cards.get(held.card);
    if (!held || !dragged) return;
    setTimeout(() => {
      dragged = false;
    });
    for (const card of held.cards) cloth.cards.nodes.get(card)?.classList.remove("dragged");
    if (!pose || event.type === "pointercancel") return redraw();
    const [dx, dy] = [event.clientX - held.x, event.clientY - held.y];
    const [x, y, w, h] = [pose.x + dx, pose.y + dy, pose.w, pose.w * TALL];
    const over = [...(cloth.plan?.zones ?? [])]
      .map(([id, zone]) => ({ id, area: shared(zone, box(x - w / 2, y - h / 2, w, h)) }))
      .filter(({ area }) => area > w * h * 0.08)
      .sort((a, b) => b.area - a.area)
      .map(({ id }) => id);
    if (!handling.drop(over, Math.abs(dy) > h * 0.6)) redraw();
  }
  cloth.node.addEventListener("pointerup", release);
  cloth.node.addEventListener("pointercancel", release);
}

/** The selected cards, or a card of a cascade with those that lie on it.
 * @type {(handling: Handling, card: Card) => Card[]} */
function carried({ cloth, turn }, card) {
  const zone = cloth.plan?.position.zones.get(card.zone);
  if (zone?.style === "cascade") return zone.cards.slice(zone.cards.indexOf(card));
  return turn?.selected ?? [card];
}
