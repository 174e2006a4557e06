// One player's place at the table: name plate, hand, the cards before him and his stake.

import { clamp } from "../../lib/dom.js";
import { caption } from "./caption.js";
import { bySuits, flow, hand, STAKE, stakeRow } from "./flow.js";
import { box, centre, INDEX, isSquared, TALL } from "./plan.js";

/**
 * @import {Card, Zone} from "../position.js"
 * @import {Box, Plan} from "./plan.js"
 * @import {Item} from "./flow.js"
 */

const NOTES = 17;

/** @type {(plan: Plan) => number} */
export const plateHeight = (plan) => (plan.narrow ? 34 : 44);

/** How far a hidden hand shows above its plate. @type {(plan: Plan) => number} */
const crest = ({ position: { roles }, narrow, fronted }) => {
  if (!roles.has("hand") && !roles.has("taken")) return 0;
  const crowded = fronted ? 0.7 : 1;
  return (narrow ? 28 : 44) * crowded;
};

/** @type {(plan: Plan, seat: number) => Zone[]} */
const heldBy = (plan, seat) =>
  [...plan.position.zones.values()].filter((z) => z.role === "hand" && z.owner === seat);

/** The cards of another's hand, if it lies face up. @type {(plan: Plan, seat: number) => Card[]} */
export function openHand(plan, seat) {
  const cards = heldBy(plan, seat).flatMap((zone) => zone.cards);
  return seat !== plan.position.near && cards.every((card) => card.face) ? cards : [];
}

/** @type {(plan: Plan, seat: number) => Item[]} */
export function fronts(plan, seat) {
  const shelved = plan.position.scene.setting.template === "melds";
  const spread = (/** @type {Zone} */ zone) =>
    zone.role === "front" ||
    (zone.role === "taken" && !isSquared(zone)) ||
    (zone.role === "melds" && !shelved);
  return plan.position.groups((z) => z.owner === seat && spread(z)).map((g) => hand(plan, g));
}

/** Stakes that lie on no hand and no spot. @param {Plan} plan @param {number} seat */
function looseStakes(plan, seat) {
  const { accounts, scene } = plan.position;
  const groups = plan.position.groups(() => true).map(([zone]) => zone.group);
  return [...accounts.values()].filter(
    ({ role, owner, amount, group = "", id }) =>
      role === "stake" &&
      owner === seat &&
      amount &&
      !groups.includes(group) &&
      !scene.spots.some((spot) => spot.accounts.includes(id)),
  );
}

/** @type {(plan: Plan) => number} */
const stakeRoom = ({ position }) =>
  position.roles.has("stake") && !position.scene.spots.length ? STAKE : 0;

/** A hand face up; a long one is laid out by suits, as a dummy is.
 * @type {(plan: Plan, seat: number) => Item[]} */
function laidOut(plan, seat) {
  const cards = openHand(plan, seat);
  if (!cards.length) return [];
  const suits = bySuits(cards);
  if (suits.length < 2 || plan.position.scene.setting.specials.length) {
    return [hand(plan, heldBy(plan, seat))];
  }
  return suits.map((suit) => ({ w, step }) => {
    const dx = w * Math.min(step, 0.36);
    return {
      w: w + dx * (suit.length - 1),
      h: w * TALL,
      put: (x, y) => plan.line(suit, { x: x + w / 2, y: y + (w * TALL) / 2 }, w, dx, 0),
    };
  });
}

/** The height that a seat would like, with or without room for cards in `front`.
 * @type {(plan: Plan, seat: number, front?: boolean) => number} */
export function stationHeight(plan, seat, front = true) {
  const open = openHand(plan, seat).length;
  const laid = open || (front && (plan.fronted || fronts(plan, seat).length));
  const groups = front ? plan.position.groups((z) => z.role === "front" && z.owner === seat) : [];
  const labels = groups.flat().some((zone) => zone.label) ? 20 : 0;
  const cards = laid ? plan.card * (open > 5 ? 1.7 : 1.12) + labels : 0;
  return crest(plan) + plateHeight(plan) + NOTES + cards + (plan.crowded ? 0 : stakeRoom(plan));
}

/** @type {(plan: Plan, seat: number, x: number, y: number, w: number) => void} */
function taken(plan, seat, x, y, w) {
  const packets = plan.position.groups(
    (zone) => zone.role === "taken" && zone.owner === seat && isSquared(zone),
  );
  packets.flat().forEach((zone, n) => {
    plan.pile(zone, { x: x - n * w * 0.5, y }, w);
  });
}

