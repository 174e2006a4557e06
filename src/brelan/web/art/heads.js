// The courts' faces, hair and headgear. Each looks left, about x = 0, with the chin at y = 44.

import {
  BLUE,
  band,
  beads,
  disc,
  el,
  GOLD,
  GREEN,
  INK,
  line,
  mirrored,
  PAPER,
  RED,
  SKIN,
  shape,
  wash,
} from "./draw.js";

/** @type {(x: number, gaze?: number) => Node} */
const eye = (x, gaze = -0.4) =>
  el(
    "g",
    { transform: `translate(${x} 29)` },
    wash("M-2.4 0Q0-2.2 2.4 0Q0 1.8-2.4 0", PAPER),
    wash(disc(gaze, -0.1, 1.1), INK),
    line("M-2.4 0Q0-2.3 2.5 0", INK, 0.7),
    line("M-2.5-2.6Q0-4.2 2.8-2.6", INK, 0.6),
  );

const BLUSH = "#f6b9a3";

/** @type {(lips?: string) => Node[]} */
export const face = (lips = "#dd9583") => [
  shape("M-9.5 19C-10.5 25-10.5 30-9.6 34C-8.6 40-5 44-1.2 44C4 44 9.5 39 10 31V19Z", SKIN),
  wash(disc(5, 34.5, 2.4) + disc(-7, 34.3, 1.7), BLUSH),
  eye(-5.6),
  eye(3.6),
  line("M-2.2 28C-2.2 31-3.8 33-3.5 34.2Q-2 35.4 0 34.4"),
  wash("M-4.4 38Q-2.6 36.5-1.4 37.3Q0 36.5 2 38Q-1.2 41.3-4.4 38", lips),
  line("M-4.4 38Q-1.3 38.9 2 38", INK, 0.35),
];

/** @returns {Node[]} */
export const profile = () => [
  shape(
    "M-8 19L-9.5 26L-9.2 28.4L-12.6 34Q-12 35.2-9.7 35.4L-10 37.5L-9 38.5L-9.2 42Q-8 45-2 43.5Q9 41 10 31V19Z",
    SKIN,
  ),
  wash(disc(-2.4, 34.6, 2.6), BLUSH),
  eye(-4.8, -1),
  line("M-9.5 38.2Q-7.5 38.6-6 37.6", "#a8503f", 0.8),
];

/** Hair that hangs behind the face. @type {Record<string, (colour: string) => Node>} */
export const HAIR = {
  K: (colour) =>
    mirrored(
      shape("M0 19H11C15 25 13 32 16 37C21 42 15 49 10 45H0", colour),
      line("M12 25C13 31 11.5 35 14.5 39.5C16.5 43 12 44.5 12 41.5", INK, 0.4),
    ),
  Q: (colour) =>
    mirrored(
      shape("M0 17H9C17 21 13 28 16 34C20 40 16 44 19 50C16 55 8 52 0 50", colour),
      line("M12 25C12 33 16 37 14.5 43Q14 47 16 50M11 36Q13 41 11.5 47", INK, 0.4),
    ),
  J: (colour) =>
    el(
      "g",
      {},
      shape("M-9 20Q-14 27-12 33L0 38L9 42C17 45 19 37 15 33Q16 24 11 19Z", colour),
      line("M12 24Q13.5 30 12.5 34C16 37 15 41 12 39.5", INK, 0.4),
    ),
};

/** @type {(colour: string) => Node} */
export const parting = (colour) =>
  mirrored(shape("M0 18V20.5Q4 25 9 25.5Q9 30 11 32Q14 22 9 18", colour));

/** @type {(colour: string) => Node} */
export const fringe = (colour) =>
  shape("M-10 20L-10.5 25Q-8 24.5-6.5 23Q-3 25 0 23Q4 25 7 24L10 32Q12 25 11 20Z", colour);

/** @type {(colour: string) => Node[]} */
export const sideLock = (colour) => [
  shape("M1 20Q4 25 3 33C1 40 8 45 13 42C18 39 15 35 14.5 32Q15 24 11 19Z", colour),
  line("M5.5 23Q7.5 29 6.3 35C6 41 13 41 12 37Q10.5 35 9.5 37M9.5 23Q11.5 28 11 32", INK, 0.4),
];

/** @type {Record<string, string>} */
const BEARDS = {
  S: "M-10 33Q-12 46-1.5 57Q11 47 10.2 31Q7 39 2 40.5Q-1.5 42-5 40Q-8 38-10 33Z",
  H: "M-10 33Q-13 42-9 46Q-9 51-4.5 50.5Q-1 55 2.5 50.5Q8 51 8 46Q12 42 10.2 31Q7 39 2 40.5Q-1.5 42-5 40Q-8 38-10 33Z",
  D: "M-9.2 40Q-13 46-11 53Q0 52 5 42L4 32Q1 39-4 40.5Z",
  C: "M-10 33Q-12 46-7 55L-1.3 50L4.5 55Q11 46 10.2 31Q7 39 2 40.5Q-1.5 42-5 40Q-8 38-10 33Z",
};

