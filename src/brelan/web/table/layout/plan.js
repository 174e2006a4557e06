// A plan says where everything goes, in pixels. Templates fill it in; the cloth draws it.

/**
 * @import {AccountPicture} from "../../lib/protocol.js"
 * @import {Card, Position, Zone} from "../position.js"
 * @typedef {{x: number, y: number}} Point
 * @typedef {{x: number, y: number, w: number, h: number}} Box
 * @typedef {Point & {w: number, turn: number, z: number, buried?: boolean, peeked?: boolean,
 *   down?: boolean, leftward?: boolean}} Pose a card's centre and width
 * @typedef {Box & {kind: string, text?: string, hint?: string, tone?: string, seat?: number,
 *   places?: string[]}} Print something printed on the cloth, or pinned to the cards
 */

export const TALL = 1.4;
/** The least part of a card's width that shows its index. */
export const INDEX = 0.27;

/** @type {(x: number, y: number, w: number, h: number) => Box} */
export const box = (x, y, w, h) => ({ x, y, w, h });

/** @type {(box: Box) => Point} */
export const centre = ({ x, y, w, h }) => ({ x: x + w / 2, y: y + h / 2 });

/** @type {(box: Box, across: number, down?: number) => Box} */
export const inset = ({ x, y, w, h }, across, down = across) =>
  box(x + across, y + down, w - 2 * across, h - 2 * down);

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
  /** @type {Map<string, Print>} */
  prints = new Map();
  /** @type {Map<string, Point & {account: AccountPicture, kind: string}>} */
  chips = new Map();
  /** @type {Map<number, Box>} */
  plates = new Map();
  /** The seat whose notes go beside its plate, since the hand or the page's edge is under it. */
  notesAside = -1;
  /** Seats whose cards go beside their plates, towards the middle. @type {number[]} */
  cardsAside = [];
  /** Seats whose plates keep to the page's edge, while their cards reach in. @type {number[]} */
  outward = [];

  /** @param {Position} position @param {number} width @param {number} height */
  constructor(position, width, height) {
    this.position = position;
    this.width = width;
    this.height = height;
    this.narrow = width < 640;
    /** The width of a card on the cloth, where there is room. */
    this.card = this.narrow ? 66 : Math.min(width / 11.5, height / 7.8, 120);
    /** With so many seats, others' stakes go on their plates, to leave the cards legible. */
    this.crowded = position.totals.length > (this.narrow ? 6 : 9);
    /** Whether room is kept before each seat for cards. Tricks take it once those have gone. */
    this.fronted = position.roles.has("trick")
      ? [...position.zones.values()].some((zone) => zone.role === "front" && zone.cards.length)
      : position.roles.has("front");
    this.felt = box(0, 0, width, height);
    /** Where things with no place of their own come from and go to. */
    this.middle = centre(this.felt);
  }

  /** Cards in a line from a first centre.
   * @type {(cards: Card[], from: Point, w: number, dx: number, dy: number, z?: number) => void} */
  line(cards, { x, y }, w, dx, dy, z = 10) {
    cards.forEach((card, n) => {
      const zone = this.position.zones.get(card.zone);
      const peeked = zone?.private && zone.role !== "hand";
      const leftward = dx < 0 && n < cards.length - 1;
      this.cards.set(card, {
        x: x + n * dx,
        y: y + n * dy,
        w,
        turn: 0,
        z: z + n,
        peeked,
        leftward,
      });
    });
  }

  /** A squared pile. A few cards stand for its thickness; the rest are not drawn.
   * @type {(zone: Zone, at: Point, w: number) => void} */
  pile(zone, { x, y }, w) {
    const { length } = zone.cards;
    const layers = Math.min(length, 2 + Math.min(3, Math.floor(length / 10)));
    zone.cards.forEach((card, n) => {
      const layer = n - (length - layers);
      const rise = zone.role === "cell" ? 0 : Math.max(0, layer) * w * 0.014;
      const down = zone.style === "packet";
      const z = 10 + Math.max(-1, layer);
      this.cards.set(card, {
        x: x - rise / 2,
        y: y - rise,
        w,
        turn: 0,
        z,
        buried: layer < 0,
        down,
      });
    });
    this.zones.set(zone.id, box(x - w / 2, y - (w * TALL) / 2, w, w * TALL));
  }

  /** Cards held in a fan within a box, bowed by `bow` of a card's width.
   * @type {(cards: Card[], room: Box, w: number, step: number, bow: number, z?: number) => Box} */
  fan(cards, room, w, step, bow, z = 10) {
    const gaps = Math.max(1, cards.length - 1);
    const dx = Math.min(w * step, (room.w - w * (1 + bow * 1.6)) / gaps);
    const half = (dx * (cards.length - 1)) / 2;
    const drop = Math.min(bow * w, half * bow * 0.6);
    const { x } = centre(room);
    cards.forEach((card, n) => {
      const along = half ? (n * dx - half) / half : 0;
      const turn = half ? (Math.atan((2 * drop * along) / half) * 180) / Math.PI : 0;
      const y = room.y + (w * TALL) / 2 + drop * along * along;
      this.cards.set(card, { x: x + along * half, y, w, turn, z: z + n });
    });
    return box(x - half - w / 2, room.y, 2 * half + w, w * TALL);
  }

  /** Where a zone or an account is, even if it has no place of its own.
   * @type {(id: string) => Point} */
  anchor(id) {
    const place = this.zones.get(id);
    const owner = (this.position.zones.get(id) ?? this.position.accounts.get(id))?.owner;
    const plate = this.plates.get(owner ?? -1);
    return place ? centre(place) : (this.chips.get(id) ?? (plate ? centre(plate) : this.middle));
  }

  /** Give the cards that are off the table somewhere to fly to and from. */
  finish() {
    for (const zone of this.position.zones.values()) {
      const pose = { ...this.anchor(zone.id), w: this.card * 0.7, turn: 0, z: 5, buried: true };
      for (const card of zone.cards) if (!this.cards.has(card)) this.cards.set(card, pose);
    }
    return this;
  }
}
