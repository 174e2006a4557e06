// A plan says where every card lies, in pixels, once the browser has laid the cloth out.

/**
 * @import {Card, Position, Zone} from "../position.js"
 * @typedef {{x: number, y: number}} Point
 * @typedef {{x: number, y: number, w: number, h: number}} Box
 * @typedef {Point & {w: number, turn: number, z: number, buried?: boolean, peeked?: boolean,
 *   down?: boolean, marked?: boolean}} Pose a card's centre and width
 */

export const TALL = 1.4;

/** @type {(x: number, y: number, w: number, h: number) => Box} */
export const box = (x, y, w, h) => ({ x, y, w, h });

/** @type {(box: Box) => Point} */
export const centre = ({ x, y, w, h }) => ({ x: x + w / 2, y: y + h / 2 });

/** The area that two boxes have in common. @type {(a: Box, b: Box) => number} */
export const shared = (a, b) =>
  Math.max(0, Math.min(a.x + a.w, b.x + b.w) - Math.max(a.x, b.x)) *
  Math.max(0, Math.min(a.y + a.h, b.y + b.h) - Math.max(a.y, b.y));

/** @type {(zone: Zone) => boolean} */
export const isSquared = (zone) => zone.style === "pile" || zone.style === "packet";

export class Plan {
  /** @type {Map<Card, Pose>} */
  cards = new Map();
  /** @type {Map<string, Box>} */
  zones = new Map();
  /** By account. @type {Map<string, Box>} */
  chips = new Map();
  /** @type {Map<number, Box>} */
  plates = new Map();
  /** Words that a speech bubble should not hide. @type {Box[]} */
  captions = [];

  /** @param {Position} position @param {number} width @param {number} height */
  constructor(position, width, height) {
    this.position = position;
    this.width = width;
    this.height = height;
    /** Where things with no place of their own come from and go to. */
    this.middle = { x: width / 2, y: height * 0.4 };
  }

  /** Lay a card with its top left corner at a point.
   * @type {(card: Card, at: Point, w: number, more?: Partial<Pose>) => void} */
  lay(card, { x, y }, w, more) {
    const zone = this.position.zones.get(card.zone);
    const peeked = zone?.private && zone.role !== "hand";
    const middle = { x: x + w / 2, y: y + (w * TALL) / 2 };
    this.cards.set(card, { ...middle, w, turn: 0, z: 10, peeked, ...more });
  }

  /** A squared pile. A few cards stand for its thickness; the rest are not drawn.
   * @type {(zone: Zone, at: Point, w: number) => void} */
  pile(zone, { x, y }, w) {
    const { length } = zone.cards;
    const layers = Math.min(length, 2 + Math.min(3, Math.floor(length / 10)));
    zone.cards.forEach((card, n) => {
      const layer = n - (length - layers);
      const rise = zone.role === "cell" ? 0 : Math.max(0, layer) * w * 0.012;
      const more = {
        z: 10 + Math.max(-1, layer),
        buried: layer < 0,
        down: zone.style === "packet",
      };
      this.lay(card, { x: x - rise / 2, y: y - rise }, w, more);
    });
  }

  /** Cards fanned across a box, bowed by `bow` of a card's width.
   * @type {(cards: Card[], room: Box, w: number, step: number, bow: number, z?: number) => void} */
  fan(cards, room, w, step, bow, z = 10) {
    const dx = Math.min(step, (room.w - w * (1 + bow * 1.6)) / Math.max(1, cards.length - 1));
    const half = (dx * (cards.length - 1)) / 2;
    const drop = Math.min(bow * w, half * bow * 0.6);
    const { x } = centre(room);
    cards.forEach((card, n) => {
      const along = half ? (n * dx - half) / half : 0;
      const turn = half ? (Math.atan((2 * drop * along) / half) * 180) / Math.PI : 0;
      const y = room.y + (w * TALL) / 2 + drop * along * along;
      this.cards.set(card, { x: x + along * half, y, w, turn, z: z + n });
    });
  }

  /** Where a zone or an account is, even if it has no place of its own.
   * @type {(id: string) => Point} */
  anchor(id) {
    const owner = (this.position.zones.get(id) ?? this.position.accounts.get(id))?.owner;
    const place = this.zones.get(id) ?? this.chips.get(id) ?? this.plates.get(owner ?? -1);
    return place ? centre(place) : this.middle;
  }

  /** Give the cards that are not drawn somewhere to fly to and from. */
  finish() {
    for (const zone of this.position.zones.values()) {
      const pose = { ...this.anchor(zone.id), w: 30, turn: 0, z: 5, buried: true };
      for (const card of zone.cards) if (!this.cards.has(card)) this.cards.set(card, pose);
    }
    return this;
  }
}