/** @type {(suit: string, colour: string) => Node[]} */
export const beard = (suit, colour) => [
  shape(BEARDS[suit], colour),
  ...(suit === "D"
    ? [
        line("M-7 43Q-9 47-8.5 50M-3 43Q-3.5 47-6 49.5M1 41Q0 45-2 47.5", INK, 0.4),
        shape("M-10 35.5Q-5 34.5-1 39.5Q-6 39.5-10.5 37.3Z", colour),
      ]
    : [
        line("M-6.5 42Q-7 45-5 48.5M-1.4 43V48M4 42Q4.5 45 2.5 48.5", INK, 0.4),
        shape("M-1.5 35.5Q-6 34.5-9 39Q-4 39.5-1.5 37Q2 39.8 7 38.8Q3 34.5-1.5 35.5Z", colour),
      ]),
];

/** @type {(jewel: string) => Node[]} */
const circlet = (jewel) => [
  shape("M-12 18Q0 15.5 12 18L11.5 22.5Q0 20-11.5 22.5Z", GOLD),
  beads("M-8.4 19.6Q0 18 8.6 19.6", jewel, 2.1, 4.2),
];

/** @type {(half: string, pearls: string, jewel: string) => Node[]} */
const crown = (half, pearls, jewel) => [
  mirrored(shape(half, GOLD), shape(pearls, PAPER)),
  wash("M0 10.5L2 13.3L0 16L-2 13.3Z", jewel),
  ...circlet(jewel),
];

/** @type {(colour: string) => Node} */
const velvet = (colour) => shape("M-12 18C-16 3 16 3 12 18Z", colour);

/** @type {(colour: string) => Node[]} */
const plume = (colour) => [
  shape("M5 17C6 6 16 3 24 7Q20 8 21 11Q17 11 17 14Q12 14 5 17Z", colour),
  line("M6 16Q12 8 20 7.5", INK, 0.4),
];

/** @type {Record<string, () => Node[]>} */
export const HATS = {
  KS: () => [
    velvet(RED),
    ...crown(
      "M0 6L4 14L8 7L10 14L16 8L12 19H0",
      disc(8, 6.5, 1.3) + disc(16, 7.5, 1.3) + disc(0, 5.5, 1.4),
      BLUE,
    ),
  ],
  KH: () => [
    velvet(BLUE),
    ...crown("M0 4Q6 8 2.5 12Q6 17 9 12Q7 7 11 8Q14 5 16.5 9L12 19H0", disc(12, 11, 1.2), RED),
  ],
  KD: () => [
    velvet(GREEN),
    ...crown("M0 4L4 8L2 12L6 15L10 11L9 8L15.5 6L12 19H0", disc(12, 9.5, 1.1), RED),
  ],
  KC: () => [
    velvet(RED),
    ...crown("M0 7H3.5L3 13H7L8 8H15L12 19H0", disc(0, 5.5, 1.8) + disc(11.5, 6.5, 1.6), GREEN),
  ],
  QS: () =>
    crown("M0 5L4.5 14L8 9L9.5 15L14 12L12 19H0", disc(8, 8.5, 1.2) + disc(14, 11.5, 1.2), BLUE),
  QH: () =>
    crown(
      "M0 8Q4 7 4.5 13Q9 8 10 14Q13 11 14.5 13L12 19H0",
      disc(0, 6.5, 1.6) + disc(8.3, 9.5, 1.3) + disc(14.3, 11.3, 1.2),
      RED,
    ),
  QD: () =>
    crown(
      "M0 6Q3 11 6 11Q8 14 13.5 13L12 19H0",
      disc(0, 5.5, 1.4) + disc(6.3, 9.7, 1.3) + disc(13.3, 12, 1.3),
      GREEN,
    ),
  QC: () =>
    crown(
      "M0 7Q6 9 3 13Q7 16 8 10Q12 9 14 12L12 19H0",
      disc(0, 6, 1.5) + disc(10.8, 8.8, 1.4),
      RED,
    ),
  JS: () => [
    ...plume(PAPER),
    shape("M-10 20C-20 14-10 8 0 9S18 15 12 21Z", BLUE),
    line("M-7 11L-6 18M0 10V18M7 12L6 18", GOLD, 1),
    ...circlet(RED),
  ],
  JH: () => [
    ...plume(GOLD),
    shape("M-11 21C-22 17-14 9 0 10S20 18 12 22Z", RED),
    band("M-10.5 21Q0 18.5 11.5 21.5", PAPER, 2.6),
    shape(disc(7, 18, 2.2), GOLD),
  ],
  JD: () => [
    shape("M-10 20Q-4 8 7 7Q12 12 12 21Z", GREEN),
    ...plume(RED),
    shape("M-18 23Q0 20 13 14L13 23Q0 21-18 23Z", GOLD),
  ],
  JC: () => [
    ...plume(GREEN),
    shape("M-11 20L-14 9Q0 6 12 9L11 20Z", RED),
    line("M-11 15L-7 11L-3 15L1 11L5 15L9 11", GOLD, 1),
    ...circlet(GREEN),
  ],
};
