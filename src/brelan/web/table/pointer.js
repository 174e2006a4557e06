// Clicking and dragging, with a mouse or a finger.

import { transform } from "./cards.js";
import { placesOf } from "./input.js";
import { box, shared, TALL } from "./layout/plan.js";

/**
 * @import {Input} from "./input.js"
 * @import {Card} from "./position.js"
 */

const DRAG_THRESHOLD = 8; // Pixels of movement before a tap becomes a drag.

/** @type {(input: Input, redraw: () => void) => void} */
export function watchPointer(input, redraw) {
  const { cloth } = input;
  /** @type {{card: Card, x: number, y: number, cards: Card[]} | null} */
  let drag = null;
  let dragged = false;
  let played = false;

  cloth.node.addEventListener("click", (event) => {
    if (dragged || !(event.target instanceof Element)) return;
    const card = cloth.cards.at(event.target);
    const place = event.target.closest("[data-places]");
    // The second half of a double click must not play the card that the first uncovered.
    if (event.detail > 1 && played && card?.face) return;
    if (card) (event.detail > 1 && input.playObvious(card)) || input.tapCard(card);
    else if (place) input.tapPlace(placesOf(place));
    else if (event.target.closest(".opens-boards")) input.callbacks.inspect([]);
    else input.select([]);
    played = !input.turn;
  });

  cloth.node.addEventListener("pointerdown", (event) => {
    const card = event.target instanceof Element && cloth.cards.at(event.target);
    dragged = false;
    if (event.button || !card || !input.turn || !input.owns(card)) return;
    drag = { card, x: event.clientX, y: event.clientY, cards: [] };
  });

  cloth.node.addEventListener("pointermove", (event) => {
    if (!drag) return;
    const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!dragged) {
      if (!event.buttons || Math.hypot(dx, dy) < DRAG_THRESHOLD) return;
      dragged = true;
      cloth.node.setPointerCapture(event.pointerId);
      input.lift(drag.card);
      drag.cards = carried(input, drag.card);
    }
    for (const card of drag.cards) {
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
    const held = drag;
    drag = null;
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
    if (!input.drop(over, Math.abs(dy) > h * 0.6)) redraw();
  }
  cloth.node.addEventListener("pointerup", release);
  cloth.node.addEventListener("pointercancel", release);
}

/** The selected cards, or a card of a cascade with those that lie on it.
 * @type {(input: Input, card: Card) => Card[]} */
function carried({ cloth, turn }, card) {
  const zone = cloth.plan?.position.zones.get(card.zone);
  if (zone?.style === "cascade") return zone.cards.slice(zone.cards.indexOf(card));
  return turn?.selected ?? [card];
}
