// The order of my own hand: as the server sends it, by rank, by suit, or as I have arranged it.

import { isSquared } from "./layout/plan.js";

/**
 * @import {Scene} from "../lib/protocol.js"
 * @import {Card, Position, Zone} from "./position.js"
 * @typedef {"given" | "rank" | "suit" | "own"} Mode
 */

/** @type {Mode[]} */
const SORTS = ["given", "rank", "suit"];
const STANDARD = /^[2-9TJQKA][SHDC]$/;
const RUMMY_ORDER = [..."SHCD"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));

export class HandOrder {
  /** @type {Mode} */
  #sort = "given";
  /** My own arrangement, which lasts for one deal.
   * @type {{deal: number, used: boolean, faces: Record<string, string[]>}} */
  #own = { deal: 0, used: false, faces: {} };
  /** Where the server last put each card. @type {WeakMap<Card, {at: number, apart?: boolean}>} */
  #given = new WeakMap();
  #position;
  #key;

  /** @param {Position} position @param {string} game */
  constructor(position, game) {
    this.#position = position;
    this.#key = `brelan.hand ${game} ${location.pathname}`;
    try {
      const kept = JSON.parse(sessionStorage.getItem(this.#key) ?? "null");
      if (SORTS.includes(kept?.sort) && kept.own?.faces)
        [this.#sort, this.#own] = [kept.sort, kept.own];
    } catch {
      // Without storage, the order lasts until a reload.
    }
  }

  /** Whether a zone is mine to arrange. @param {Zone} zone */
  covers(zone) {
    const mine = zone.role === "hand" && zone.owner === this.#position.scene.seat;
    return mine && !isSquared(zone) && zone.cards.every((card) => card.face);
  }

  /** Take a zone's order as the server's, and then put it in mine. @param {Zone} zone */
  receive(zone) {
    if (!this.covers(zone)) return;
    for (const [at, card] of zone.cards.entries()) this.#given.set(card, { at, apart: card.apart });
    this.#arrange(zone);
  }

  /** Place the cards that have just come into a zone. @param {Zone} zone @param {Card[]} cards */
  add(zone, cards) {
    for (const card of cards) this.#given.delete(card);
    this.#arrange(zone);
  }

  /** Remember my own order as it now stands. @param {Zone} zone */
  keep(zone) {
    if (this.#mode !== "own" || !this.covers(zone)) return;
    this.#own.faces[zone.id] = zone.cards.map((card) => card.face ?? "");
    this.#save();
  }

  /** Put a card at another place in its zone. @param {Card} card @param {number} place */
  shift(card, place) {
    const { zones, deal } = this.#position;
    const zone = zones.get(card.zone);
    if (!zone?.cards[place] || zone.cards[place] === card || !this.covers(zone)) return;
    zone.cards.splice(zone.cards.indexOf(card), 1);
    zone.cards.splice(place, 0, card);
    this.#own = { deal, used: true, faces: {} };
    for (const hand of this.#hands) {
      this.keep(hand);
      this.#arrange(hand);
    }
  }

  /** Change to the next order that looks different, and return its description. */
  cycle() {
    const look = (/** @type {Mode} */ mode) =>
      `${this.#hands.flatMap((zone) => this.#sorted(zone, mode).map((card) => card.face))}`;
    const melded = this.#hands.some((zone) => zone.apart?.length);
    const same = melded ? [] : SORTS.filter((mode) => look(mode) === look("given"));
    const modes = SORTS.filter((mode) => mode === "given" || !same.includes(mode));
    if (this.#own.deal === this.#position.deal) modes.push("own");
    const next = modes[(Math.max(0, modes.indexOf(this.#mode)) + 1) % modes.length];
    this.#own.used = next === "own";
    if (next !== "own") this.#sort = next;
    this.#save();
    for (const zone of this.#hands) this.#arrange(zone);
    if (next === "own") return "In your own order";
    const by = next === "given" ? same.slice(1).at(-1) : next;
    return by ? `Sorted by ${by}` : melded ? "Melds first" : "In the game's order";
  }

  /** @returns {Mode} */
  get #mode() {
    return this.#own.used && this.#own.deal === this.#position.deal ? "own" : this.#sort;
  }

  get #hands() {
    return [...this.#position.zones.values()].filter((zone) => this.covers(zone));
  }

  /** @param {Zone} zone */
  #arrange(zone) {
    const mode = this.#mode;
    zone.cards = this.#sorted(zone, mode);
    for (const card of zone.cards) card.apart = mode === "given" && this.#given.get(card)?.apart;
  }

  /** @type {(zone: Zone, mode: Mode) => Card[]} */
  #sorted(zone, mode) {
    const { cards } = zone;
    let { scene } = this.#position;
    // A scene's order puts my melds first, and is then no guide to ranks and suits.
    if (zone.apart?.length) scene = { ...scene, order: [...RUMMY_ORDER, ...scene.order] };
    const usual = (/** @type {Card} */ card) => scene.order.indexOf(card.face ?? "");
    if (mode === "own") {
      const listed = this.#own.faces[zone.id] ?? [];
      const left = [...cards];
      const placed = listed.flatMap((face) => {
        const at = left.findIndex((card) => card.face === face);
        return at < 0 ? [] : left.splice(at, 1);
      });
      // New cards are listed too, or the next scene would put them in the server's order.
      this.#own.faces[zone.id] = [...listed, ...left.map((card) => card.face ?? "")];
      return [...placed, ...left];
    }
    if (mode === "given") {
      // Until the server has placed a new card, it must not break up the melds.
      const known = zone.apart?.length || cards.every((card) => this.#given.has(card));
      const at = (/** @type {Card} */ card) => this.#given.get(card)?.at ?? scene.order.length * 99;
      return sortedBy(cards, known ? at : usual, usual);
    }
    const group = mode === "rank" ? rankPlace : suitPlace;
    return sortedBy(cards, (card) => group(scene, card.face ?? ""), usual);
  }

  #save() {
    try {
      sessionStorage.setItem(this.#key, JSON.stringify({ sort: this.#sort, own: this.#own }));
    } catch {
      // As above.
    }
  }
}

/** @type {(cards: Card[], first: (card: Card) => number, second: (card: Card) => number) => Card[]} */
function sortedBy(cards, first, second) {
  const places = new Map(cards.map((card) => [card, first(card)]));
  const place = (/** @type {Card} */ card) => places.get(card) ?? 0;
  return [...cards].sort((a, b) => place(a) - place(b) || second(a) - second(b));
}

/** Suits, or a special pack's colours, come as in the game's order; jokers come last.
 * @type {(scene: Scene, face: string) => number} */
function suitPlace({ order, setting }, face) {
  const suitOf = (/** @type {string} */ code) =>
    STANDARD.test(code)
      ? code[1]
      : setting.specials.find((card) => card.code === code && card.number !== null)?.colour;
  const suit = suitOf(face);
  return suit ? order.findIndex((code) => suitOf(code) === suit) : order.length;
}

/** A rank's middle place within the suits, since trumps may rank otherwise than the rest.
 * @type {(scene: Scene, face: string) => number} */
function rankPlace({ order, setting }, face) {
  if (!STANDARD.test(face)) {
    return order.length + (setting.specials.find((card) => card.code === face)?.number ?? 1000);
  }
  const places = [..."SHDC"]
    .map((suit) => order.filter((code) => STANDARD.test(code) && code[1] === suit))
    .map((suit) => suit.findIndex((code) => code[0] === face[0]))
    .filter((place) => place >= 0)
    .sort((a, b) => a - b);
  const middle = (places[places.length >> 1] + places[(places.length - 1) >> 1]) / 2;
  // Two ranks with the same place must still not be mixed.
  return middle + face.charCodeAt(0) / 1000;
}
