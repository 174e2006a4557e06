// The back of the pack: the same either way up, so that it gives nothing away.

import { beads, disc, el, GOLD, group, line, PAPER, star, wash } from "./draw.js";
import { define } from "./sprite.js";

/** @returns {Node[]} */
export function back() {
  const trellis = define("trellis", () =>
    el(
      "pattern",
      { width: 10, height: 10, patternUnits: "userSpaceOnUse" },
      line("M5 0A5 5 0 0 0 10 5A5 5 0 0 0 5 10A5 5 0 0 0 0 5A5 5 0 0 0 5 0", "#f6dcc4", 0.5),
      line(disc(5, 5, 5), "#f6dcc4", 0.5),
      wash(disc(5, 5, 0.9), GOLD),
    ),
  );
  const petals = Array.from({ length: 12 }, (_, i) =>
    group(`rotate(${30 * i})`, wash("M0-5Q4-11 0-17Q-4-11 0-5", i % 2 ? GOLD : PAPER)),
  );
  return [
    el("rect", { x: 5.5, y: 5.5, width: 89, height: 129, rx: 4, fill: "currentColor" }),
    wash("M10 10H90V130H10Z", `url(${trellis})`),
    line("M10 10H90V130H10Z", GOLD, 1),
    group(
      "translate(50 70)",
      wash("M0-38Q10-24 27-18V18Q10 24 0 38Q-10 24-27 18V-18Q-10-24 0-38", "currentColor"),
      line("M0-38Q10-24 27-18V18Q10 24 0 38Q-10 24-27 18V-18Q-10-24 0-38", GOLD, 1.2),
      beads(disc(0, 0, 20.5), PAPER, 1.5, (Math.PI * 41) / 36),
      ...petals,
      wash(star(6, 4, 2) + disc(0, 27, 1.8) + disc(0, -27, 1.8), GOLD),
    ),
  ];
}
