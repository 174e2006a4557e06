// What each court holds: upright about x = 0, gripped at y = 57, and clear of the corner sign.

import {
  BLUE,
  band,
  beads,
  disc,
  GOLD,
  GREEN,
  group,
  INK,
  line,
  mirrored,
  PAPER,
  RED,
  STEEL,
  shape,
  star,
  WOOD,
} from "./draw.js";

/** @type {(top: number, colour: string) => Node} */
const staff = (top, colour) => band(`M0 ${top}V66`, colour, 1.7);

/** @returns {Node[]} */
const stem = () => [
  band("M0 34V64", GREEN, 1),
  shape("M0 49Q1 42 8 41Q7 48 0 49M0 46Q-6 45-6 39Q-1 40 0 46", GREEN),
];

/** @type {Record<string, () => Node[]>} */
export const REGALIA = {
  KS: () => [
    staff(50, RED),
    shape("M-2.6 50V21L0 14L2.6 21V50Z", STEEL),
    line("M0 21V49"),
    band("M-7 49Q0 53 7 49", GOLD, 2),
    shape(disc(0, 65, 2.2), GOLD),
  ],
  KH: () => [
    staff(36, GOLD),
    beads("M0 42V52", RED, 1.5, 3),
    band("M0 21V29M-2.6 24H2.6", GOLD, 1.4),
    shape(disc(0, 34, 6), RED),
    band("M-5.4 34H5.4M0 28.6V34", GOLD, 1.4),
  ],
  KD: () => [
    staff(22, WOOD),
    shape("M-1 28Q4 29 7 23Q14 32 7 42Q4 35-1 36L-6 32Z", STEEL),
    line("M7.5 27Q10.5 32 7.5 38", INK, 0.4),
    band("M0 28V36", GOLD, 2.4),
  ],
  KC: () => [
    staff(34, GOLD),
    mirrored(shape("M0 22Q9 25 5 33Q2 37 2 41H0", GOLD), line("M1.5 26Q4 30 1 37", RED, 1.2)),
    shape(disc(0, 22, 1.7), PAPER),
    band("M-3 42H3", GREEN, 1.8),
  ],
  QS: () => [
    ...stem(),
    mirrored(shape("M0 38Q8 36 8.5 26Q2 28 0 38", PAPER)),
    shape("M0 38Q-6 30 0 22Q6 30 0 38", PAPER),
    line("M0 36V29", GOLD, 1.3),
  ],
  QH: () => [
    ...stem(),
    ...[0, 72, 144, 216, 288].map((turn) =>
      group(`rotate(${turn} 0 31)`, shape(disc(0, 27.2, 3.5), RED)),
    ),
    shape(disc(0, 31, 3.4), "#ee6b72"),
    shape(disc(0, 31, 1.4), GOLD),
  ],
  QD: () => [
    staff(40, GOLD),
    shape("M0 24C10 24 9 41 0 43C-9 41-10 24 0 24Z", GOLD),
    shape("M0 26.5C6.5 26.5 6 38.5 0 40.3C-6 38.5-6.5 26.5 0 26.5Z", "#bfe0f2"),
    line("M-2 33L1.5 29.5M-1 36L2.5 32.5", PAPER, 0.9),
    shape(disc(0, 23, 1.5), RED),
  ],
  QC: () => [
    ...stem(),
    group("translate(0 31)", shape(star(12, 9, 4.5), GOLD), shape(disc(0, 0, 3.4), WOOD)),
  ],
  JS: () => [
    staff(30, WOOD),
    shape("M0 14Q4 24 1.5 29Q6 30 7 26Q8 35 0 35Q-8 35-7 26Q-6 30-1.5 29Q-4 24 0 14Z", STEEL),
    shape("M-1.5 36H1.5L3.5 43H-3.5Z", RED),
  ],
  JH: () => [
    shape("M0 52C-9 42-4 28 5 22C9 34 7 45 0 52Z", PAPER),
    line("M0 64Q-1 42 4 26", INK, 0.8),
    line("M.2 47L5 42M.8 41L5.7 36M2 35L5.7 31M0 45L-3.3 40M1 38L-2 34", BLUE, 0.5),
  ],
  JD: () => [
    staff(24, WOOD),
    shape("M1 26Q7 24 14 27L10 32L14 38Q7 35 1 38Z", BLUE),
    line("M2 32Q5 30.7 8 32", GOLD, 1.8),
    shape(disc(0, 23, 1.8), GOLD),
  ],
  JC: () => [
    band("M0 64V46C6 46 6 60 3 62", GOLD, 1.3),
    shape("M-1.1 50Q-1 32-6.5 26H6.5Q1 32 1.1 50Z", GOLD),
    shape("M-6.5 26Q0 22 6.5 26Q0 29-6.5 26Z", WOOD),
    band("M-2 40H2", RED, 1.6),
  ],
};
