// The ring: players round an oval, with the trick or the common cards in the middle.

import { boards, flow, piles, pots } from "./flow.js";
import { box, centre, inset } from "./plan.js";
import { fronts, nearSeat, openHand, others, station, stationHeight } from "./seats.js";
import { trick } from "./trick.js";

/** @import {Box, Plan} from "./plan.js" */

/** How many of the other players sit down each side. @type {(n: number, narrow: boolean) => number} */
function perSide(n, narrow) {
  if (n < 3) return 0;
  if (n < 6) return 1;
  return Math.max(2, Math.ceil((n - (narrow ? 3 : 5)) / 2));
}

/** Whether the deal has ended, with nothing left to see in the middle. @param {Plan} plan */
function spent({ position: { scene, zones, accounts } }) {
  const piled = [...zones.values()].filter((z) => ["stock", "turn-up", "discard"].includes(z.role));
  return (
    scene.events.at(-1)?.type === "end" &&
    piled.every((zone) => zone.style === "packet" || zone.cards.every((card) => !card.face)) &&
    [...accounts.values()].every((account) => account.role !== "pot" || !account.amount)
  );
}

/** @param {Plan} plan */
export function ring(plan) {
  const { width, height, narrow } = plan;
  const foot = nearSeat(plan);
  const seats = others(plan);
  const side = perSide(seats.length, narrow);
  const left = seats.slice(0, side).reverse();
  const far = seats.slice(side, seats.length - side);
  const right = seats.slice(seats.length - side);
  const wanted = (/** @type {number[]} */ some) =>
    Math.max(0, ...some.map((seat) => stationHeight(plan, seat)));

  const tricks = plan.position.roles.has("trick");
  const common = boards(plan);
  const shown = seats.some((seat) => openHand(plan, seat).length);
  const laid = [...left, ...right].some((s) => openHand(plan, s).length || fronts(plan, s).length);
  // At a phone's showdown, the hands take the room of the pack and the empty pot.
  const swept = narrow && !tricks && (laid || shown) && spent(plan);
  const cleared = swept && !common.length;
  const spread = side > 1 && (cleared || (width > 900 && !tricks && (plan.fronted || shown)));
  // Down the side of a full table there is more room beside a plate than under it.
  if (spread) plan.cardsAside = [...left, ...right];
  const thirds = narrow && !tricks && side === 1 && (laid || shown) && common.length > 0;
  const even = thirds
    ? foot * (laid ? 0.33 : 0.41)
    : side
      ? foot / (side + 1) + (side < 2 ? 0 : 4)
      : foot * 0.45;
  const brow = Math.min(
    wanted(far),
    spread ? Math.max(even, foot - side * (narrow ? 66 : plan.crowded ? 92 : 112)) : even,
  );
  const slot = Math.min((width - (narrow ? 8 : 120)) / far.length, far.length > 1 ? 300 : 480);
  far.forEach((seat, n) => {
    const x = width / 2 + (n - far.length / 2) * slot;
    station(plan, seat, box(x, 4, slot, brow - 4));
  });

  const loose = swept ? [] : [...piles(plan, tricks ? 1 : 0.8), ...pots(plan)];
  const between = box(0, brow + 4, width, foot - brow - 8);
  const dummy = [...left, ...right].some((seat) => openHand(plan, seat).length > 5);
  // Cards on the cloth must stay inside the rail.
  const margin = narrow ? 2 : dummy || (side === 1 && (laid || plan.fronted)) ? 44 : 10;
  // Common cards cannot be read between two hands on a phone, so room is kept for them below.
  const parted = narrow && !tricks && side === 1 && common.length + (laid ? loose.length : 0) > 0;
  const kept = parted ? Math.min(between.h * 0.55, common.length ? 200 : 100) : 0;
  const stretched = wanted([...left, ...right]) * (dummy && tricks ? 1.5 : 1);
  const tall = Math.min(stretched, (between.h - kept) / (side || 1));
  // A phone is too narrow for three abreast, so what is not a trick goes below the side seats.
  const spare = between.h - Math.max(tall * side, tricks ? 170 : 0);
  const shelf = parted || (narrow && loose.length + common.length && spare > 84);
  const below = shelf ? (tricks ? Math.min(spare, common.length ? 150 : 96) : spare) : 0;
  // With nothing between them, the side seats' cards may have the whole width.
  const reaching = cleared || (shelf && !tricks && laid);
  if (reaching && !spread) plan.outward = [...left, ...right];
  const part = reaching ? 0.485 : narrow ? 0.275 : spread ? 0.34 : margin > 10 ? 0.25 : 0.2;
  const flank = side ? width * part : narrow ? 8 : 90;
  const band = { ...between, h: between.h - below };
  for (const [x, column] of /** @type {const} */ ([
    [margin, left],
    [width - flank - margin, right],
  ])) {
    column.forEach((seat, n) => {
      const y = band.y + (band.h / side) * (n + 0.5) - tall / 2;
      station(plan, seat, box(x, y, flank, tall));
    });
  }

  const middle = inset(band, flank + margin + (narrow ? 2 : 6), 4);
  plan.middle = centre(middle);
  if (shelf) {
    const room = box(14, band.y + band.h + 10, width - 28, below - 12);
    flow([...common, ...loose], room, plan.card * (tricks ? 0.75 : 1));
    trick(plan, middle);
  } else if (tricks) besideTrick(plan, middle);
  else flow([...common, ...loose], inset(middle, 0, 8), plan.card);

  const top = Math.min(narrow ? 34 : 52, 8 + (plan.plates.get(far[0])?.y ?? 0) + 12);
  const edge = narrow ? -46 : 26;
  plan.felt = box(edge, top, width - 2 * edge, height - top - (narrow ? 52 : 62));
}

/** @type {(plan: Plan, middle: Box) => void} */
function besideTrick(plan, middle) {
  const [first, second] = [piles(plan, 1), [...boards(plan), ...pots(plan)]];
  const { x, y, w, h } = middle;
  if (!first.length && !second.length) trick(plan, middle);
  else if (w > h * 1.2 && w > 300) {
    const wing = w * 0.24;
    flow(first, box(x, y + 10, wing, h - 10), plan.card * 0.72);
    flow(second, box(x + w - wing, y, wing, h), plan.card * 0.72);
    trick(plan, inset(middle, wing, 0));
  } else {
    flow([...first, ...second], box(x, y + h * 0.62, w, h * 0.38), plan.card * 0.7);
    trick(plan, box(x, y, w, h * 0.6));
  }
}
