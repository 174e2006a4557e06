// One player's place at the table: his plate, his hand, the cards before him and his stake.

import { cardText } from "../../art/cards.js";
import { dealerButton } from "../../art/chips.js";
import { el } from "../../art/draw.js";
import { h, set, styled } from "../../lib/dom.js";
import { figure } from "../words.js";
import { chips, stakesOf } from "./chips.js";
import { FOLD } from "./forms.js";
import { box, isSquared, TALL } from "./plan.js";
import { cardsIn, foldable, group, tile } from "./zones.js";

/**
 * @import {Position, Zone} from "../position.js"
 * @import {Part, Sketch} from "./sketch.js"
 */

const SORT = "M3 8h17l-4-4M21 16H4l4 4";

/** The other seats, clockwise from the near player's left. @param {Position} position */
export function others({ totals, near }) {
  return Array.from({ length: totals.length - 1 }, (_, n) => (near + n + 1) % totals.length);
}

/** @type {(position: Position, seat: number) => Zone[]} */
export const heldBy = (position, seat) =>
  [...position.zones.values()].filter((zone) => zone.role === "hand" && zone.owner === seat);

/** The groups that lie before a seat. @type {(position: Position, seat: number) => Zone[][]} */
function fronts(position, seat) {
  const shelved = position.scene.setting.template === "melds";
  return position.groups(
    (zone) =>
      zone.owner === seat &&
      (zone.role === "front" ||
        (zone.role === "taken" && !isSquared(zone)) ||
        (zone.role === "melds" && !shelved)),
  );
}

/** @type {(s: Sketch, seat: number, held?: number) => HTMLElement} */
function plate(s, seat, held = 0) {
  const { words, position, form } = s;
  const { setting, seats, outcome } = position.scene;
  const deals = seat === position.dealer && seats.length > 1 && setting.dealer_title;
  const [name, total] = [words.name(seat), figure(position.totals[seat])];
  const clock = s.stage.clocks.get(seat);
  const told = [name, words.players[seat]?.bot && "bot", deals, `${total} ${setting.counts}`];
  if (seat === position.turn) told.push("to play");
  if (clock !== undefined) told.push(`${clock} seconds left`);
  const label = [...told, ...notesOf(s, seat)].filter(Boolean).join(", ");
  const facts = [label, form.dressed, held, words.initial(seat)];
  const node = s.drawn(`seat ${seat}`, "plate", facts, () => [
    clock === undefined
      ? form.dressed && h("span", "avatar", words.initial(seat))
      : h("span", "avatar clock", `${clock}`),
    h("span", "who", h("b", "", name), h("span", `total ${setting.counts}`, total)),
    held > 0 && h("span", "held-count", `${held}`),
    deals === "Dealer" && h("span", { class: "dealer", "aria-hidden": "true" }, dealerButton()),
    deals && deals !== "Dealer" && h("span", "dealer titled", deals),
  ]);
  styled(node, { "--hue": words.hue(seat) });
  node.classList.toggle("on-turn", seat === position.turn);
  node.classList.toggle("out", seats[seat].out);
  node.classList.toggle("won", Boolean(outcome ? outcome.winners.includes(seat) : seats[seat].won));
  set(node, "role", "img");
  set(node, "aria-label", label);
  return s.measure(node, (plan, at) => plan.plates.set(seat, at));
}

/** @type {(s: Sketch, seat: number) => string[]} */
const notesOf = ({ words, position }, seat) => [
  ...(words.players[seat]?.absent ? ["Away"] : []),
  ...position.scene.seats[seat].notes.map((note) => words.say(note)),
];

/** A seat's notes, less any that the note on its cards repeats.
 * @type {(s: Sketch, seat: number, beside?: Zone[]) => Part} */
function notes(s, seat, beside = []) {
  const told = beside.map((zone) => zone.note?.toLowerCase() ?? "").join();
  const fresh = notesOf(s, seat).filter(
    (note) => !told.includes(note.toLowerCase().replace(/^an? /, "")),
  );
  return s.caption(`notes ${seat}`, "seat-notes", fresh.join(" · "));
}

/** The note of some zones that are not drawn as a group, which would carry it.
 * @type {(s: Sketch, key: string, zones: Zone[]) => Part} */
function noteOn(s, key, zones) {
  const noted = zones.find((zone) => zone.note);
  return s.caption(`${key} note`, "note", noted?.note, noted?.tone);
}

/** A seat's packets of tricks, at the right of a box.
 * @type {(s: Sketch, seat: number, slot: HTMLElement, w: number) => HTMLElement} */
function withPackets(s, seat, slot, w) {
  const packets = s.position.groups((z) => z.role === "taken" && z.owner === seat && isSquared(z));
  return s.measure(slot, (plan, at) => {
    packets.flat().forEach((zone, n) => {
      const x = at.x + at.w - w * (1 + n / 2);
      plan.pile(zone, { x, y: at.y + 2 }, w);
      plan.zones.set(zone.id, box(x, at.y, w, w * TALL));
    });
  });
}

/** A hidden hand, held up behind its plate. @type {(s: Sketch, seat: number, held: Zone[]) => HTMLElement} */
function crest(s, seat, held) {
  const w = s.shape === "wide" ? 42 : 28;
  const slot = s.slot(`crest ${seat}`, w * 3, w * 0.72, ...held.map((zone) => s.zone(zone)));
  s.measure(slot, (plan, at) => {
    plan.fan(cardsIn(held), box(at.x, at.y + 2, at.w - w * 0.6, at.h), w, w * 0.3, 0.2);
  });
  return withPackets(s, seat, slot, w * 0.6);
}

