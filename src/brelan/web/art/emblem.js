// A game's icon: a few cards that are typical of its family.

import { h } from "../lib/dom.js";
import { cardArt } from "./cards.js";

/** Each card is a rank and an offset from the base suit. @type {Record<string, string[]>} */
const HOLDINGS = {
  banking: ["K0 A1", "40 51", "Q0 91", "A0 J0", "60 21", "70 71 72"],
  bezique: ["Q0 J1", "K0 Q0", "A0 T0 K0", "J0 Q1 K1"],
  patience: ["K0 Q1 J2", "A0 20 30", "90 81 72"],
  poker: ["A0 A1 A2", "Q0 K0 A0", "K0 K1 A2", "J0 J1 92"],
  rummy: ["50 60 70", "Q0 Q1 Q2", "80 81 82", "90 T0 J0"],
  whist: ["J0 Q0 K0", "A0 K0 Q0", "T0 J0 Q0", "A0 Q0 J0"],
};
const OTHERS = ["70 J1 A2", "T0 Q1 K2", "50 A1 Q2", "90 K1 J2", "A0 81 K2"];

/** @type {(faces: string[], kind?: string) => HTMLElement} */
export function fan(faces, kind = "") {
  const cards = faces.map((face) => h("span", "", cardArt(face)));
  return h("span", `emblem emblem-${faces.length} ${kind}`, ...cards);
}

/** `place` is the game's index in its family, so that neighbours differ.
 * @type {(family: string, place: number) => HTMLElement} */
export function emblem(family, place) {
  const holdings = HOLDINGS[family] ?? OTHERS;
  const suit = (place % holdings.length) + Math.floor(place / holdings.length);
  const holding = holdings[place % holdings.length].split(" ");
  return fan(holding.map(([rank, step]) => rank + "SHCD"[(suit + Number(step)) % 4]));
}
