// A group of zones on the cloth: a run of cards, a pile, or a tile that stands for them.

import { cardText } from "../../art/cards.js";
import { h, set, styled } from "../../lib/dom.js";
import { suited } from "../words.js";
import { stakesOn } from "./chips.js";
import { FOLD, FULL_FACE, LEAST } from "./forms.js";
import { isSquared, TALL } from "./plan.js";

/**
 * @import {Card, Zone} from "../position.js"
 * @import {Part, Sketch} from "./sketch.js"
 */

const LONGEST_LINE = 8; // A longer run may wrap.
const NARROWEST_NAMED = 40;
const LATEST = 4; // How many cards of a long run still show beside its tile.

/** @type {(zones: Zone[]) => Card[]} */
export const cardsIn = (zones) => zones.flatMap((zone) => zone.cards);

/** How much of a card must show for its index to be read, across and down. @param {number} w */
export const indexOf = (w) => ({ across: Math.max(15, w * 0.27), down: Math.max(19, w * 0.33) });

/** A long sorted hand in its suits, as a dummy is laid out; any other stays whole.
 * @type {(cards: Card[]) => Card[][]} */
function bySuits(cards) {
  const signs = cards.map((card) => card.face?.[1]);
  const runs = signs.filter((sign, n) => sign !== signs[n - 1]);
  const sorted = runs.length === new Set(runs).size && runs.length <= 5;
  if (cards.length < 8 || !sorted || signs.includes(undefined)) return [cards];
  return runs.map((sign) => cards.filter((_, n) => signs[n] === sign));
}

/** Cards side by side, each showing `step(card)` of its width.
 * @type {(s: Sketch, key: string, cards: Card[], w: number, step: (card: Card) => number) => HTMLElement} */
function run(s, key, cards, w, step) {
  const slots = cards.map((card, n) =>
    s.measure(s.slot(`${key} ${n}`, step(card), w * TALL), (plan, at) =>
      plan.lay(card, at, w, { z: 10 + n }),
    ),
  );
  const node = s.part(key, cards.length > LONGEST_LINE ? "run long" : "run", ...slots);
  // The last card of each line shows whole.
  return styled(node, { "padding-right": `${Math.max(0, w - step(cards[cards.length - 1]))}px` });
}

/** How far down a card lies from the last: further than its index needs, where there is room.
 * @type {(s: Sketch, w: number) => number} */
export const stride = (s, w) => Math.max(indexOf(w).down, Math.min(w * 0.8, s.form.card * 0.36));

/** Cards overlapping downwards.
 * @type {(s: Sketch, key: string, cards: Card[], w: number, least?: number) => HTMLElement} */
export function cascade(s, key, cards, w, least = 0) {
  let down = 0;
  const tops = cards.map((card) => {
    const top = down;
    down += s.mayUse(card) ? LEAST.tapHigh : card.face ? stride(s, w) : w * 0.16;
    return top;
  });
  const slot = s.slot(key, w, Math.max(least, tops.at(-1) ?? 0) + w * TALL);
  return s.measure(slot, (plan, { x, y }) => {
    for (const [n, card] of cards.entries())
      plan.lay(card, { x, y: y + tops[n] }, w, { z: 10 + n });
  });
}

/** @type {(s: Sketch, zone: Zone, w: number) => HTMLElement} */
function pile(s, zone, w) {
  const { id, cards, role, note } = zone;
  const counted = cards.length > 1 && role !== "cell" && !(role === "stock" && note);
  const count = counted && s.caption(`${id} count`, "count", `${cards.length}`);
  const slot = s.slot(`${id} pile`, w, w * TALL, count);
  return s.measure(slot, (plan, at) => plan.pile(zone, at, w));
}

/** @type {(s: Sketch, zone: Zone, w: number) => HTMLElement} */
export function outline(s, zone, w) {
  const node = s.drawn(`${zone.id} outline`, "outline", zone.outline, () => [zone.outline]);
  return styled(node, { width: `${w}px`, height: `${w * TALL}px`, "--w": `${w}px` });
}

/** @type {(s: Sketch, zones: Zone[], cards: Card[], w: number) => HTMLElement[]} */
function spread(s, zones, cards, w) {
  const [{ id, role, style }] = zones;
  const { across } = indexOf(w);
  const close = role === "melds" || style.startsWith("spread") || cards.length > 7 || !s.form.ring;
  // Two cards of a special pack may make one picture.
  const joined = cards.length === 2 && s.position.scene.setting.specials.length > 0;
  const apart = role === "board" && !close && s.form.dressed;
  const open = apart ? w + 4 : joined ? w : close ? across : Math.max(across, w * 0.45);
  /** @param {Card} card */
  const step = (card) => {
    if (!card.face) return apart ? open : Math.max(5, w * 0.16);
    // One that I can use keeps its room when it is not my turn, so that it does not move.
    const mine = s.mayUse(card) || s.position.handled.has(card.zone);
    return mine ? Math.max(open, LEAST.tapWide, w * 0.36) : open;
  };
  const parts = style === "fan" && role !== "melds" ? bySuits(cards) : [cards];
  return parts.map((part, n) => run(s, `${id} run ${n}`, part, w, step));
}

