// Suit signs, corner indices and the faces of the spot cards.

import {
  beads,
  bothEnds,
  disc,
  el,
  GOLD,
  group,
  line,
  mirrored,
  PAPER,
  star,
  wash,
} from "./draw.js";

/** Each sign is 20 units tall, about the origin. @type {Record<string, string>} */
const SIGNS = {
  S:
    "M0-10C2.5-6 9-2.6 9 2.4C9 7.4 3 8.2 .9 4.4C1 7 2 8.8 3.8 10H-3.8" +
    "C-2 8.8-1 7-.9 4.4C-3 8.2-9 7.4-9 2.4C-9-2.6-2.5-6 0-10Z",
  H: "M0 10C-2.5 5.5-9.4 1-9.4-4.4C-9.4-10.6-1.6-11.4 0-5.4C1.6-11.4 9.4-10.6 9.4-4.4C9.4 1 2.5 5.5 0 10Z",
  D: "M0-10.4Q3.6-4.6 8.3 0Q3.6 4.6 0 10.4Q-3.6 4.6-8.3 0Q-3.6-4.6 0-10.4Z",
  C:
    "M-2.3-1.6A4.5 4.5 0 1 1 2.3-1.6A4.5 4.5 0 1 1 .9 3.6C1 7 2 8.8 3.8 10H-3.8" +
    "C-2 8.8-1 7-.9 3.6A4.5 4.5 0 1 1-2.3-1.6Z",
};

/** Pen strokes in a box 13 by 20, so that ranks look alike whatever fonts are installed.
 * @type {Record<string, string>} */
const RANKS = {
  1: "M2.5 4L7.5 0V20",
  A: "M0 20L6.2 0H6.8L13 20M2.2 14H10.8",
  2: "M.8 5C.8-1.6 12.2-1.8 12.2 5.2C12.2 10.5 1.5 13.5 .7 20H12.6",
  3: "M1.2 0H11.8L5.6 7.8C15 7 14.6 20.2 6.3 20.2C3.4 20.2 1.4 18.8 .5 16.6",
  4: "M9.8 20V0H9.2L0 14.2H13.4",
  5: "M11.6 0H2.4L1.4 9C6 5.6 12.5 7.4 12.5 13.5C12.5 21 3 22 .6 16.8",
  6: "M10.6 .6C4-2 .6 4 .6 12.5C.6 23 12.5 22.2 12.5 13.8C12.5 6.4 2.4 5.6 .7 13",
  7: "M.5 0H12.5C8 6 5.4 12 4.8 20",
  8: "M6.5 9C-.4 9-.4-.2 6.5-.2S13.4 9 6.5 9C-1.5 9-1.5 20.2 6.5 20.2S14.5 9 6.5 9Z",
  9: "M2.4 19.4C9 22 12.4 16 12.4 7.5C12.4-3 .5-2.2 .5 6.2C.5 13.6 10.6 14.4 12.3 7",
  T: "M-1.6 1.6L.2 0V20M5.6 4.6C5.6-1.7 14.2-1.7 14.2 4.6V15.4C14.2 21.7 5.6 21.7 5.6 15.4Z",
  J: "M6 0H13M10.6 0V14.6C10.6 22 .8 22 .8 14.8",
  Q: "M.4 6.4C.4-2.3 12.4-2.3 12.4 6.4V13.2C12.4 21.9 .4 21.9 .4 13.2ZM6.8 13.6L13.4 21.4",
  K: "M1 0V20M12 0L1.2 12.4M5.4 8.2L12.6 20",
};

/** @type {(suit: string, x: number, y: number, height: number, fill?: string) => SVGElement} */
export const pip = (suit, x, y, height, fill = "currentColor") =>
  el("path", { d: SIGNS[suit], fill, transform: `translate(${x} ${y}) scale(${height / 20})` });

/** @param {string} rank */
const rankStrokes = (rank) =>
  line(RANKS[rank], "currentColor", rank === "T" ? 3.4 : 3.8, { transform: "translate(5.9 7)" });

/** A rank for an enlarged index; a star, for a card that has none. @param {string} rank */
export const rankMark = (rank) =>
  el(
    "g",
    { class: "rank" },
    el("rect", { x: 4, y: 5.1, width: 17, height: 23.8, fill: "none" }),
    rank in RANKS
      ? rankStrokes(rank)
      : group("translate(12.5 17.5)", wash(star(5, 12, 5), "currentColor")),
  );

/** The second sign lets a card be read in a cascade, where only its top shows.
 * @type {(rank: string, suit: string) => Node} */
export const indices = (rank, suit) =>
  el("g", {}, bothEnds(rankStrokes(rank), pip(suit, 12.4, 40.5, 16.5)), pip(suit, 88.5, 13, 13.5));

/** @type {(...rows: number[]) => number[][]} */
const pairs = (...rows) => rows.flatMap((y) => [34.5, 65.5].map((x) => [x, y]));
/** @type {(...rows: number[]) => number[][]} */
const singles = (...rows) => rows.map((y) => [50, y]);

/** @type {Record<string, number[][]>} */
const LAYOUTS = {
  2: singles(34, 106),
  3: singles(30, 70, 110),
  4: pairs(27, 113),
  5: [...pairs(27, 113), ...singles(70)],
  6: pairs(27, 70, 113),
  7: [...pairs(27, 70, 113), ...singles(48.5)],
  8: [...pairs(27, 70, 113), ...singles(48.5, 91.5)],
  9: [...pairs(22, 54, 86, 118), ...singles(70)],
  T: [...pairs(22, 54, 86, 118), ...singles(38, 102)],
};

function aceOfSpades() {
  return group(
    "translate(50 68) scale(.94)",
    mirrored(
      line("M0 47C5 41 10 45 16 43C25 40 24 30 18 31C15 32 16 36 19 35", "currentColor", 1),
      wash("M8 45Q13 51 19 47Q14 44 8 45M3-39Q8-46 14-42Q10-37 3-39", "currentColor"),
    ),
    pip("D", 0, -44, 9),
    pip("D", 0, 39.5, 6, GOLD),
    pip("S", 0, -1, 70),
    line(SIGNS.S, GOLD, 0.3, { transform: "translate(0 -1.2) scale(3.05)" }),
    mirrored(
      line("M0 9C5 0 19-2 20 8C20 16 10 16 10 10C10 6 15 6 15 9", PAPER, 1.1),
      line("M0 4C1-6 6-12 10-8C12-5 8-2 6-5", PAPER, 1),
      wash("M11-2Q16-7 19-1Q15 0 11-2M1-14Q3-18 6-16Q5-12 1-14", GOLD),
      beads("M8 18Q20 21 24 10", GOLD, 1.2, 3),
    ),
    wash("M0-24Q4-18 0-9Q-4-18 0-24", PAPER),
    wash(disc(0, 8, 3), GOLD),
  );
}

/** @type {(rank: string, suit: string) => Node[]} */
export function spots(rank, suit) {
  if (rank === "A") return [suit === "S" ? aceOfSpades() : pip(suit, 50, 70, 52)];
  const height = "23".includes(rank) ? 29 : "9T".includes(rank) ? 19.5 : 22;
  return LAYOUTS[rank].map(([x, y]) =>
    y > 70 ? group(`rotate(180 ${x} ${y})`, pip(suit, x, y, height)) : pip(suit, x, y, height),
  );
}
