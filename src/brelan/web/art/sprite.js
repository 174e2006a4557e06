// An SVG sprite: each drawing is defined once, and cards refer to it with <use>.

import { el } from "./draw.js";

const sprite = el("svg", { class: "art-sprite", width: 0, height: 0, "aria-hidden": "true" });
/** @type {Set<string>} */
const drawn = new Set();

/** Add a definition to the sprite on first use, and return its href.
 * @type {(name: string, draw: () => SVGElement) => string} */
export function define(name, draw) {
  if (!sprite.isConnected) document.body.append(sprite);
  if (!drawn.has(name)) {
    const node = draw();
    node.id = `art-${name}`;
    sprite.append(node);
    drawn.add(name);
  }
  return `#art-${name}`;
}

/** @type {(name: string, draw: () => Node[]) => SVGElement} */
export function stamp(name, draw) {
  return el("use", { href: define(name, () => el("symbol", { overflow: "visible" }, ...draw())) });
}