/** The groups that another seat shows. @type {(position: Position, seat: number) => Zone[][]} */
function shownBy(position, seat) {
  const held = heldBy(position, seat);
  return [...(isOpen(held) ? [held] : []), ...fronts(position, seat)];
}

/** @type {(held: Zone[]) => boolean} */
const isOpen = (held) => cardsIn(held).length > 0 && cardsIn(held).every((card) => card.face);

/** Everyone plays against a banker's cards, so they are never folded away.
 * @type {(position: Position, seat: number) => boolean} */
export const banks = ({ scene, dealer }, seat) =>
  scene.setting.template === "bank" && Boolean(scene.setting.dealer_title) && seat === dealer;

/** In the tightest form, one tile stands for the cards of all the other seats.
 * @type {(s: Sketch) => Part} */
export function othersCards(s) {
  const zones = others(s.position)
    .filter((seat) => !banks(s.position, seat))
    .map((seat) => shownBy(s.position, seat).flat())
    .filter((some) => s.form.fold >= FOLD.together && foldable(s, some))
    .flat();
  return zones.length > 0 && tile(s, "others", zones, ["Their", "cards"]);
}

/** Another player's seat. @type {(s: Sketch, seat: number, size?: number) => HTMLElement} */
export function seatOf(s, seat, size = s.shape === "wide" ? 0.8 : 0.75) {
  const { position, form } = s;
  const held = heldBy(position, seat);
  const open = isOpen(held);
  const groups = shownBy(position, seat);
  const zones = groups.flat();
  const faces = cardsIn(zones).flatMap((card) => card.face ?? []);
  const folds =
    form.fold >= (faces.length > 4 ? FOLD.others : FOLD.all) &&
    foldable(s, zones) &&
    !banks(position, seat);
  const plain = faces.length <= 2 && !position.scene.setting.specials.length;
  const lines = plain ? [...faces.map(cardText), ""] : [`${faces.length}`, "cards"];
  const cards = folds
    ? [form.fold < FOLD.together && tile(s, `seat ${seat}`, zones, lines)]
    : groups.map((zones) => group(s, zones, form.card * size));
  const verdict = folds && position.scene.seats[seat].won && noteOn(s, `tile ${seat}`, zones);
  const holds = form.dressed && (position.roles.has("hand") || position.roles.has("taken"));
  // Where hands differ in length, as in the rummies, their length is worth knowing.
  const counted = !open && position.scene.setting.template === "melds";
  const named = plate(s, seat, counted ? cardsIn(held).length : 0);
  const stake = chips(s, stakesOf(s, seat), "stake");
  const hidden = open || holds ? [] : held.map((zone) => s.zone(zone));
  const node = s.part(
    `place ${seat}`,
    "seat",
    holds && !(open && s.shape !== "wide") && crest(s, seat, open ? [] : held),
    s.part(`head ${seat}`, "seat-head", named, ...hidden),
    s.some(`cards ${seat}`, "seat-cards", ...cards),
    s.part(`foot ${seat}`, "seat-foot", stake, verdict || notes(s, seat, folds ? [] : zones)),
  );
  node.classList.toggle("showing", cards.some(Boolean));
  node.classList.toggle("full-hand", open && !folds && faces.length > 9);
  return node;
}

/** The button that sorts my hand. @type {(s: Sketch) => Part} */
function sorter(s) {
  const { position } = s;
  const cards = cardsIn(heldBy(position, position.near));
  if (position.scene.seat === null || cards.filter((card) => card.face).length < 4) return null;
  const node = s.drawn("sorter", "tile sorts-hand", "", () => [
    el("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, el("path", { d: SORT })),
    h("small", "", "Sort"),
  ]);
  set(node, "role", "button");
  set(node, "tabindex", "0");
  set(node, "aria-label", "Sort my hand");
  return node;
}

/** My own plate, with my tricks, notes and stake. @param {Sketch} s */
export function nearSeat(s) {
  const seat = s.position.near;
  const packets = s.form.dressed && s.position.roles.has("taken");
  const w = s.shape === "wide" ? 34 : 24;
  const note = noteOn(s, `hand ${seat}`, heldBy(s.position, seat));
  return s.part(
    `place ${seat}`,
    "seat near",
    s.part(`head ${seat}`, "seat-head", plate(s, seat), sorter(s)),
    s.part(
      `foot ${seat}`,
      "seat-foot",
      packets && withPackets(s, seat, s.slot("my packets", w * 1.5, w * TALL + 2), w),
      chips(s, stakesOf(s, seat), "stake"),
      note,
      notes(s, seat, [...heldBy(s.position, seat), ...fronts(s.position, seat).flat()]),
    ),
  );
}

/** The cards before me. With no hand to hold, they take its size. @param {Sketch} s */
export function nearFront(s) {
  const { position, form } = s;
  const holds = cardsIn(heldBy(position, position.near)).length > 0;
  const groups = fronts(position, position.near);
  const w = holds || groups.length > 2 ? form.card * 0.8 : Math.min(form.hand, form.card * 1.25);
  return groups.map((zones) => group(s, zones, w));
}
