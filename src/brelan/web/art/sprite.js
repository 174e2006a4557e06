// One hidden SVG holds each drawing once; cards on the table only point at it.

import { el } from "./draw.js";

const sprite = el("svg", { class: "art-sprite", width: 0, height: 0, "aria-hidden": "true" });
/** @type {Set<string>} */
const drawn = new Set();

function attach() {
  document.body.append(sprite);
  const href = new URL("art.css", import.meta.url).href;
  if ([...document.querySelectorAll("link")].some((link) => link.href === href)) return;
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
}

/**
 * Put a definition in the sprite on first need, and return its address.
 * @param {string} name
 * @param {() => SVGElement} draw
 */
export function define(name, draw) {
  if (!sprite.isConnected) attach();
  if (!drawn.has(name)) {
    const node = draw();
    node.id = `art-${name}`;
    sprite.append(node);
    drawn.add(name);
  }
  return `#art-${name}`;
}

/**
 * @param {string} name
 * @param {() => Node[]} draw
 */
export function stamp(name, draw) {
  return el("use", { href: define(name, () => el("symbol", { overflow: "visible" }, ...draw())) });
}
