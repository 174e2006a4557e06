// A card as a picture, as words for a screen reader, and as short text.

import { back } from "./back.js";
import { court } from "./courts.js";
import { el, label, PAPER } from "./draw.js";
import { joker } from "./jokers.js";
import { indices, pip, rankMark, spots } from "./pips.js";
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

/**
 * A card too small for its picture: only an index, which CSS enlarges by `--zoom`.
 * @param {string | null} face
 * @param {Special | null} [special]
 * @returns {SVGSVGElement}
 */
export function indexArt(face, special) {
  const zoomed = (/** @type {string} */ corner, /** @type {Node[]} */ ...parts) =>
    el("g", { class: `art-index art-${corner}` }, ...parts);
  if (special || JOKERS.has(face ?? "")) {
    const number = `${special?.number ?? ""}`.replace("10", "T");
    const letter = (special?.word ?? cardName(face))[0].toUpperCase();
    const below = label(letter, 20, 17, { x: 12.4, y: 49, fill: "currentColor" });
    const kind = { red: "H", blue: "blue", black: "S" }[special?.colour ?? "black"];
    return card(kind, zoomed("left", rankMark(number), below));
  }
  const [rank, suit] = rankAndSuit(face ?? "");
  return card(
    suit,
    zoomed("left", rankMark(rank), pip(suit, 12.4, 42, 18)),
    zoomed("right", pip(suit, 88.5, 15, 15)),
  );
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
