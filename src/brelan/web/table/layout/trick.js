// A trick. Round a ring each card lies towards whoever played it; otherwise in a row, with names.

import { centre, TALL } from "./plan.js";

/**
 * @import {Zone} from "../position.js"
 * @import {Part, Sketch} from "./sketch.js"
 */

/** @type {(s: Sketch) => Part[]} */
export const tricks = (s) =>
  [...s.position.zones.values()]
    .filter((zone) => zone.role === "trick")
    .map((zone) => (s.form.ring && s.position.totals.length > 2 ? compass : row)(s, zone));

/** @type {(s: Sketch, zone: Zone) => Part} */
function compass(s, zone) {
  const { near, totals } = s.position;
  const seats = totals.length;
  const w = s.form.card * (seats > 5 ? 0.86 : 1);
  // How far a card's centre lies from the middle, in card widths.
  const across = Math.max(s.shape === "upright" ? 0.8 : 1.04, seats * 0.19);
  const down = Math.max(s.shape === "sideways" ? 0.56 : 0.72, seats > 4 ? seats * 0.18 : 0);
  const slot = s.slot(zone.id, w * (1 + 2 * across), w * (TALL + 2 * down), s.zone(zone));
  return s.measure(slot, (plan, at) => {
    plan.middle = centre(at);
    const { x, y } = plan.middle;
    zone.cards.forEach((card, n) => {
      const angle = (2 * Math.PI * (((card.by ?? near) - near + seats) % seats)) / seats;
      const [dx, dy] = [-Math.sin(angle) * across, Math.cos(angle) * down];
      // The index is at the top left, so a card goes over those above it and to its left.
      const z = 50 + Math.round(dx * 8 + dy * 3);
      plan.cards.set(card, { x: x + w * dx, y: y + w * dy, w, turn: 0, z, marked: n === 0 });
    });
  });
}

/** @type {(s: Sketch, zone: Zone) => Part} */
function row(s, zone) {
  const { position, words, form } = s;
  const seats = position.totals.length;
  const places = Math.max(seats, zone.cards.length);
  const w = Math.max(30, Math.min(form.card, (s.width - 16) / places - 6));
  const cells = Array.from({ length: places }, (_, n) => {
    const card = zone.cards[n];
    const slot = s.slot(`${zone.id} ${n}`, w, w * TALL);
    if (card) s.measure(slot, (plan, at) => plan.lay(card, at, w, { marked: n === 0 }));
    const by = card?.by ?? null;
    const name = by === null ? "\u00a0" : by === words.you || w > 50 ? `@${by}` : words.initial(by);
    const label = places > 2 && s.caption(`${zone.id} ${n} by`, "label", name);
    return s.part(`${zone.id} ${n} played`, "group", slot, label);
  });
  const node = s.part(zone.id, "lying abreast", ...cells, s.zone(zone));
  return s.measure(node, (plan, at) => {
    plan.middle = centre(at);
  });
}
