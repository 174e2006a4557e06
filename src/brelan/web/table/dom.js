// Making elements. Strings always become text, never markup.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string | Record<string, string>} attributes a class, or any attributes
 * @param {...Child} children
 */
export function h(tag, attributes = "", ...children) {
  const node = document.createElement(tag);
  const named = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(named)) set(node, name, value);
  return fill(node, ...children);
}

/** @type {<E extends Element>(node: E, ...children: Child[]) => E} */
export function fill(node, ...children) {
  node.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  return node;
}

/** An empty value removes the attribute.
 * @type {(node: Element, name: string, value: string) => void} */
export function set(node, name, value) {
  if (!value) node.removeAttribute(name);
  else if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}

/** @type {<E extends HTMLElement>(node: E, properties: Record<string, string | number>) => E} */
export function styled(node, properties) {
  for (const [name, value] of Object.entries(properties)) node.style.setProperty(name, `${value}`);
  return node;
}

/** @type {(kind: string, press: () => void, ...children: Child[]) => HTMLButtonElement} */
export function button(kind, press, ...children) {
  const node = h("button", { class: kind, type: "button" }, ...children);
  node.addEventListener("click", () => press());
  return node;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/** Fill a node only if what it shows has changed, which spares focus, scrolling and time.
 * @type {(node: Element, facts: unknown, draw: () => Child[]) => void} */
export function refill(node, facts, draw) {
  const text = JSON.stringify(facts);
  if (drawnFrom.get(node) === text) return;
  drawnFrom.set(node, text);
  fill(node, ...draw());
}

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
