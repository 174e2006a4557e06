// A patience: piles on a grid, each spreading as far as its neighbours allow.

import { box, isSquared, TALL } from "./plan.js";

/**
 * @import {Zone} from "../position.js"
 * @import {Plan} from "./plan.js"
 * @typedef {{zones: Zone[], style: Zone["style"], row: number, column: number}} Cell
 */

const PITCH = 1.1; // Of columns, in card widths.
const SPREAD = 3; // Columns kept for a spread that has no neighbour.
const DROP = 1.25; // Further rows kept under cascades.

/** @type {(cell: Cell) => number} */
const sideways = ({ style, zones }) =>
  style === "spread-left" ? -1 : style === "cascade" || isSquared(zones[0]) ? 0 : 1;

/** On a phone, a wide row is folded into several, so that the cards can still be read.
 * @type {(cells: Cell[], most: number) => Cell[]} */
function folded(cells, most) {
  let line = 0;
  return [...new Set(cells.map((cell) => cell.row))]
    .sort((a, b) => a - b)
    .flatMap((row) => {
      const some = cells.filter((cell) => cell.row === row).sort((a, b) => a.column - b.column);
      const lines = Math.ceil(some.length / most);
      const each = Math.ceil(some.length / lines);
      line += lines;
      return some.map((cell, n) => ({
        ...cell,
        row: line - lines + Math.floor(n / each),
        column: (n % each) + (most - each) / 2,
      }));
    });
}

/** @param {Plan} plan */
export function patience(plan) {
  const { width, height, narrow, position } = plan;
  plan.felt = narrow
    ? box(-20, -20, width + 40, height + 40)
    : box(16, 14, width - 32, height - 28);
  plan.middle = { x: width / 2, y: height - plan.card };
  const groups = position.groups((z) => z.role !== "away");
  const placed = groups.filter((zones) => zones.some((zone) => zone.cell));
  const last = Math.max(-1, ...placed.flat().map((zone) => zone.cell?.[0] ?? 0));
  // The pack has no cell while it is being dealt out, and should not move the grid.
  const loose = groups.filter((z) => !placed.includes(z) && (z[0].fixed || z[0].role !== "stock"));
  let cells = [...placed, ...loose].map((zones) => {
    const [row, column] = zones.find((z) => z.cell)?.cell ?? [last + 1, loose.indexOf(zones) * 2];
    return { zones, style: (zones.at(-1) ?? zones[0]).style, row, column };
  });
  if (!cells.length) return;
  const regular = cells.every((cell) => !sideways(cell) && Number.isInteger(cell.row));
  if (narrow && regular && Math.max(...cells.map((cell) => cell.column)) >= 11) {
    cells = folded(cells, 7);
  }

  /** @type {(cell: Cell, way: number) => Cell | undefined} */
  const neighbour = (cell, way) =>
    cells
      .filter((c) => Math.abs(c.row - cell.row) < 1 && (c.column - cell.column) * way > 0)
      .sort((a, b) => (a.column - b.column) * way)[0];
  const reach = cells.flatMap((cell) => {
    const way = sideways(cell);
    const far =
      cell.style === "row" ? Math.min(narrow ? 6 : 12, cell.zones[0].cards.length) : SPREAD;
    return [cell.column, cell.column + (neighbour(cell, way) ? 0 : way * far)];
  });
  const [first, final] = [Math.min(...reach), Math.max(...reach)];
  const dropping = [...new Set(cells.filter((c) => c.style === "cascade").map((c) => c.row))];
  const labelled = cells.some((cell) => cell.zones.some((zone) => zone.label || zone.note));
  const room = narrow ? box(3, 10, width - 6, height - 18) : box(42, 40, width - 84, height - 76);
  const rows = Math.max(...cells.map((cell) => cell.row)) + 1;
  const rowPitch = TALL + (labelled ? 0.36 : 0.16);
  const w = Math.min(
    room.w / ((final - first + 1) * PITCH),
    room.h / ((rows + dropping.length * DROP) * rowPitch),
    plan.card * 1.3,
  );
  const dx = Math.min(room.w / (final - first + 1), w * 1.3);
  const spare = room.h - rows * rowPitch * w;
  const xOf = (/** @type {number} */ column) => width / 2 + (column - (first + final) / 2) * dx;
  const sunk = dropping.length || cells.some((c) => c.style === "row") ? 0 : spare * 0.3;
  const yOf = (/** @type {number} */ row) =>
    room.y +
    sunk +
    row * rowPitch * w +
    (dropping.filter((above) => above + 1 <= row).length * spare) / (dropping.length || 1);

  for (const cell of cells) {
    const { zones, row, column, style } = cell;
    const cards = zones.flatMap((zone) => zone.cards);
    const gaps = Math.max(1, cards.length - 1);
    const tall = w * TALL;
    const at = { x: xOf(column), y: yOf(row) + tall / 2 };
    const home = box(at.x - w / 2, yOf(row), w, tall);
    const under = cells.filter((c) => c.row >= row + 1 && Math.abs(c.column - column) < 1);
    const floor = Math.min(room.y + room.h, ...under.map((c) => yOf(c.row) - 8));
    const way = sideways(cell);
    let place = home;
    if (style === "cascade") {
      const dy = Math.min(w * (narrow ? 0.62 : 0.46), (floor - home.y - tall) / gaps);
      plan.line(cards, at, w, 0, dy);
      place = { ...home, h: tall + dy * Math.max(0, cards.length - 1) };
    } else if (way) {
      const next = neighbour(cell, way);
      // Two spreads that grow towards each other share the gap.
      const gap = next
        ? Math.abs(next.column - column) - 1
        : way > 0
          ? final - column
          : column - first;
      const run = gap * dx * (next && sideways(next) === -way ? 0.5 : 1);
      const abreast = Math.floor(run / dx + 1.01);
      const lines = Math.ceil(cards.length / abreast);
      if (style === "row" && lines * rowPitch * w <= floor - home.y + w * 0.2) {
        for (let n = 0; n < lines; n++) {
          const from = { x: at.x, y: at.y + n * rowPitch * w };
          plan.line(cards.slice(n * abreast, (n + 1) * abreast), from, w, dx, 0);
        }
        place = { ...home, w: w + run, h: Math.max(tall, lines * rowPitch * w) };
      } else {
        const step = Math.min(w * 0.42, run / gaps);
        const long = step * Math.max(0, cards.length - 1);
        plan.line(cards, at, w, way * step, 0);
        place = { ...home, x: home.x - (way < 0 ? long : 0), w: w + long };
      }
    } else for (const zone of zones) plan.pile(zone, at, w);
    for (const zone of zones) plan.zones.set(zone.id, place);
    const { id, outline, label, note, tone, role } = zones[0];
    plan.prints.set(id, { ...home, kind: "outline", text: outline });
    if (role === "stock" && cards.length && !note) {
      const count = box(home.x + w - 24, home.y - 7, 30, 18);
      plan.prints.set(`${id} count`, { ...count, kind: "count", text: `${cards.length}` });
    }
    const words = [label, note].filter(Boolean);
    if (words.length) {
      const line = box(at.x - dx / 2, place.y + place.h + 1, dx, 16);
      plan.prints.set(`${id} label`, {
        ...line,
        kind: "label brief",
        text: words.join(" · "),
        tone,
      });
    }
  }
}
