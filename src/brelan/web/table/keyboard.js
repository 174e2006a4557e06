// Keyboard navigation and shortcuts.

import { placesOf } from "./input.js";

/** @import {Input} from "./input.js" */

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export class Keyboard {
  /** Focus follows the turn only for someone who is playing by keys. */
  #inUse = false;

  /** @param {HTMLElement} root @param {Input} input @param {AbortSignal} signal */
  constructor(root, input, signal) {
    this.root = root;
    this.input = input;
    document.addEventListener("keydown", (event) => this.#press(event), { signal });
    // A button that a key has pressed may have gone, and the focus with it.
    const refocus = () => setTimeout(() => this.#refocus());
    root.addEventListener("click", (event) => event.detail || refocus(), { signal });
    const putAside = () => {
      this.#inUse = false;
    };
    document.addEventListener("pointerdown", putAside, { signal });
  }

  #buttons() {
    const found = [".action-bar", ".rail"].flatMap((part) => [
      ...this.root.querySelectorAll(`${part} button:enabled`),
    ]);
    return /** @type {HTMLElement[]} */ (found).filter((node) => node.offsetParent);
  }

  /** Put the focus on the likeliest move, unless it is in use elsewhere. */
  offerFocus() {
    const active = document.activeElement;
    const busy = active?.matches(".legal, .target, input, textarea, .action-bar button, dialog *");
    if (!this.#inUse || busy) return;
    const stops = this.input.stops();
    const main = this.#buttons().filter((node) => node.matches(".action, .bid"));
    (stops.find((node) => node.matches(".legal, .spot")) ?? main[0])?.focus();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { input } = this;
    const { key, target } = event;
    if (!(target instanceof HTMLElement) || document.querySelector("dialog[open]")) return;
    if (target !== document.body && !this.root.contains(target)) return;
    if (event.altKey || event.metaKey || event.ctrlKey) return;
    if (target.matches("textarea, select, input") && (key.length > 1 || !target.closest(".picker")))
      return;
    this.#inUse = true;
    const card = input.cloth.cards.at(target);
    if (key in ARROWS && event.shiftKey && card && input.arranges(card))
      input.shift(card, (place) => place + ARROWS[key]);
    else if (key in ARROWS)
      this.#step(target, ARROWS[key], key === "ArrowUp" || key === "ArrowDown");
    else if (key === "Escape") input.putBack();
    else if (key === "Enter" || key === " ") {
      if (event.repeat) return event.preventDefault();
      if (card) input.tapCard(card);
      else if (target.dataset.places) input.tapPlace(placesOf(target));
      else if (target.matches(".tile")) target.click();
      else if (target === document.body)
        this.#buttons()
          .find((b) => b.matches(".main"))
          ?.click();
      else return;
    } else {
      const shortcut = this.#buttons().find(
        (node) => node.getAttribute("aria-keyshortcuts") === key.toLowerCase(),
      );
      if (!shortcut || event.repeat) return;
      shortcut.click();
    }
    event.preventDefault();
    this.#refocus();
  }

  #refocus() {
    if (document.activeElement === document.body) this.offerFocus();
  }

  /** Sideways is the next card or button; up and down leap to the next zone.
   * @type {(from: HTMLElement, way: number, leap: boolean) => void} */
  #step(from, way, leap) {
    const stops = [...this.input.stops(), ...this.#buttons()];
    const at = stops.indexOf(from);
    if (at < 0)
      return (
        stops.find((node) => node.matches(".legal, .spot, .action, .bid")) ?? stops[0]
      )?.focus();
    const home = (/** @type {HTMLElement} */ node) =>
      node.dataset.zone ?? node.dataset.places ?? node.parentElement;
    const onward = stops.map((_, n) => stops.at((at + way * (n + 1)) % stops.length) ?? from);
    (onward.find((node) => !leap || home(node) !== home(from)) ?? onward[0]).focus();
  }
}
