// Laying hands, piles and chips in rows, with the largest cards that a box has room for.

import { box, INDEX, isSquared, TALL } from "./plan.js";

/**
 * @import {Zone} from "../position.js"
 * @import {Account} from "../wire.js"
 * @import {Box, Plan} from "./plan.js"
 * @typedef {{w: number, step: number, room: number}} Scale a card's width, the part of it that
 *   shows under the next, and the widest that an item may be
 * @typedef {{w: number, h: number, put: (x: number, y: number) => void}} Piece
 * @typedef {(scale: Scale) => Piece} Item
 */

const LINE = 14;
export const STAKE = 26;

/** The room that a caption takes, wrapped. @type {(text: string, room: number) => Box} */
function caption(text, room) {
  const long = text ? text.length * 7 + 14 : 0;
  const lines = Math.min(3, Math.ceil(long / room));
  return box(0, 0, Math.min(long, room), lines && lines * LINE + 4);
}

/** One group of zones, with its label, note and stakes beneath.
 * @type {(plan: Plan, zones: Zone[], size?: number) => Item} */
export const hand =
  (plan, zones, size = 1) =>
  (scale) => {
    const [first] = zones;
    const w = scale.w * size;
    const cards = zones.flatMap((zone) => zone.cards);
    const squared = zones.length === 1 && isSquared(first);
    const gaps = squared ? 0 : Math.max(0, cards.length - 1);
    const loosest = first.role === "board" ? 1.07 : first.role === "melds" ? 0.34 : 0.62;
    // A long row closes up, rather than shrink everything else.
    const closed = gaps > 7 ? (scale.room - w) / gaps : w * 2;
    // Two cards of a special pack may make one picture.
    const joined = gaps === 1 && plan.position.scene.setting.specials.length > 0;
    const dx = joined ? w : Math.min(w * Math.min(scale.step, loosest), closed);
    const across = w + gaps * dx;
    const noted = zones.find((zone) => zone.note);
    const label = zones.find((zone) => zone.label)?.label ?? "";
    const room = Math.min(scale.room, Math.max(across, plan.narrow ? 104 : 150));
    const note = caption(noted?.note ?? "", room);
    const title = caption(label, room);
    const plated = plan.crowded && first.owner !== undefined && first.owner !== plan.position.near;
    const stakes = [...plan.position.accounts.values()].filter(
      (account) => account.group === first.group && account.amount && !plated,
    );
    const wide = Math.max(across, note.w, title.w, stakes.length * 52);
    const pinned = note.h && note.h - 7;
    const tall = w * TALL;
    return {
      w: wide,
      h: tall + pinned + title.h + (stakes.length && STAKE),
      put(left, y) {
        const mid = left + wide / 2;
        const place = box(mid - across / 2, y, across, tall);
        const from = { x: place.x + w / 2, y: y + tall / 2 };
        if (squared) plan.pile(first, from, w);
        else plan.line(cards, from, w, dx, 0);
        for (const zone of zones) plan.zones.set(zone.id, place);
        const { id } = first;
        if (!cards.length) plan.prints.set(id, { ...place, kind: "outline", text: first.outline });
        if (squared && cards.length > 1 && w > 40 && first.role !== "taken") {
          const count = box(place.x + w - 22, y - 11, 30, 18);
          plan.prints.set(`${id} count`, { ...count, kind: "count", text: `${cards.length}` });
        }
        if (noted) {
          const at = { ...note, x: mid - note.w / 2, y: y + tall - 7 };
          plan.prints.set(`${id} note`, {
            ...at,
            kind: "note",
            text: noted.note,
            tone: noted.tone,
          });
        }
        if (label) {
          const at = { ...title, x: mid - title.w / 2, y: y + tall + pinned + 2 };
          plan.prints.set(`${id} label`, { ...at, kind: "label", text: label });
        }
        stakeRow(plan, stakes, mid, y + tall + pinned + title.h + STAKE / 2 + 2);
      },
    };
  };

/** @type {(plan: Plan, stakes: Account[], x: number, y: number) => void} */
export function stakeRow(plan, stakes, x, y) {
  stakes.forEach((account, n) => {
    const along = (n - (stakes.length - 1) / 2) * 52;
    plan.chips.set(account.id, { x: x + along, y, account, kind: "stake" });
  });
}

/** The stock, with the turn-up lying crosswise half under it.
 * @type {(plan: Plan, stock: Zone, turnUp: Zone, size: number) => Item} */
