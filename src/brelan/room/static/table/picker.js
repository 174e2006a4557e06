// Choosing an amount: chips for the usual sums, a slider and a stepper for the rest.

import { button, clamp, h, set, styled } from "./dom.js";

/** @import {Amount} from "./wire.js" */

const CLAYS = [1000, 500, 100, 25, 5];
const MOST_CHIPS = 7;

export class Picker {
  /** Kept from turn to turn, since most people stake the same again. */
  wish = 0;
  #verb = "";
  #suggested = false;

  /** The nearest that an offer allows. @param {Amount} offer */
  amount({ low, high, step }) {
    return clamp(low + Math.round((this.wish - low) / step) * step, low, high);
  }

  /** @param {Amount} offer */
  move(offer) {
    return `${offer.verb} ${this.amount(offer)} ${offer.words ?? ""}`.trimEnd();
  }

  /** Start the next picker at a sum. @param {number} sum */
  suggest(sum) {
    this.wish = sum;
    this.#suggested = true;
  }

  /** One picker for all the offers. @param {Amount[]} offers @param {() => void} changed */
  draw(offers, changed) {
    const low = Math.min(...offers.map((offer) => offer.low));
    const high = Math.max(...offers.map((offer) => offer.high));
    const step = Math.min(...offers.map((offer) => offer.step));
    // A raise starts from the least each time: the last one is no guide.
    const fresh = offers[0].verb !== this.#verb || this.wish > high || /^raise/.test(this.#verb);
    this.#verb = offers[0].verb;
    const range = { min: `${low}`, max: `${high}`, step: `${step}`, "aria-label": "Amount" };
    const slider = h("input", { type: "range", ...range });
    const field = h("input", { type: "number", inputmode: "numeric", ...range });
    const rungs = [...new Set(offers.flatMap((offer) => offer.ladder))].sort((a, b) => a - b);
    const round = rungs.filter((n) => n === low || n === high || /^[125]0*$/.test(`${n / step}`));
    const sums = rungs.length > MOST_CHIPS ? round : rungs;
    const chips = [...sums.slice(0, -1).slice(0, MOST_CHIPS - 1), high].map((sum) => {
      const clay = CLAYS.find((value) => value <= sum) ?? 1;
      const node = button(`chip clay-${clay}`, () => choose(sum), `${sum}`);
      return { sum, node: styled(node, { "--digits": `${sum}`.length }) };
    });
    /** @type {(sum: number, typing?: boolean) => void} */
    const choose = (sum, typing = false) => {
      this.wish = clamp(low + Math.round((sum - low) / step) * step, low, high);
      slider.value = `${this.wish}`;
      if (!typing) field.value = `${this.wish}`;
      for (const chip of chips) set(chip.node, "aria-pressed", `${chip.sum === this.wish}`);
      changed();
    };
    slider.addEventListener("input", () => choose(Number(slider.value)));
    field.addEventListener("input", () => choose(Number(field.value), true));
    field.addEventListener("change", () => choose(Number(field.value)));
    const less = button("nudge", () => choose(this.wish - step), "−");
    const more = button("nudge", () => choose(this.wish + step), "+");
    set(less, "aria-label", "Less");
    set(more, "aria-label", "More");
    choose(fresh && !this.#suggested ? low : this.wish);
    this.#suggested = false;
    const rack = h("span", "rack", ...chips.map((chip) => chip.node));
    const whole = chips.length > (high - low) / step;
    return h("div", "picker", rack, !whole && h("span", "stepper", slider, less, field, more));
  }
}
