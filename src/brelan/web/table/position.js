// The client's model of the table: events update it, and each scene then reconciles it. A card
// keeps its identity from zone to zone, which lets the cloth animate it.

import { HandOrder } from "./hand-order.js";

/**
 * @import {AccountPicture, Move, Scene, WireEvent, ZonePicture} from "../lib/protocol.js"
 * @typedef {string | null} Face null if it is face down
 * @typedef {{face: Face, zone: string, by?: number | null, fresh?: boolean, apart?: boolean,
 *   marked?: boolean}} Card
 * @typedef {Omit<ZonePicture, "cards"> & {cards: Card[]}} Zone
 */

export class Position {
  /** @type {Map<string, Zone>} */
  zones = new Map();
  /** @type {Map<string, AccountPicture>} */
  accounts = new Map();
  /** Roles seen so far. Each keeps its space in the layout, so that seats do not shift.
   * @type {Set<string>} */
  roles = new Set();
  /** Zones whose cards I have been offered in this deal. @type {Set<string>} */
  handled = new Set();
  /** The cards that the player chose, to tell identical cards apart. @type {Card[]} */
  picked = [];
  /** @type {number[]} */
  totals = [];
  /** @type {number | null} */
  turn = null;
  dealer = 0;
  deal = 1;
  #dealing = true;

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.hand = new HandOrder(this, scene.game);
    this.settle(scene);
    this.#dealing = false;
  }

  /** The table as it was before any of a scene's events. @param {Scene} scene */
  static before(scene) {
    const position = new Position({
      ...scene,
      zones: scene.zones.map((zone) => ({ ...zone, cards: [], note: "" })),
      seats: scene.seats.map((seat) => ({ ...seat, notes: [], out: false })),
      facts: [],
    });
    position.prepare(scene);
    for (const event of scene.events) {
      if (event.type === "pay") position.apply({ ...event, amount: -event.amount });
      if (event.type === "score") position.apply({ ...event, points: -event.points });
    }
    position.turn = null;
    return position;
  }

  /** The seat at the foot of the table. */
  get near() {
    return this.scene.seat ?? 0;
  }

  /** Add, empty, the zones and accounts that a scene's events will touch. @param {Scene} scene */
  prepare(scene) {
    const known = this.zones;
    this.zones = new Map();
    for (const zone of scene.zones) {
      this.zones.set(zone.id, known.get(zone.id) ?? { ...zone, cards: [], note: "", fixed: false });
      this.roles.add(zone.role);
    }
    for (const [id, zone] of known) this.zones.set(id, zone);
    for (const account of scene.accounts) {
      if (!this.accounts.has(account.id)) this.accounts.set(account.id, { ...account, amount: 0 });
      if (!account.group) this.roles.add(account.role);
    }
  }

  /** @param {Scene} scene */
  settle(scene) {
    this.prepare(scene);
    this.scene = scene;
    for (const offer of scene.offers) {
      if (offer.type === "pick") this.handled.add(offer.source);
      if (offer.type === "choice") for (const [id] of offer.cards ?? []) this.handled.add(id);
    }
    this.zones = new Map(scene.zones.map((zone) => [zone.id, this.#reconciled(zone)]));
    this.accounts = new Map(scene.accounts.map((account) => [account.id, { ...account }]));
    this.totals = scene.seats.map((seat) => seat.total);
    ({ turn: this.turn, dealer: this.dealer, deal: this.deal } = scene);
    for (const zone of this.zones.values()) this.hand.receive(zone);
  }

  /** @type {(picture: ZonePicture) => Zone} */
  #reconciled(picture) {
    const spare = [...(this.zones.get(picture.id)?.cards ?? [])];
    const same = picture.cards.map((face) => {
      const at = spare.findIndex((card) => card.face === face);
      return at < 0 ? undefined : spare.splice(at, 1)[0];
    });
    const cards = picture.cards.map((face, n) =>
      Object.assign(same[n] ?? spare.shift() ?? {}, {
        face,
        zone: picture.id,
        by: picture.players?.[n],
        marked: picture.marked?.includes(n),
        apart: picture.apart?.includes(n),
      }),
    );
    return { ...picture, cards };
  }

  /** @param {WireEvent} event @returns {Card[]} the cards that changed zones */
  apply(event) {
    switch (event.type) {
      case "move":
        return this.#move(event);
      case "act":
        this.turn = event.seat;
        this.#dealing = false;
        if (event.seat === this.scene.seat) for (const card of this.#cards()) card.fresh = false;
        break;
      case "show":
        if (event.stays) this.#turnUp(event.zone, event.cards);
        break;
      case "gather":
        this.#gather(event.zone, event.count);
        break;
      case "shuffle":
        for (const card of this.zones.get(event.zone)?.cards ?? []) card.face = null;
        break;
      case "pay":
        this.#add(event.source, -event.amount);
        this.#add(event.target, event.amount);
        break;
      case "score":
        if (this.scene.setting.counts === "chips") break;
        this.scene.setting.sides.forEach((side, seat) => {
          if (side === event.side) this.totals[seat] += event.points;
        });
        break;
      case "begin":
        this.#begin(event.deal, event.dealer);
        break;
      case "end":
        this.totals = [...event.totals];
        this.turn = null;
    }
    return [];
  }

  #cards() {
    return [...this.zones.values()].flatMap((zone) => zone.cards);
  }

  /** @type {(deal: number, dealer: number) => void} */
  #begin(deal, dealer) {
    Object.assign(this, { deal, dealer, turn: null });
    this.#dealing = true;
    this.handled.clear();
    for (const zone of this.zones.values()) Object.assign(zone, { note: "", tone: "" });
    const seats = this.scene.seats.map((seat) => ({ ...seat, notes: [], out: false }));
    this.scene = { ...this.scene, seats, last_trick: null };
  }

  /** @param {Move} move */
  #move(move) {
    const source = this.zones.get(move.source);
    const target = this.zones.get(move.target);
    if (!source || !target) return [];
    const fresh = !this.#dealing && target.role === "hand" && target.owner === this.scene.seat;
    const cards = move.cards.map((face) =>
      Object.assign(this.#take(source, face), { face, zone: target.id, by: source.owner, fresh }),
    );
    target.cards = move.under ? [...cards, ...target.cards] : [...target.cards, ...cards];
    this.hand.keep(source);
    if (this.hand.covers(target)) this.hand.add(target, cards);
    else this.#sort(target);
    return cards;
  }

  /** @type {(zone: Zone, face: Face) => Card} */
  #take({ cards, id }, face) {
    const at = [
      cards.findIndex((card) => card.face === face && this.picked.includes(card)),
      cards.findLastIndex((card) => card.face === face),
      cards.findLastIndex((card) => card.face === null),
    ].find((index) => index >= 0);
    return cards.splice(at ?? -1, 1)[0] ?? { face, zone: id };
  }

  /** @param {Zone} zone */
  #sort(zone) {
    if (zone.style !== "fan" || zone.cards.some((card) => card.face === null)) return;
    const { order } = this.scene;
    zone.cards.sort((a, b) => order.indexOf(a.face ?? "") - order.indexOf(b.face ?? ""));
  }

  /** @type {(id: string, faces: Face[]) => void} */
  #turnUp(id, faces) {
    const zone = this.zones.get(id);
    if (!zone) return;
    const shown = this.#reconciled({ ...zone, cards: faces, private: false });
    this.zones.set(id, shown);
    if (this.hand.covers(shown)) this.hand.add(shown, shown.cards);
    else this.#sort(shown);
  }

  /** @type {(id: string, count: number) => void} */
  #gather(id, count) {
    const pack = this.zones.get(id);
    if (!pack) return;
    const cards = this.#cards();
    for (const zone of this.zones.values()) Object.assign(zone, { cards: [], note: "" });
    pack.cards = Array.from({ length: count }, (_, n) =>
      Object.assign(cards[n] ?? {}, { face: null, zone: id, fresh: false }),
    );
  }

  /** @type {(id: string, amount: number) => void} */
  #add(id, amount) {
    const account = this.accounts.get(id);
    if (!account) return;
    account.amount += amount;
    const counted = account.role === "stack" && this.scene.setting.counts === "chips";
    if (counted && account.owner !== undefined) this.totals[account.owner] += amount;
  }

  /** The zones that have cards or a fixed place, in their groups.
   * @param {(zone: Zone) => boolean} wanted */
  groups(wanted) {
    /** @type {Map<string, Zone[]>} */
    const groups = new Map();
    for (const zone of this.zones.values()) {
      if (wanted(zone)) groups.set(zone.group, [...(groups.get(zone.group) ?? []), zone]);
    }
    return [...groups.values()].filter((group) => group.some((z) => z.fixed || z.cards.length));
  }
}
