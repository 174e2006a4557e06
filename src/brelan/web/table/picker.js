// Choosing an amount: chips for the usual sums, a slider and a stepper for the rest.

import { button, clamp, h, set, styled } from "./dom.js";
import { figure } from "./words.js";

/** @import {Amount} from "./wire.js" */

const CLAYS = [1000, 500, 100, 25, 5];
const MOST_CHIPS = 7;

export class Picker {
  /** The sum on show, just as it was typed. Most people stake the same again next turn. */
  #text = "0";
  /** The offers that it is on show for. @type {Amount[]} */
  #offers = [];
  #verb = "";
  #suggested = false;

  /** NaN unless it is a whole number. */
  get #wish() {
    return /^\d+$/.test(this.#text) ? Number(this.#text) : Number.NaN;
  }

  /** The sum on show for an offer. One that is not the picker's has its only sum on its button.
   * @param {Amount} offer */
  amount(offer) {
    return this.#offers.includes(offer) ? this.#wish : offer.low;
  }

  /** Why that sum will not do, if it will not. No other is ever put in its place.
   * @param {Amount} offer */
  objection(offer) {
    const { low, high, step, label } = offer;
    const sum = this.amount(offer);
    const [over, typed] = [(sum - low) % step, figure(sum)];
    if (Number.isNaN(sum)) return `Type a whole number from ${figure(low)} to ${figure(high)}.`;
    if (sum > high) return `${label}: the most is ${figure(high)}, not ${typed}.`;
    if (sum < low) return `${label}: the least is ${figure(low)}, not ${typed}.`;
    if (!over) return "";
    const near = `${figure(sum - over)} or ${figure(sum - over + step)}`;
    return `${label}: sums go in steps of ${figure(step)}, so choose ${near}, not ${typed}.`;
  }

  /** @param {Amount} offer */
  move(offer) {
    return `${offer.verb} ${this.amount(offer)} ${offer.words ?? ""}`.trimEnd();
  }

  /** Start the next picker at a sum. @param {number} sum */
  suggest(sum) {
    this.#text = `${sum}`;
    this.#suggested = true;
  }

  /** One picker for all the offers. @param {Amount[]} offers @param {() => void} changed */
  draw(offers, changed) {
    const sameTurn = offers[0] === this.#offers[0];
    this.#offers = offers;
    if (!offers.length) return null;
    const low = Math.min(...offers.map((offer) => offer.low));
    const high = Math.max(...offers.map((offer) => offer.high));
    const step = Math.min(...offers.map((offer) => offer.step));
    // A raise starts from the least each time: the last one is no guide.
    const again = offers[0].verb === this.#verb && this.#wish <= high && !/^raise/.test(this.#verb);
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
    /** @param {string} text */
    const show = (text) => {
      this.#text = text;
      slider.value = `${this.#wish || low}`;
      styled(field, { "--digits": text.length });
      set(field, "aria-invalid", offers.every((offer) => this.objection(offer)) ? "true" : "");
      for (const chip of chips) set(chip.node, "aria-pressed", `${chip.sum === this.#wish}`);
      changed();
    };
    /** @type {(sum: number, round?: (steps: number) => number) => void} */
    const choose = (sum, round = Math.round) => {
      field.value = `${clamp(low + (round((sum - low) / step) || 0) * step, low, high)}`;
      show(field.value);
    };
    slider.addEventListener("input", () => choose(Number(slider.value)));
    field.addEventListener("input", () => show(field.value));
    const less = button("nudge", () => choose(this.#wish - step, Math.ceil), "−");
    const more = button("nudge", () => choose(this.#wish + step, Math.floor), "+");
    set(less, "aria-label", "Less");
    set(more, "aria-label", "More");
    if (sameTurn && !this.#suggested) {
      field.value = this.#text;
      show(this.#text);
    } else choose(again || this.#suggested ? this.#wish : low);
    this.#suggested = false;
    const rack = h("span", "rack", ...chips.map((chip) => chip.node));
    const whole = chips.length > (high - low) / step;
    return h("div", "picker", rack, !whole && h("span", "stepper", slider, less, field, more));
  }
}
