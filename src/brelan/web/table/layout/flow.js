// Laying hands, piles and chips in rows, with the largest cards that a box has room for.

import { caption } from "./caption.js";
import { box, INDEX, isSquared, TALL } from "./plan.js";

/**
 * @import {AccountPicture} from "../../lib/protocol.js"
 * @import {Card, Zone} from "../position.js"
 * @import {Box, Plan} from "./plan.js"
 * @typedef {{w: number, step: number, room: number, terse: boolean}} Scale a card's width, the part
 *   of it that shows under the next, the widest that an item may be, and whether captions wrap early
 * @typedef {{w: number, h: number, put: (x: number, y: number) => void}} Piece
 * @typedef {(scale: Scale) => Piece} Item
 */

export const STAKE = 26;

/** A long sorted hand in its suits, as a dummy is laid out; any other stays whole.
 * @type {(cards: Card[]) => Card[][]} */
export function bySuits(cards) {
  const signs = cards.map((card) => card.face?.[1]);
  const runs = signs.filter((sign, n) => sign !== signs[n - 1]);
  const sorted = runs.length === new Set(runs).size && runs.length <= 5;
  if (cards.length < 6 || !sorted || signs.includes(undefined)) return [cards];
  return runs.map((sign) => cards.filter((_, n) => signs[n] === sign));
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
    const dy = first.style === "cascade" ? w * 0.55 : 0;
    const gaps = squared || dy ? 0 : Math.max(0, cards.length - 1);
    const close =
      first.role === "melds" ||
      first.style.startsWith("spread") ||
      (first.style === "fan" && cards.length > 7);
    const loosest = close ? 0.34 : first.role === "board" ? 1.07 : 0.62;
    // A long row closes up, rather than shrink everything else.
    const suits = first.role === "front" && first.style === "fan" ? bySuits(cards) : [cards];
    const parting = w * 0.8;
    const parted = (suits.length - 1) * parting;
    const closed = gaps > 7 ? Math.max(w * 0.12, (scale.room - w - parted) / gaps) : w * 2;
    // Two cards of a special pack may make one picture.
    const joined = gaps === 1 && plan.position.scene.setting.specials.length > 0;
    const dx = joined ? w : Math.min(w * Math.min(scale.step, loosest), closed);
    const across = w + gaps * dx + parted;
    const noted = zones.find((zone) => zone.note);
    const label = zones.find((zone) => zone.label)?.label ?? "";
    const room = Math.min(scale.room, Math.max(across, scale.terse ? 84 : plan.narrow ? 122 : 150));
    const note = caption(noted?.note ?? "", room);
    const title = caption(label, squared && plan.narrow ? Math.max(across, 72) : room, 0);
    const plated = plan.crowded && first.owner !== undefined && first.owner !== plan.position.near;
    const stakes = [...plan.position.accounts.values()].filter(
      (account) => account.group === first.group && account.amount && !plated,
    );
    const wide = Math.max(across, note.w, title.w, stakes.length * 52);
    const pinned = note.h && note.h - 7;
    const tall = w * TALL + dy * Math.max(0, cards.length - 1);
    return {
      w: wide,
      h: tall + pinned + title.h + (stakes.length && STAKE),
      put(left, y) {
        const mid = left + wide / 2;
        const place = box(mid - across / 2, y, across, tall);
        const from = { x: place.x + w / 2, y: y + (w * TALL) / 2 };
        if (squared) plan.pile(first, from, w);
        else if (first.style === "spread-left") {
          plan.line(cards, { ...from, x: from.x + gaps * dx }, w, -dx, 0);
        } else {
          suits.forEach((suit, n) => {
            const before = cards.indexOf(suit[0]);
            const at = { ...from, x: from.x + before * dx + n * parting };
            plan.line(suit, at, w, dy ? 0 : dx, dy, 10 + before);
          });
        }
        for (const zone of zones) plan.zones.set(zone.id, place);
        const { id } = first;
        if (!cards.length) plan.prints.set(id, { ...place, kind: "outline", text: first.outline });
        if (squared && cards.length > 1 && w > 40 && first.role !== "taken") {
          // A seat's own pile may lie just under the notes on its plate.
          const high = first.owner === undefined ? y - 7 : y + tall - 16;
          const count = box(place.x + w - 22, high, 30, 18);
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

/** @type {(plan: Plan, stakes: AccountPicture[], x: number, y: number) => void} */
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

/** Columns are read across, so they keep a row to themselves. @type {(items: Item[]) => Item} */
const abreast = (items) => (scale) => {
  const pieces = items.map((item) => item(scale));
  const pitch = Math.max(...pieces.map((piece) => piece.w)) + scale.w * 0.12;
  const w = Math.max(scale.room, pitch * pieces.length);
  return {
    w,
    h: Math.max(...pieces.map((piece) => piece.h)),
    put(x, y) {
      pieces.forEach((piece, n) => {
        piece.put(x + (w - piece.w) / 2 + (n - (pieces.length - 1) / 2) * pitch, y);
      });
    },
  };
};

/** @type {(plan: Plan, wanted?: (zones: Zone[]) => boolean) => Item[]} */
export function boards(plan, wanted = () => true) {
  const groups = plan.position
    .groups((z) => z.role === "board" || z.role === "cell")
    .filter(wanted);
  const items = groups.map((zones) => hand(plan, zones));
  const columns = groups.length > 1 && groups.every(([zone]) => zone.style === "cascade");
  return columns ? [abreast(items)] : items;
}

/** @type {(items: Item[], room: Box, w: number, step: number, terse: boolean) =>
 *   {rows: {pieces: Piece[], w: number, h: number}[], gap: number, h: number, fits: boolean}} */
function wrap(items, room, w, step, terse) {
  const gap = Math.max(5, w * 0.2);
  /** @type {{pieces: Piece[], w: number, h: number}[]} */
  const rows = [];
  for (const item of items) {
    const piece = item({ w, step, room: room.w, terse });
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
  const largest = (/** @type {boolean} */ terse) => {
    let w = widest;
    while (w > 18 && !wrap(items, room, w, INDEX, terse).fits) w -= 2;
    return w;
  };
  // Long captions are wrapped only where that makes the cards a good deal larger.
  const plain = largest(false);
  const terse = plain < widest * 0.6 && largest(true) > plain * 1.4;
  const w = terse ? largest(true) : plain;
  const tight = wrap(items, room, w, INDEX, terse);
  const { rows, gap, h } =
    [1.07, 0.8, 0.62, 0.48, 0.36]
      .map((step) => wrap(items, room, w, step, terse))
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
