// Playing without a pointer.

import { placesOf } from "./handling.js";

/** @import {Handling} from "./handling.js" */

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export class Keyboard {
  /** Focus follows the turn only for someone who is playing by keys. */
  #inUse = false;

  /** @param {HTMLElement} root @param {Handling} handling @param {AbortSignal} signal */
  constructor(root, handling, signal) {
    this.root = root;
    this.handling = handling;
    document.addEventListener("keydown", (event) => this.#press(event), { signal });
    const putAside = () => {
      this.#inUse = false;
    };
    document.addEventListener("pointerdown", putAside, { signal });
  }

  #buttons() {
    const found = [".dock", ".rail"].flatMap((part) => [
      ...this.root.querySelectorAll(`${part} button:enabled`),
    ]);
    return /** @type {HTMLElement[]} */ (found).filter((node) => node.offsetParent);
  }

  /** Put the focus on the likeliest move, unless it is in use elsewhere. */
  offerFocus() {
    const active = document.activeElement;
    const busy = active?.matches(".legal, .target, input, textarea, .dock button, dialog *");
    if (!this.#inUse || busy) return;
    const stops = this.handling.stops();
    const main = this.#buttons().filter((node) => node.matches(".action, .bid"));
    (stops.find((node) => node.matches(".legal, .spot")) ?? main[0])?.focus();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { handling } = this;
    const { key, target } = event;
    if (!(target instanceof HTMLElement) || document.querySelector("dialog[open]")) return;
    if (target !== document.body && !this.root.contains(target)) return;
    if (event.altKey || event.metaKey || event.ctrlKey) return;
    if (target.matches("textarea, select, input") && (key.length > 1 || !target.closest(".picker")))
      return;
    this.#inUse = true;
    const card = handling.cloth.cards.at(target);
    if (key in ARROWS) this.#step(target, ARROWS[key], key === "ArrowUp" || key === "ArrowDown");
    else if (key === "Escape") handling.select([]);
    else if (key === "Enter" || key === " ") {
      if (event.repeat) return event.preventDefault();
      if (card) handling.touchCard(card);
      else if (target.dataset.places) handling.touchPlace(placesOf(target));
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
    if (document.activeElement === document.body) this.offerFocus();
  }

  /** Sideways is the next card or button; up and down leap to the next zone.
   * @type {(from: HTMLElement, way: number, leap: boolean) => void} */
  #step(from, way, leap) {
    const stops = [...this.handling.stops(), ...this.#buttons()];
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
