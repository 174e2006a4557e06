// Formatting names, numbers and cards for this viewer.

import { cardArt, cardName, indexArt } from "../art/cards.js";
import { h } from "../lib/dom.js";
import { isSquared } from "./layout/plan.js";

/**
 * @import {Scene, Setting} from "../lib/protocol.js"
 * @import {Face} from "./position.js"
 * @typedef {{name: string, bot?: boolean, absent?: boolean}} Player
 */

/** @import {Zone} from "./position.js" */

/** @type {Record<string, string>} */
const ROLES = { hand: "hand", front: "cards", taken: "cards put by", melds: "meld" };
const HUES = [42, 205, 350, 275, 22, 170, 310, 90, 230, 5, 135, 190];

/** @type {(amount: number) => string} */
export const figure = (amount) => amount.toLocaleString("en").replace("-", "−");

/** @type {(amount: number) => string} */
export const signed = (amount) => (amount > 0 ? "+" : "") + figure(amount);

/** Text with its suit signs in their colours. @type {(text: string) => (Node | string)[]} */
export const suited = (text) =>
  text.split(/([♠♥♦♣])/).map((part, n) => {
    return n % 2 ? h("span", `suit suit-${"SHDC"["♠♥♦♣".indexOf(part)]}`, part) : part;
  });

export class Words {
  /** @type {Player[]} */
  players = [];
  /** @type {number | null} */
  you = null;
  /** @type {Setting | null} */
  setting = null;

  /** @param {Scene} scene */
  learn(scene) {
    this.you = scene.seat;
    this.setting = scene.setting;
  }

  /** @param {number} seat */
  name(seat) {
    return seat === this.you ? "You" : this.players[seat]?.name || `Seat ${seat + 1}`;
  }

  /** @param {number} seat */
  initial(seat) {
    return [...(this.players[seat]?.name || `${seat + 1}`)][0].toUpperCase();
  }

  /** Partners share a colour. @param {number} seat */
  hue(seat) {
    return HUES[(this.setting?.sides[seat] ?? seat) % HUES.length];
  }

  /** @param {number} side */
  side(side) {
    const seats = (this.setting?.sides ?? []).flatMap((s, seat) => (s === side ? [seat] : []));
    seats.sort((a, b) => Number(b === this.you) - Number(a === this.you));
    return (seats.length ? seats : [side]).map((seat) => this.name(seat)).join(" & ");
  }

  /** The first seat of each side: the columns of the score sheet. */
  columns() {
    const { sides = [], counts = "" } = this.setting ?? {};
    return sides.flatMap((side, seat) => {
      if (counts === "chips") return [{ seat, name: this.name(seat) }];
      return sides.indexOf(side) === seat ? [{ seat, name: this.side(side) }] : [];
    });
  }

  /** As `with_names` in kernel/words.py. @param {string} text */
  say(text) {
    return text.replace(/@(\d{1,2})('s)?/g, (whole, digits, owns = "", at) => {
      const seat = Number(digits);
      if (seat >= (this.setting?.sides.length ?? 0)) return whole;
      if (seat !== this.you) return this.name(seat) + owns;
      const opens = at === 0 || /[.!?] $/.test(text.slice(0, at));
      return (opens ? "You" : "you") + (owns ? "r" : "");
    });
  }

  /** @param {Face} face */
  #special(face) {
    return this.setting?.specials.find((special) => special.code === face);
  }

  /** @type {(face: Face, indexOnly?: boolean) => SVGSVGElement} */
  art(face, indexOnly = false) {
    return (indexOnly && face ? indexArt : cardArt)(face ?? null, this.#special(face));
  }

  /** @param {Face} face */
  card(face) {
    return cardName(face, this.#special(face));
  }

  /** @param {Zone} zone */
  zone({ label, owner, role, id, outline }) {
    if (label) return this.say(label);
    if (owner !== undefined) return this.say(`@${owner}'s ${ROLES[role] ?? role}`);
    const name = id.replace(/\.(\d+)/g, (_, n) => ` ${Number(n) + 1}`);
    return outline ? `${name} (${outline})` : name;
  }

  /** @param {Zone} zone */
  contents(zone) {
    const { cards, note } = zone;
    const seen = (isSquared(zone) ? cards.slice(-1) : cards).filter((card) => card.face);
    const names = (zone.style === "packet" ? [] : seen).map(({ face, by }) => {
      const player = zone.role === "trick" && by != null ? this.say(` from @${by}`) : "";
      return this.card(face) + player;
    });
    const rest = cards.length - names.length;
    const hidden = rest && `${rest} ${names.length ? "more" : "face down"}`;
    return [...names, hidden, note && this.say(note)].filter(Boolean).join(", ") || "empty";
  }

  /** Cards drawn small, in a line of text. @param {Face[]} faces */
  small(faces) {
    const cards = faces.map((face) =>
      h(
        "span",
        { class: "small-card", role: "img", "aria-label": this.card(face) },
        this.art(face),
      ),
    );
    return h("span", "small-cards", ...cards);
  }
}