/** The height of the notes under a plate, whose type is smaller than a caption's.
 * @type {(plan: Plan, seat: number, wide: number) => number} */
function notesHeight(plan, seat, wide) {
  const text = plan.position.scene.seats[seat].notes.join(" · ");
  return Math.max(NOTES, caption(text, (wide + 12) * (plan.narrow ? 1.25 : 1.18)).h - 1);
}

/** All of a seat's stakes as one sum. @type {(plan: Plan, seat: number, plate: Box) => void} */
function stakeOnPlate(plan, seat, plate) {
  const { accounts, scene, dealer } = plan.position;
  const spotted = scene.spots.flatMap((spot) => spot.accounts);
  const stakes = [...accounts.values()].filter(
    (a) => a.role === "stake" && a.owner === seat && a.amount && !spotted.includes(a.id),
  );
  if (!stakes.length) return;
  const account = { ...stakes[0], amount: stakes.reduce((sum, { amount }) => sum + amount, 0) };
  const x = plate.x + plate.w - (seat === dealer && !plan.narrow ? 36 : 19);
  plan.chips.set(account.id, { x, y: plate.y + plate.h - 8, account, kind: "stake plated" });
}

/** Seat a player in a box: his plate at the top, or at the foot if he faces `up` the table.
 * @type {(plan: Plan, seat: number, room: Box, up?: boolean, widest?: number, front?: boolean)
 *   => void} */
export function station(plan, seat, room, up = false, widest = plan.card * 0.8, front = true) {
  const high = plateHeight(plan);
  const held = seat === plan.position.near ? [] : heldBy(plan, seat);
  const open = laidOut(plan, seat);
  const { roles, scene } = plan.position;
  // On a phone, a hand that is shown takes the room that it was held in.
  const shown = plan.narrow && open.length > 0 && !roles.has("taken");
  const packed = scene.setting.template === "bank" || (plan.narrow && plan.cardsAside.length > 0);
  const bare = shown || (packed && !held.some((zone) => zone.cards.length));
  const rise = bare ? 0 : Math.min(crest(plan), Math.max(14, room.h - high - NOTES));
  const beside = plan.cardsAside.includes(seat) ? Math.sign(plan.width / 2 - centre(room).x) : 0;
  const wide = Math.min(room.w - 6, plan.narrow ? (beside ? 84 : 116) : 150);
  const x = centre(room).x - (beside * (room.w - wide - 16)) / 2;
  const top = up ? room.y + room.h - NOTES - high : room.y + rise;
  const outward = plan.outward.includes(seat) ? Math.sign(x - plan.width / 2) : 0;
  const plate = box(x - wide / 2 + (outward * (room.w - wide - 6)) / 2, top, wide, high);
  plan.plates.set(seat, plate);

  const w = (rise + high * 0.6) / TALL;
  const grip = box(plate.x + 4, top - rise + 2, wide - 8 - w * 0.55, w * TALL);
  if (!open.length) {
    const cards = held.flatMap((zone) => zone.cards);
    plan.fan(cards, grip, w, 0.3, 0.2);
    if (cards.length > 7 && plan.position.scene.setting.template === "melds") {
      const at = box(grip.x - 6, top - 20, 30, 18);
      plan.prints.set(`held ${seat}`, { ...at, kind: "count", text: `${cards.length}` });
    }
  }
  taken(plan, seat, plate.x + wide - w * 0.36, top - w * 0.22, w * 0.62);

  const plated = plan.crowded && seat !== plan.position.near;
  if (plated) stakeOnPlate(plan, seat, plate);
  const stakes = plated ? [] : looseStakes(plan, seat);
  const chips = stakes.length ? STAKE : plated || shown ? 0 : stakeRoom(plan);
  const notes = up ? NOTES : notesHeight(plan, seat, wide);
  const spare = room.h - rise - high - notes - chips;
  // In a crowd, cards must lie nearer their own plate than the next one down.
  const gap = plated && !up && !scene.seats[seat].notes.length ? 3 : notes;
  const body = beside
    ? box(beside > 0 ? room.x + wide + 16 : room.x, room.y + 2, room.w - wide - 16, room.h - 6)
    : box(room.x + 3, up ? room.y + chips : top + high + gap, room.w - 6, spare - 3 + notes - gap);
  const items = [...open, ...(front ? fronts(plan, seat) : [])];
  flow(items, body, widest, up ? 1 : 0);
  for (const zone of held)
    if (!plan.zones.has(zone.id)) plan.zones.set(zone.id, open.length ? body : grip);
  const beyond = items.length ? Math.min(spare, widest * TALL + (open.length > 1 ? spare : 4)) : 0;
  const y = up ? top - rise - beyond - STAKE / 2 - 6 : body.y + beyond + STAKE / 2;
  stakeRow(plan, stakes, centre(plate).x, beside ? top + high + notes + STAKE / 2 + 2 : y);
}

