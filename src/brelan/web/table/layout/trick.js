// A trick: each card lies towards whoever played it.

import { centre, TALL } from "./plan.js";

/** @import {Box, Plan} from "./plan.js" */

/** @type {(plan: Plan, room: Box) => void} */
export function trick(plan, room) {
  const { position } = plan;
  const seats = position.totals.length;
  // Two players who each have a dummy lay their two cards side by side.
  const doubled = seats === 2 && position.roles.has("front");
  const pair = seats <= 2 && !doubled;
  const across = pair ? 0.42 : Math.max(plan.narrow ? 0.82 : 1.02, seats * 0.2);
  const down = pair ? 0.16 : Math.max(doubled ? 0.73 : 0.68, seats * 0.2);
  const w = Math.min(plan.card, room.w / (1.15 + 2 * across), room.h / (TALL + 0.1 + 2 * down));
  const { x, y } = centre(room);
  for (const zone of position.zones.values()) {
    if (zone.role !== "trick") continue;
    const [wide, tall] = [w * (1 + 2 * across), w * (TALL + 2 * down)];
    plan.zones.set(zone.id, { x: x - wide / 2, y: y - tall / 2, w: wide, h: tall });
    zone.cards.forEach((card, n) => {
      const place = ((card.by ?? position.near) - position.near + seats) % seats;
      const angle = (2 * Math.PI * place) / seats + (pair ? -Math.PI / 3.2 : 0);
      const own = zone.cards.filter((other) => other.by === card.by);
      const aside = doubled
        ? (own.indexOf(card) - 0.5) * 1.1
        : (own.indexOf(card) - (own.length - 1) / 2) * Math.min(0.28, 1 / own.length);
      const along = aside - Math.sin(angle) * across;
      plan.cards.set(card, {
        x: x + w * along,
        y: y + w * Math.cos(angle) * down,
        w,
        turn: ((place * 5 + 2) % 9) - 4,
        // The index is on the left, so the card to the right goes on top.
        z: pair ? 40 + n : 60 + Math.round(along * 8),
      });
    });
  }
}
