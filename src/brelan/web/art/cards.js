// A card as a picture, as words for a screen reader, and as short text.

import { back } from "./back.js";
import { court } from "./courts.js";
import { el, PAPER } from "./draw.js";
import { joker } from "./jokers.js";
import { indices, spots } from "./pips.js";
import { racingCard } from "./racing.js";
import { stamp } from "./sprite.js";

/** @import {Special} from "../lib/protocol.js" */

const RANKS = "A23456789TJQK";
const RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split(" ");
/** @type {Record<string, string>} */
const SUIT_NAMES = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
/** @type {Record<string, string>} */
const SUIT_SIGNS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const JOKERS = new Map([
  ["JK", "joker"],
  ["BJ", "big joker"],
  ["LJ", "little joker"],
]);

/** @param {string} face */
function rankAndSuit(face) {
  if (!/^[A2-9TJQK][SHDC]$/.test(face)) {
    throw new RangeError(`${JSON.stringify(face)} is not a card: expected a face like QS or JK`);
  }
  return [face[0], face[1]];
}

/** @type {(kind: string, ...parts: Node[]) => SVGSVGElement} */
function card(kind, ...parts) {
  return el(
    "svg",
    {
      class: `art-card art-${kind}`,
      viewBox: "0 0 100 140",
      width: "100%",
      height: "100%",
      display: "block",
      "aria-hidden": "true",
    },
    el("rect", {
      x: 0.5,
      y: 0.5,
      width: 99,
      height: 139,
      rx: 7,
      fill: PAPER,
      stroke: "#77736b",
      "stroke-width": 1,
    }),
    ...parts,
  );
}

/**
 * A 5:7 picture that fills its parent. Screen readers skip it: label the parent with `cardName`.
 * @param {string | null} face null for the back
 * @param {Special | null} [special] a card of the horse-race pack, drawn instead of `face`
 */
export function cardArt(face, special) {
  if (special) return card("special", ...racingCard(special));
  if (face === null) return card("back", stamp("back", back));
  const jester = () => joker(face);
  if (JOKERS.has(face)) return card("joker", stamp(face, jester));
  const [rank, suit] = rankAndSuit(face);
  const middle = "JQK".includes(rank) ? court : spots;
  const draw = () => [...middle(rank, suit), indices(rank, suit)];
  return card(suit, stamp(face, draw));
}

/** "queen of spades" @type {(face: string | null, special?: Special | null) => string} */
export function cardName(face, special) {
  if (special) {
    const { word, colour, number } = special;
    return number === null ? `${word}, ${colour}` : `${word}, ${colour} ${number}`;
  }
  if (face === null) return "face-down card";
  const jokerName = JOKERS.get(face);
  if (jokerName) return jokerName;
  const [rank, suit] = rankAndSuit(face);
  return `${RANK_NAMES[RANKS.indexOf(rank)]} of ${SUIT_NAMES[suit]}`;
}

/** "Q♠", "10♦" @type {(face: string | null) => string} */
export function cardText(face) {
  if (face === null || JOKERS.has(face)) return cardName(face);
  const [rank, suit] = rankAndSuit(face);
  return (rank === "T" ? "10" : rank) + SUIT_SIGNS[suit];
}
