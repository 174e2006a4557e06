// Colours and SVG helpers for every drawing.

export const INK = "#1d1b26";
export const PAPER = "#fffefa";
export const GOLD = "#f0bd3f";
export const RED = "#c8202f";
export const BLUE = "#2456a8";
export const GREEN = "#2c8551";
export const SKIN = "#fbdfc3";
export const STEEL = "#d5dde6";
export const WOOD = "#8a5528";

/** @typedef {Record<string, string | number>} Attributes */

/**
 * Strings among the children become text nodes, never markup.
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export function el(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @type {(transform: string, ...children: Node[]) => SVGElement} */
export const group = (transform, ...children) => el("g", { transform }, ...children);

/** A filled path with no outline. @type {(d: string, fill: string) => SVGElement} */
export const wash = (d, fill) => el("path", { d, fill });

/** A filled path outlined in ink. @type {(d: string, fill: string) => SVGElement} */
export const shape = (d, fill) =>
  el("path", { d, fill, stroke: INK, "stroke-width": 0.6, "stroke-linejoin": "round" });

/** @type {(d: string, stroke?: string, width?: number, more?: Attributes) => SVGElement} */
export const line = (d, stroke = INK, width = 0.55, more = {}) =>
  el("path", {
    d,
    fill: "none",
    stroke,
    "stroke-width": width,
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
    ...more,
  });

/** Dots along a path. @type {(d: string, colour: string, size: number, step: number) => Node} */
export const beads = (d, colour, size, step) =>
  line(d, colour, size, { "stroke-dasharray": `0 ${step}` });

/** A thick line outlined in ink. @type {(d: string, colour: string, width: number) => Node} */
export const band = (d, colour, width) =>
  el("g", {}, line(d, INK, width + 1.1), line(d, colour, width));

/** A circle as path data. @type {(x: number, y: number, r: number) => string} */
export const disc = (x, y, r) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;

/** Path data for a star about the origin.
 * @type {(points: number, outer: number, inner: number) => string} */
export function star(points, outer, inner) {
  const corners = Array.from({ length: 2 * points }, (_, i) => {
    const angle = (Math.PI * i) / points;
    const r = i % 2 ? inner : outer;
    return `${(r * Math.sin(angle)).toFixed(2)} ${(-r * Math.cos(angle)).toFixed(2)}`;
  });
  return `M${corners.join("L")}Z`;
}

/** @type {(transform: string, parts: Node[]) => SVGElement} */
const twice = (transform, parts) =>
  el("g", {}, ...parts, group(transform, ...parts.map((part) => part.cloneNode(true))));

/** The parts and their reflection in x = 0. @type {(...parts: Node[]) => SVGElement} */
export const mirrored = (...parts) => twice("scale(-1 1)", parts);

/** The parts at both ends of a 100 by 140 card. @type {(...parts: Node[]) => SVGElement} */
export const bothEnds = (...parts) => twice("rotate(180 50 70)", parts);

/** Bold, centred text, narrowed when it would overrun `room`.
 * @type {(words: string, size: number, room: number, more: Attributes) => SVGElement} */
export function label(words, size, room, more) {
  // Text can't be measured before it is on the page, so estimate it and hold it to that width.
  const ems = [...words].reduce((sum, letter) => sum + letterWidth(letter), 0);
  return el(
    "text",
    {
      "font-family": "Arial, Helvetica, 'Liberation Sans', sans-serif",
      "font-weight": 700,
      "font-size": size,
      "text-anchor": "middle",
      textLength: Math.min(room, ems * size).toFixed(1),
      lengthAdjust: "spacingAndGlyphs",
      ...more,
    },
    words,
  );
}

/** @param {string} letter */
function letterWidth(letter) {
  if (/[I '.,!-]/.test(letter)) return 0.3;
  if (/\d/.test(letter)) return 0.56;
  return /[MW]/.test(letter) || letter >= "\u2e80" ? 0.92 : 0.7;
}
