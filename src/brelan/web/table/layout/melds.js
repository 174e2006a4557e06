// Melding games: a shelf for each side, with the stock and the discards between them.

import { boards, flow, hand, piles, pots } from "./flow.js";
import { box, centre, inset } from "./plan.js";
import { nearSeat, others, station, stationHeight } from "./seats.js";
import { trick } from "./trick.js";

/** @import {Box, Plan} from "./plan.js" */

/** @param {Plan} plan */
export function melds(plan) {
  const { width, height, narrow, position } = plan;
  const { sides } = position.scene.setting;
  const foot = nearSeat(plan);
  const seats = others(plan);
  const brow = Math.min(foot * 0.34, Math.max(0, ...seats.map((s) => stationHeight(plan, s))));
  const slot = Math.min((width - (narrow ? 4 : 100)) / seats.length, seats.length > 1 ? 320 : 600);
  seats.forEach((seat, n) => {
    station(plan, seat, box(width / 2 + (n - seats.length / 2) * slot, 4, slot, brow - 4));
  });
  const edge = narrow ? -30 : 22;
  const top = narrow ? 38 : 56;
  plan.felt = box(edge, top, width - 2 * edge, height - top - (narrow ? 52 : 62));

  const own = sides[position.near];
  const theirs = [...new Set(seats.map((seat) => sides[seat]))].filter((side) => side !== own);
  const tricks = position.roles.has("trick");
  const loose = [...piles(plan, 1), ...boards(plan), ...pots(plan)];
  const margin = narrow ? 6 : 52;
  let room = box(margin, brow + 4, width - 2 * margin, foot - brow - 8);
  const long = position.groups((z) => z.role === "discard" && z.style !== "pile").length;
  const aside = !narrow && !tricks && !long;
  if (aside) {
    const column = box(
      room.x,
      room.y + 14,
      plan.card * (loose.length > 3 ? 2.5 : 1.6),
      room.h - 14,
    );
    flow(loose, column, plan.card);
    plan.middle = centre(column);
    room = box(room.x + column.w + 8, room.y, room.w - column.w - 8, room.h);
  }

  const band = aside ? 8 : Math.min(room.h * (tricks || long ? 0.38 : 0.28), plan.card * 1.9);
  const load = (/** @type {number[]} */ some) =>
    24 +
    some.flatMap((side) => laid(plan, side).flat()).reduce((n, z) => n + 3 + z.cards.length, 0);
  const share = theirs.length ? load(theirs) / (load(theirs) + load([own])) : 0;
  // In steps, so that the shelves do not creep with every card.
  const upper =
    (room.h - band) * (share && Math.min(0.7, Math.max(0.3, Math.round(share * 6) / 6)));
  const columns = Math.min(theirs.length, narrow ? 2 : 4);
  const rows = Math.ceil(theirs.length / columns);
  theirs.forEach((side, n) => {
    const [w, h] = [(room.w + 6) / columns, (upper + 4) / rows];
    const at = box(room.x + (n % columns) * w, room.y + Math.floor(n / columns) * h, w - 6, h - 4);
    shelf(plan, side, at);
  });
  shelf(plan, own, box(room.x, room.y + upper + band, room.w, room.h - upper - band));
  if (aside) return;

  const middle = box(room.x, room.y + upper + 12, room.w, band - 14);
  plan.middle = centre(middle);
  if (!tricks) return flow(loose, middle, plan.card);
  const wing = middle.w * (narrow ? 0.44 : 0.33);
  flow(loose, { ...middle, w: wing }, plan.card * 0.85);
  trick(plan, box(middle.x + wing, middle.y - 8, middle.w - wing * (narrow ? 1 : 2), middle.h + 6));
}

/** @param {Plan} plan @param {number} side */
function laid({ position }, side) {
  const { sides } = position.scene.setting;
  return position.groups((zone) => zone.role === "melds" && sides[zone.owner ?? 0] === side);
}

/** @type {(plan: Plan, side: number, room: Box) => void} */
function shelf(plan, side, room) {
  const groups = laid(plan, side);
  const seat = plan.position.scene.setting.sides.indexOf(side);
  plan.prints.set(`shelf ${side}`, { ...room, kind: "shelf", seat });
  const items = groups.map((zones) => hand(plan, zones));
  flow(items, inset({ ...room, y: room.y + 11, h: room.h - 11 }, 6, 4), plan.card * 0.85);
}
