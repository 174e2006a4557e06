// DOM helpers. Strings always become text, never markup.

/**
 * @typedef {Node | string | null | undefined | false} Child
 * @typedef {string | Record<string, string | number | boolean | ((event: any) => void)>} Attributes
 *   a class; or attributes, where a function is an event listener and false or "" is left out
 */

/** @type {(children: Child[]) => (Node | string)[]} */
const present = (children) => children.flatMap((child) => (child ? [child] : []));

/** @type {(attributes: Attributes) => Exclude<Attributes, string>} */
const named = (attributes) => (typeof attributes === "string" ? { class: attributes } : attributes);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function h(tag, attributes = "", ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(named(attributes))) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value === true) node.setAttribute(name, "");
    else if (value !== false) set(node, name, String(value));
  }
  node.append(...present(children));
  return node;
}

/** Replace an element's children. Focus stays with the control that has the same `data-key`.
 * @type {<E extends Element>(node: E, ...children: Child[]) => E} */
export function fill(node, ...children) {
  const focused = document.activeElement;
  const key = node.contains(focused) && focused?.getAttribute("data-key");
  node.replaceChildren(...present(children));
  const again = key && node.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (again instanceof HTMLElement) again.focus();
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

/** @type {(attrs: Attributes, press: () => void, ...children: Child[]) => HTMLButtonElement} */
export const button = (attrs, press, ...children) =>
  h("button", { type: "button", ...named(attrs), click: () => press() }, ...children);

/** A form that is handled on the page, and never navigates.
 * @type {(attrs: Attributes, onSubmit: () => void, ...children: Child[]) => HTMLFormElement} */
export function form(attrs, onSubmit, ...children) {
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    onSubmit();
  };
  return h("form", { ...named(attrs), submit }, ...children);
}

/** Everything goes but the cards' sprite. @param {HTMLElement} page */
export function replacePage(page) {
  for (const node of document.querySelectorAll("body > :not(svg)")) node.remove();
  document.body.append(page);
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/** A memoised `fill`: it redraws only when `facts` change, which keeps focus and scrolling.
 * @type {(node: Element, facts: unknown, draw: () => Child[]) => void} */
export function refill(node, facts, draw) {
  const text = JSON.stringify(facts);
  if (drawnFrom.get(node) === text) return;
  drawnFrom.set(node, text);
  fill(node, ...draw());
}

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
