// The jester, in three printings that can be told apart by their corners alone.

import {
  BLUE,
  band,
  beads,
  bothEnds,
  disc,
  GOLD,
  GREEN,
  group,
  INK,
  label,
  line,
  mirrored,
  PAPER,
  RED,
  shape,
  star,
  wash,
} from "./draw.js";
import { face } from "./heads.js";

/** @type {Record<string, {ink: string, motley: string[], size: number, title: string}>} */
const PRINTINGS = {
  JK: { ink: "#6a2c91", motley: ["#6a2c91", GREEN, GOLD], size: 1, title: "" },
  BJ: { ink: RED, motley: [RED, BLUE, GOLD], size: 1, title: "BIG" },
  LJ: { ink: INK, motley: ["#3a3a44", "#a9adb6", PAPER], size: 0.82, title: "LITTLE" },
};

/** @param {string[]} motley */
function jester([left, right, trim]) {
  const bells = [
    [-19, 21],
    [19, 21],
    [7, -1],
    [-17, 52],
    [17, 52],
    [-7, 57],
    [7, 57],
  ];
  return [
    shape("M0 44L-13 47Q-22 52-21 66Q-12 74 0 74Z", right),
    shape("M0 44L13 47Q22 52 21 66Q12 74 0 74Z", left),
    mirrored(wash("M12 58L15 62.5L12 67L9 62.5ZM4.5 62L7.5 66.5L4.5 71L1.5 66.5Z", trim)),
    band("M-21 66Q-12 74 0 74T21 66", trim, 1.8),
    mirrored(shape("M0 40H8Q14 43 17 51L9 48.5L7 56L0 50Z", trim)),
    shape("M-12 22Q-14 42 0 46Q14 42 12 22Z", left),
    ...face("none"),
    shape("M-6 36.7Q-1 38.5 4.4 36.3Q3 41.5-1 41.5T-6 36.7Z", PAPER),
    line("M-7.2 37.2L-5.4 35.8M3.8 35.4L5.6 36.8"),
    shape("M-6 20Q-8 1 6-1Q1 6 6 20Z", trim),
    shape("M0 21C-3 7-20 3-19 20Q-14 14-11 23Z", left),
    shape("M0 21C3 7 20 3 19 20Q14 14 11 23Z", right),
    band("M-10.5 22.5Q0 19 10.5 22.5", trim, 2.4),
    beads("M-8 21.7Q0 19.5 8.2 21.7", left, 1.3, 4),
    ...bells.map(([x, y]) => shape(disc(x, y, 1.9), trim)),
  ];
}

/** @type {(name: string) => Node[]} */
export function joker(name) {
  const { ink, motley, size, title } = PRINTINGS[name];
  const sign = star(5, 9, 4);
  return [
    bothEnds(
      group("translate(12 15)", name === "LJ" ? line(sign, ink, 1.6) : wash(sign, ink)),
      ...[..."JOKER"].map((letter, i) =>
        label(letter, 14, 11, { x: 11, y: 38 + 12.5 * i, fill: ink }),
      ),
    ),
    group(`translate(50 66) scale(${1.33 * size}) translate(0 -37)`, ...jester(motley)),
    ...(title ? [label(title, 13, 42, { x: 50, y: 130, fill: ink })] : []),
  ];
}
