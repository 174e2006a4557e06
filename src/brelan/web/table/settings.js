// The player's own settings, kept in the browser.

import { h } from "../lib/dom.js";
import { store, stored } from "../lib/storage.js";

/** Multipliers for durations. @type {Record<string, number>} */
const SPEEDS = { slow: 1.6, normal: 1, fast: 0.5, instant: 0 };
const SWITCHES = {
  sound: "Sounds",
  fourColour: "Four-colour pack",
  still: "Reduce motion",
  guard: "Tap twice to play a card, bid or bet",
  forced: "Press the button for me when it is my only move (private tables)",
  goOn: "Go on to the next deal by itself",
};

/** Sends a `change` event when the player changes one. */
export class Settings extends EventTarget {
  speed = "normal";
  fourColour = false;
  still = false;
  guard = false;
  forced = true;
  goOn = false;
  sound = true;
  /** A multiplier for durations while the player skips ahead, or a patience finishes. */
  #haste = 1;

  constructor() {
    super();
    try {
      const kept = JSON.parse(stored("table") || "{}");
      if (Object.hasOwn(SPEEDS, kept.speed)) this.speed = kept.speed;
      for (const name of switches()) if (typeof kept[name] === "boolean") this[name] = kept[name];
    } catch {
      // Damaged settings leave the defaults.
    }
    this.#apply();
  }

  get pace() {
    return SPEEDS[this.speed] * this.#haste;
  }

  /** It is not stored. @param {number} haste */
  hurry(haste) {
    this.#haste = haste;
  }

  get motionless() {
    return this.still || matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  #apply() {
    document.documentElement.classList.toggle("four-colour", this.fourColour);
    document.documentElement.classList.toggle("still", this.still);
  }

  /** @param {Partial<Settings>} changes */
  #save(changes) {
    Object.assign(this, changes);
    this.#apply();
    store("table", JSON.stringify(this));
    this.dispatchEvent(new Event("change"));
  }

  form() {
    const speeds = Object.keys(SPEEDS).map((speed) => {
      const change = () => this.#save({ speed });
      const input = h("input", {
        type: "radio",
        name: "speed",
        checked: speed === this.speed,
        change,
      });
      return h("label", "", input, speed[0].toUpperCase() + speed.slice(1));
    });
    const boxes = switches().map((name) => {
      const change = () => this.#save({ [name]: input.checked });
      const input = h("input", { type: "checkbox", checked: this[name], change });
      return h("label", "", input, SWITCHES[name]);
    });
    const keys =
      "Arrow keys move among the cards, Enter or Space picks one, and Escape puts it back. " +
      "Shift with an arrow moves a card along your hand. " +
      "The letter on a button presses it, and ? asks the coach for a hint.";
    const speed = h("fieldset", "", h("legend", "", "Speed"), ...speeds);
    return h("div", "preferences", speed, ...boxes, h("p", "", keys));
  }
}

const switches = () => /** @type {(keyof typeof SWITCHES)[]} */ (Object.keys(SWITCHES));