/** The near player's hand, fanned along the foot in as many rows as it needs. Returns its top.
 * @type {(plan: Plan, left: number, right: number, size?: number) => number} */
export function nearHand(plan, left, right, size = 1) {
  const zones = heldBy(plan, plan.position.near);
  const cards = zones.flatMap((zone) => zone.cards);
  const full = size * Math.min(plan.card * (plan.narrow ? 1.15 : 1.2), plan.height / 6);
  const across = right - left;
  const least = plan.narrow ? 24 : 25;
  const rows = clamp(Math.ceil((cards.length * least) / (across - full * 0.75)), 1, 3);
  const each = Math.ceil(cards.length / rows);
  const w = Math.min(full * (rows > 1 ? 0.86 : 1), across / (1.1 + (each - 1) * INDEX * 0.92));
  const bow = rows > 1 || (plan.narrow && each > 9) ? 0.03 : 0.11;
  const dy = w * 0.66;
  const tall = Math.max(w * TALL + (rows - 1) * dy, rows > 1 ? 0 : full * TALL);
  const top = plan.height - tall - full * 0.17 - 2;
  // Centred on the table while it fits, even if a plate takes one corner.
  const margin = Math.max(left, plan.width - right);
  const centred = w * (1.2 + (each - 1) * 0.36) <= plan.width - 2 * margin;
  const room = centred ? box(margin, 0, plan.width - 2 * margin, 0) : box(left, 0, across, 0);
  let place = box(room.x, top, room.w, tall);
  for (let row = rows - 1; row >= 0; row--) {
    const some = cards.slice(row * each, (row + 1) * each);
    place = plan.fan(some, { ...room, y: top + row * dy }, w, 0.66, bow, 100 + row * each);
  }
  for (const zone of zones) plan.zones.set(zone.id, { ...place, h: tall });
  return top;
}

/** The player at the foot of the table. Returns the top of the room that he takes.
 * @type {(plan: Plan) => number} */
export function nearSeat(plan) {
  const { width, height, narrow, position } = plan;
  const seat = position.near;
  const high = plateHeight(plan);
  const wide = narrow ? 116 : 150;
  const holds = position.roles.has("hand");
  const corner = narrow ? 6 : wide + 34;
  const items = fronts(plan, seat);
  let top = holds ? nearHand(plan, corner, width - 6) - 16 : height - 10;
  let plate = box(16, height - high - NOTES - 20, wide, high);
  if (narrow || !holds) {
    plate = box(holds ? 8 : (width - wide) / 2, top - high - (holds ? 2 : 4), wide, high);
    plan.notesAside = seat;
    top = plate.y - 6;
  }
  plan.plates.set(seat, plate);
  if (narrow) taken(plan, seat, width - 34, plate.y + high / 2, 32);
  else taken(plan, seat, 91, height - high - 79, 44);
  if (items.length || plan.fronted) {
    const w = Math.min(plan.card * (holds ? 0.75 : 1.1), height / 8);
    const tall = w * TALL + 14;
    top -= tall;
    flow(items, box(corner, top, width - 2 * corner, tall), w, 0);
  }
  const stakes = looseStakes(plan, seat);
  if (stakes.length || stakeRoom(plan)) top -= STAKE + 4;
  stakeRow(plan, stakes, width / 2, top + STAKE / 2);
  return Math.min(top, plate.y);
}

/** The other seats, clockwise from the near player's left. @type {(plan: Plan) => number[]} */
export function others({ position }) {
  const { length } = position.totals;
  return Array.from({ length: length - 1 }, (_, n) => (position.near + n + 1) % length);
}