const stockOver = (plan, stock, turnUp, size) => (scale) => {
  const w = scale.w * size;
  const pile = hand(plan, [stock], size)(scale);
  return {
    w: Math.max(pile.w, pile.w / 2 + w * 1.3),
    h: pile.h,
    put(left, top) {
      pile.put(left, top);
      const x = left + pile.w / 2 + w * 0.6;
      const y = top + (w * TALL) / 2;
      for (const card of turnUp.cards) plan.cards.set(card, { x, y, w, turn: 90, z: 4 });
      plan.zones.set(turnUp.id, box(x - w * 0.1, y - w / 2, w * 0.8, w));
    },
  };
};

/** The stock, turn-up and discards. @type {(plan: Plan, size: number) => Item[]} */
export function piles(plan, size) {
  const role = (/** @type {string} */ name) => plan.position.groups((zone) => zone.role === name);
  const [stocks, turnUps] = [role("stock"), role("turn-up")];
  const items = [];
  if (
    stocks[0]?.[0].cards.length &&
    isSquared(stocks[0][0]) &&
    turnUps[0]?.[0].cards.length === 1
  ) {
    items.push(stockOver(plan, stocks.splice(0, 1)[0][0], turnUps.splice(0, 1)[0][0], size));
  }
  const rest = [...stocks, ...turnUps, ...role("discard")];
  return [...items, ...rest.map((zones) => hand(plan, zones, size))];
}

/** @type {(plan: Plan) => Item[]} */
export function pots(plan) {
  const onSpots = plan.position.scene.spots.flatMap((spot) => spot.accounts);
  return [...plan.position.accounts.values()]
    .filter((a) => a.role === "pot" && (a.fixed || a.amount) && !onSpots.includes(a.id))
    .map((account) => () => {
      const w = Math.max(72, (account.label?.length ?? 0) * 7 + 44);
      const h = plan.narrow ? 62 : 80;
      /** @type {Piece["put"]} */
      const put = (x, y) => {
        plan.chips.set(account.id, { x: x + w / 2, y: y + h / 2, account, kind: "pot" });
      };
      return { w, h, put };
    });
}

/** @type {(plan: Plan, wanted?: (zones: Zone[]) => boolean) => Item[]} */
export const boards = (plan, wanted = () => true) =>
  plan.position
    .groups((zone) => zone.role === "board" || zone.role === "cell")
    .filter(wanted)
    .map((zones) => hand(plan, zones));

/** @type {(items: Item[], room: Box, w: number, step: number) =>
 *   {rows: {pieces: Piece[], w: number, h: number}[], gap: number, h: number, fits: boolean}} */
function wrap(items, room, w, step) {
  const gap = Math.max(5, w * 0.2);
  /** @type {{pieces: Piece[], w: number, h: number}[]} */
  const rows = [];
  for (const item of items) {
    const piece = item({ w, step, room: room.w });
    const row = rows.at(-1);
    if (row && row.w + gap + piece.w <= room.w) {
      row.pieces.push(piece);
      row.w += gap + piece.w;
      row.h = Math.max(row.h, piece.h);
    } else rows.push({ pieces: [piece], w: piece.w, h: piece.h });
  }
  const h = rows.reduce((sum, row) => sum + row.h + gap * 0.7, -gap * 0.7);
  return { rows, gap, h, fits: h <= room.h + 0.5 && rows.every((row) => row.w <= room.w + 0.5) };
}

/**
 * Lay items in a box, with cards at most `widest` wide. `sink` is 0 for the top, 1 for the foot.
 * @type {(items: Item[], room: Box, widest: number, sink?: number) => void}
 */
export function flow(items, room, widest, sink = 0.5) {
  let w = widest;
  while (w > 18 && !wrap(items, room, w, INDEX).fits) w -= 2;
  const tight = wrap(items, room, w, INDEX);
  const { rows, gap, h } =
    [1.07, 0.8, 0.62, 0.48, 0.36]
      .map((step) => wrap(items, room, w, step))
      .find((loose) => loose.fits && loose.rows.length === tight.rows.length) ?? tight;
  let y = room.y + (room.h - h) * sink;
  for (const row of rows) {
    let x = room.x + (room.w - row.w) / 2;
    for (const piece of row.pieces) {
      piece.put(x, y);
      x += piece.w + gap;
    }
    y += row.h + gap * 0.7;
  }
}
