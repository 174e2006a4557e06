// Chips and the dealer's button.

import { disc, el, group, INK, label, line, PAPER, wash } from "./draw.js";
import { stamp } from "./sprite.js";

/** Value, clay and edge spots, highest first. @type {[number, string, string][]} */
const CHIPS = [
  [1000, "#f0b429", "#7a3d12"],
  [500, "#7a3fb0", PAPER],
  [100, "#2a2b33", PAPER],
  [25, "#1f9a55", PAPER],
  [5, "#d22b35", PAPER],
  [1, "#f3f0e6", "#2b62c0"],
];
const TALLEST = 8;
const THICKNESS = 4.2;
/** Where the stacks stand across each row, by how many there are. */
const ROWS = [
  { back: [], front: [50] },
  { back: [], front: [34, 66] },
  { back: [50], front: [34, 66] },
  { back: [34, 66], front: [18, 50] },
  { back: [34, 66], front: [18, 50, 82] },
  { back: [18, 50, 82], front: [18, 50, 82] },
];

/** @type {(clay: string, spot: string, turn: number) => Node[]} */
function chip(clay, spot, turn) {
  /** @type {(degrees: number, r: number, drop?: number) => string} */
  const at = (degrees, r, drop = 0) => {
    const angle = (degrees * Math.PI) / 180;
    return `${(r * Math.cos(angle)).toFixed(2)} ${(0.6 * r * Math.sin(angle) + drop).toFixed(2)}`;
  };
  const angles = [0, 60, 120, 180, 240, 300].map((angle) => angle + turn);
  const edge = `M-15 0v${THICKNESS}a15 9 0 0 0 30 0V0Z`;
  const onEdge = angles
    .slice(0, 3)
    .map(
      (a) =>
        `M${at(a, 15)}L${at(a + 24, 15)}L${at(a + 24, 15, THICKNESS)}L${at(a, 15, THICKNESS)}Z`,
    );
  const onTop = angles.map(
    (a) => `M${at(a, 15)}L${at(a + 24, 15)}L${at(a + 24, 11)}L${at(a, 11)}Z`,
  );
  return [
    wash(edge, clay),
    wash(onEdge.join(""), spot),
    el("path", { d: edge, fill: "#0003", stroke: "#0008", "stroke-width": 0.5 }),
    el("ellipse", { rx: 15, ry: 9, fill: clay, stroke: "#0005", "stroke-width": 0.4 }),
    wash(onTop.join(""), spot),
    el("ellipse", { rx: 8.5, ry: 5.1, fill: "#fff3", stroke: spot, "stroke-width": 0.7 }),
  ];
}

/**
 * The fewest chips that make `amount`, a stack to each denomination; a stack stops at eight chips.
 * The picture is cropped to the chips and at most 100 by 90 px unless CSS sizes it. It is empty,
 * and has no size, for 0 or less.
 * @param {number} amount
 */
export function chipStack(amount) {
  if (!Number.isFinite(amount)) throw new RangeError(`${amount} is not an amount of chips`);
  const svg = el("svg", { class: "art-chips", width: 0, height: 0, "aria-hidden": "true" });
  if (amount <= 0) return svg;
  let rest = Math.max(1, Math.floor(amount));
  const stacks = CHIPS.flatMap(([value, clay, spot]) => {
    const count = Math.min(TALLEST, Math.floor(rest / value));
    rest %= value;
    return count ? [{ value, clay, spot, count }] : [];
  });
  const { back, front } = ROWS[stacks.length - 1];
  const places = [...back.map((x) => [x, back.length < 3 ? 55 : 53]), ...front.map((x) => [x, 72])];
  let top = Infinity;
  stacks.forEach(({ value, clay, spot, count }, i) => {
    const [x, y] = places[i];
    svg.append(el("ellipse", { cx: x, cy: y + 5.5, rx: 16.5, ry: 10, fill: "#0004" }));
    for (let level = 0; level < count; level++) {
      const turn = [18, 34, 4][level % 3];
      const one = stamp(`chip-${value}-${turn}`, () => chip(clay, spot, turn));
      svg.append(group(`translate(${x} ${y - level * THICKNESS})`, one));
    }
    top = Math.min(top, Math.floor(y - (count - 1) * THICKNESS - 10));
  });
  const across = places.map(([x]) => x);
  const left = Math.min(...across) - 17;
  const width = Math.max(...across) + 17 - left;
  svg.setAttribute("viewBox", `${left} ${top} ${width} ${88 - top}`);
  svg.setAttribute("width", String(width));
  svg.setAttribute("height", String(88 - top));
  return svg;
}

/** 28 px square unless CSS sizes it. */
export function dealerButton() {
  return el(
    "svg",
    {
      class: "art-button",
      viewBox: "0 0 40 40",
      width: 28,
      height: 28,
      role: "img",
      "aria-label": "dealer",
    },
    wash(disc(20, 21.5, 18), "#a8a290"),
    wash(disc(20, 18.5, 18), PAPER),
    line(disc(20, 18.5, 14.8), "#c9a03a", 1.2),
    label("D", 21, 15, { x: 20.4, y: 26, fill: INK }),
  );
}
