// The twelve courts: one half-figure, dressed for its rank and suit, at both ends of the card.

import {
  BLUE,
  band,
  beads,
  bothEnds,
  disc,
  el,
  GOLD,
  GREEN,
  group,
  INK,
  line,
  mirrored,
  PAPER,
  RED,
  SKIN,
  shape,
  wash,
} from "./draw.js";
import { beard, face, fringe, HAIR, HATS, parting, profile, sideLock } from "./heads.js";
import { pip } from "./pips.js";
import { REGALIA } from "./regalia.js";
import { define } from "./sprite.js";

/** @type {Record<string, {lining: string, brocade: string, hair: Record<string, string>}>} */
const HOUSES = {
  S: {
    lining: RED,
    brocade: "M0 0L6 6M6 0L0 6",
    hair: { K: "#e4e6ec", Q: "#3b3345", J: "#d9a441" },
  },
  H: {
    lining: BLUE,
    brocade: "M0 3A3 3 0 0 0 6 3M-3 0A3 3 0 0 0 3 0A3 3 0 0 0 9 0",
    hair: { K: "#dc9a3c", Q: "#f3d27a", J: "#93562b" },
  },
  D: {
    lining: "#1f5f66",
    brocade: "M3 1L4.4 3L3 5L1.6 3Z",
    hair: { K: "#f1ebdc", Q: "#b9522a", J: "#6b4530" },
  },
  C: {
    lining: GREEN,
    brocade: disc(3, 2, 0.6) + disc(2, 3.7, 0.6) + disc(4, 3.7, 0.6),
    hair: { K: "#96653f", Q: "#8a5530", J: "#c9702f" },
  },
};

const IN_PROFILE = ["KD", "JS", "JH"];
const LOOKING_RIGHT = ["KS", "QS", "QC", "JS", "JC"];
const MANTLE = "M-35 70L-33.5 58Q-33 50-24 48.5L-7 44H7L24 48.5Q33 50 33.5 58L35 70";

/** @param {string} suit */
function mantle(suit) {
  const brocade = define(`brocade-${suit}`, () =>
    el(
      "pattern",
      { width: 6, height: 6, patternUnits: "userSpaceOnUse" },
      line(HOUSES[suit].brocade, GOLD, 0.55),
    ),
  );
  return [
    // It runs past the middle so that no hairline of paper shows between the halves.
    el("path", { d: `${MANTLE}v.4H-35Z`, class: "art-robe" }),
    wash(MANTLE, `url(${brocade})`),
    mirrored(
      shape("M23 70Q23 62 33.5 58L35 70Z", HOUSES[suit].lining),
      line("M27 69L28 63M31 69L31.5 61", GOLD, 0.8),
      band("M23 69Q23 61.5 33 57.5", GOLD, 1.6),
    ),
    line(MANTLE, INK, 0.7),
  ];
}

/** @type {Record<string, (lining: string) => Node[]>} */
const DRESS = {
  K: (lining) => [
    wash("M-13 46H13L10 70.2H-10Z", lining),
    band("M-12 52Q0 68 12 52", GOLD, 2),
    beads("M-12 52Q0 68 12 52", INK, 0.9, 2.4),
    mirrored(
      shape("M8 44Q18 45 26 50Q17 57 17 70H9Q9 56 12 50Z", PAPER),
      wash(
        [
          [18, 49],
          [14.5, 55],
          [13, 62],
        ]
          .map(([x, y]) => `M${x} ${y}l1.1 3.4l-1.1-.7l-1.1 .7Z`)
          .join(""),
        INK,
      ),
    ),
  ],
  Q: (lining) => [
    shape("M-16 49H16L10 70H-10Z", lining),
    line("M-6 59L6 63L-6 67M6 59L-6 63L6 67", GOLD, 0.7),
    shape("M-4.5 40V45Q-7 48-14 48.5Q-10 57 0 57T14 48.5Q7 48 4.5 45V40Z", SKIN),
    mirrored(band("M16 48.5L11 69", GOLD, 2.6), beads("M15.3 51.5L11 69", RED, 1.3, 3)),
    band("M-14.5 48.5Q-10 57 0 57T14.5 48.5", PAPER, 2),
    beads("M-5.5 46.5Q0 53 5.6 46.5", INK, 2.1, 1.9),
    beads("M-5.5 46.5Q0 53 5.6 46.5", PAPER, 1.5, 1.9),
    shape(disc(0, 52, 1.5), lining),
  ],
  J: (lining) => [
    shape("M-15 46.5H15L13 70H-13Z", GOLD),
    mirrored(
      line("M3 52L10 55M3 57L10 60M3 62L10 65", lining, 2),
      band("M17 48Q14 58 15 69", lining, 3.4),
      beads("M16.6 50Q14.2 58 15 69", PAPER, 1.2, 3),
    ),
    beads("M0 53V68", INK, 1.4, 3.2),
    shape("M-5 39H6V47H-5Z", SKIN),
    mirrored(shape("M0 47L6.5 42.5L13 46.5L7 52.5Z", PAPER)),
  ],
};

/** @type {(rank: string, suit: string) => Node[]} */
function head(rank, suit) {
  const hair = HOUSES[suit].hair[rank];
  const sideways = IN_PROFILE.includes(rank + suit);
  const parts = sideways ? profile() : face(rank === "Q" ? RED : undefined);
  if (rank === "K") parts.push(...beard(suit, hair));
  if (sideways) parts.push(...sideLock(hair));
  else if (rank !== "K") parts.push(rank === "Q" ? parting(hair) : fringe(hair));
  return [...parts, ...HATS[rank + suit]()];
}

/** @type {(cuff: string) => Node[]} */
const hand = (cuff) => [
  shape("M-3 55L-10 59L-7 66L-1 61Z", cuff),
  shape("M-4 56Q-3 53 1 53.5Q4 53.5 3.8 56V59.5Q3.5 62 0 61.5Q-4.5 61-4 56Z", SKIN),
  line("M.3 55.6H3.6M.3 57.6H3.6M.3 59.6H3.5", INK, 0.35),
];

/** @type {(rank: string, suit: string) => Node[]} */
export function court(rank, suit) {
  const name = rank + suit;
  const { lining, hair } = HOUSES[suit];
  const turn = `translate(0 -1) scale(${LOOKING_RIGHT.includes(name) ? -1.1 : 1.1} 1.03)`;
  const half = group(
    "translate(50 0)",
    ...mantle(suit),
    ...(IN_PROFILE.includes(name) ? [] : [group(turn, HAIR[rank](hair[rank]))]),
    ...DRESS[rank](lining),
    group(turn, ...head(rank, suit)),
    group("translate(29 0)", ...REGALIA[name](), ...hand(PAPER)),
  );
  return [
    bothEnds(half),
    shape("M14.5 68H85.5V72H14.5Z", GOLD),
    beads("M18.5 70H82", lining, 1.7, 3.5),
    shape(disc(50, 70, 6.4), GOLD),
    shape(disc(50, 70, 4.9), PAPER),
    pip(suit, 50, 70, 6.6),
  ];
}