/** "K × 5" for a set, "4–9♥ × 6" for a run, and otherwise "6 cards". @param {Card[]} cards */
function summary(cards) {
  const faces = cards.map(({ face }) => face ?? "");
  const rank = (/** @type {string} */ face) => cardText(face).slice(0, -1);
  const naturals = faces.filter((face) => /^[^2][SHDC]$/.test(face));
  const count = `× ${cards.length}`;
  if (naturals.length > 1 && naturals.every((face) => face[0] === naturals[0][0])) {
    return [rank(naturals[0]), count];
  }
  const wild = (/** @type {string} */ face) => face[0] === "2" || !/^.[SHDC]$/.test(face);
  if (faces.length > 2 && faces.every(wild) && faces.some((face) => face[0] === "2")) {
    return [faces.every((face) => face[0] === "2") ? "2" : "Wild", count];
  }
  const ranks = faces.map((face) => face[0]).join("");
  const isRun = "A23456789TJQKA".includes(ranks) && faces.every((face) => face[1] === faces[0][1]);
  if (isRun && faces.length > 1)
    return [`${rank(faces[0])}–${cardText(faces.at(-1) ?? "")}`, count];
  return [`${cards.length}`, cards.length === 1 ? "card" : "cards"];
}

/** It names some zones' cards, and opens on a tap.
 * @type {(s: Sketch, key: string, zones: Zone[], lines: string[]) => HTMLElement} */
export function tile(s, key, zones, [title, detail]) {
  const words = () => [h("b", "", ...suited(title)), h("small", "", ...suited(detail))];
  const node = s.drawn(`${key} tile`, "tile", [title, detail], words);
  const told = zones.map((zone) => `${s.words.zone(zone)}: ${s.words.contents(zone)}`);
  set(node, "data-places", zones.map((zone) => zone.id).join(" "));
  set(node, "data-tone", zones.find((zone) => zone.tone)?.tone ?? "");
  set(node, "aria-label", told.join(". "));
  return s.measure(node, (plan, at) => {
    for (const zone of zones) plan.zones.set(zone.id, at);
  });
}

/** Whether some zones may be folded away: they show something, and nothing in them can be used.
 * @type {(s: Sketch, zones: Zone[]) => boolean} */
export const foldable = (s, zones) =>
  cardsIn(zones).some((card) => card.face) && !cardsIn(zones).some((card) => s.mayUse(card));

/** A group's cards at about this width, with its note, its label and the stakes on it.
 * @type {(s: Sketch, zones: Zone[], width: number) => Part} */
export function group(s, zones, width) {
  const [first] = zones;
  const { fold, furniture } = s.form;
  const key = `group ${first.group}`;
  let cards = cardsIn(zones);
  const tapped = s.mayTap(zones) || zones.some((zone) => s.position.handled.has(zone.id));
  if (!cards.length && !furniture && !tapped && first.role !== "cell") return null;
  const w = Math.round(Math.max(width, tapped ? LEAST.tapHigh / TALL : LEAST.card));
  const folds = first.role === "melds" && fold >= (cards.length > 4 ? FOLD.longMelds : FOLD.melds);
  if (folds && foldable(s, zones)) return tile(s, key, zones, summary(cards));

  const squared = zones.length === 1 && isSquared(first);
  const cut = !squared && fold >= FOLD.melds && cards.length > 9 && foldable(s, zones);
  const rest = cut && tile(s, key, zones, [`+${cards.length - LATEST}`, "more"]);
  if (cut) cards = cards.slice(-LATEST);
  const body = !cards.length
    ? [outline(s, first, w)]
    : squared
      ? [pile(s, first, w)]
      : first.style === "cascade"
        ? [cascade(s, `${key} cascade`, cards, w)]
        : spread(s, zones, cards, w);
  // Narrow piles in a grid would have their names run together.
  const named = !first.cell || w > NARROWEST_NAMED;
  const noted = zones.find((zone) => zone.note);
  const node = s.part(
    key,
    "group",
    s.part(`${key} cards`, "lying", rest, ...body, ...(cut ? [] : zones.map((z) => s.zone(z)))),
    s.caption(`${key} note`, "note", noted?.note, noted?.tone),
    named && s.caption(`${key} label`, "label", zones.find((zone) => zone.label)?.label),
    stakesOn(s, first.group),
  );
  return node;
}

/** The stock, the turn-up and the discards. Without room, a pile that shows nothing is only named.
 * @type {(s: Sketch, width: number, drawnFrom?: boolean) => Part[]} */
export function piles(s, width, drawnFrom = false) {
  const groups = ["stock", "turn-up", "discard"].flatMap((role) =>
    s.position.groups((zone) => zone.role === role),
  );
  return groups.map((zones) => {
    const [{ id, role, style, cards, label }] = zones;
    const blind = style === "packet" || (style === "pile" && !cards.at(-1)?.face);
    const wanted = s.form.furniture || s.mayTap(zones) || (drawnFrom && role === "stock");
    if (!blind || wanted) return group(s, zones, width);
    if (role !== "stock") return null;
    const name = s.caption(`${id} named`, "label", `${label} ${cards.length}`);
    return s.part(`${id} name`, "lying", name, s.zone(zones[0]));
  });
}

/** The common cards in the middle.
 * @type {(s: Sketch, wanted?: (zones: Zone[]) => boolean) => Part[]} */
export function boards(s, wanted = () => true) {
  const groups = s.position.groups((z) => z.role === "board" || z.role === "cell").filter(wanted);
  const w = s.form.card * (groups.length > 3 && s.form.card > FULL_FACE + 14 ? 0.8 : 1);
  const items = groups.map((zones) => group(s, zones, w));
  // Columns are read across, so they keep a row to themselves.
  const columns = groups.length > 1 && groups.every(([zone]) => zone.style === "cascade");
  return columns ? [s.part("columns", "abreast", ...items)] : items;
}
