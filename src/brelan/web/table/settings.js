// The player's own settings, kept in the browser.

import { h } from "./dom.js";

const KEY = "brelan.table";
/** How long things take, against the normal pace. @type {Record<string, number>} */
const SPEEDS = { slow: 1.6, normal: 1, fast: 0.5, instant: 0 };
const SWITCHES = {
  fourColour: "Four-colour pack",
  still: "Reduce motion",
  guard: "Tap twice to play a card",
  forced: "Press the button for me when it is my only move (private tables)",
  goOn: "Go on to the next deal by itself",
};

export class Settings {
  speed = "normal";
  fourColour = false;
  still = false;
  guard = false;
  forced = true;
  goOn = false;

  constructor() {
    try {
      const kept = JSON.parse(localStorage.getItem(KEY) ?? "{}");
      if (Object.hasOwn(SPEEDS, kept.speed)) this.speed = kept.speed;
      for (const name of switches()) if (typeof kept[name] === "boolean") this[name] = kept[name];
    } catch {
      // Storage that is barred or damaged leaves the defaults.
    }
    this.#apply();
  }

  get pace() {
    return SPEEDS[this.speed];
  }

  get motionless() {
    return this.still || matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  #apply() {
    document.documentElement.classList.toggle("four-colour", this.fourColour);
    document.documentElement.classList.toggle("still", this.still);
  }

  #save() {
    this.#apply();
    try {
      localStorage.setItem(KEY, JSON.stringify(this));
    } catch {
      // They then last until the page is closed.
    }
  }

  form() {
    const speeds = Object.keys(SPEEDS).map((speed) => {
      const input = h("input", { type: "radio", name: "speed" });
      input.checked = speed === this.speed;
      input.addEventListener("change", () => {
        this.speed = speed;
        this.#save();
      });
      return h("label", "", input, speed[0].toUpperCase() + speed.slice(1));
    });
    const boxes = switches().map((name) => {
      const input = h("input", { type: "checkbox" });
      input.checked = this[name];
      input.addEventListener("change", () => {
        this[name] = input.checked;
        this.#save();
      });
      return h("label", "", input, SWITCHES[name]);
    });
    const keys =
      "Arrow keys move among the cards, Enter or Space picks one, and Escape puts it back. " +
      "The letter on a button presses it, and ? asks the coach for a hint.";
    const speed = h("fieldset", "", h("legend", "", "Speed"), ...speeds);
    return h("div", "preferences", speed, ...boxes, h("p", "", keys));
  }
}

const switches = () => /** @type {(keyof typeof SWITCHES)[]} */ (Object.keys(SWITCHES));
