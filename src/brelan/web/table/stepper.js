// The controls of a playback: a step or a leap either way, and a slider.

import { button, fill, h } from "../lib/dom.js";
import { errorText } from "../lib/ui.js";

/**
 * @import {Excerpt, Scene} from "../lib/protocol.js"
 * @import {Table} from "./table.js"
 * @typedef {object} Steps
 * @property {number} last
 * @property {number[]} marks the steps at which a leap stops
 * @property {[string, string]} leaps the names of the leaps back and forwards
 * @property {(step: number, animated: boolean) => Promise<Scene & Partial<Excerpt>>} scene
 *   with the events since the step before if `animated`, and else with those for the log
 */

/** Put the controls in a table's footer, and show the step `first`.
 * @type {(table: Table, steps: Steps, first: number) => Promise<void>} */
export function addStepper(table, { last, marks, leaps, scene }, first) {
  const slider = h("input", { type: "range", min: "0", max: `${last}`, "aria-label": "Step" });
  const counter = h("span", "counter");
  counter.style.minWidth = `${2 * `${last}`.length + 2}ch`; // Or the buttons would shift.
  /** The step asked for runs ahead of the one shown while its scene is fetched. */
  let [at, shown, fetching] = [first, Number.NaN, false];

  /** @param {number} to */
  function point(to) {
    at = to;
    slider.value = `${at}`;
    fill(counter, `${at} / ${last}`);
    buttons.forEach((node, n) => {
      node.disabled = at === (n < 2 ? 0 : last);
    });
  }

  /** One scene is fetched at a time, so a drag of the slider skips those it passes.
   * @type {(to: number, animate?: boolean) => Promise<void>} */
  async function go(to, animate = false) {
    point(to);
    if (fetching) return;
    fetching = true;
    try {
      while (shown !== at) {
        const [step, animated] = [at, animate && at === shown + 1];
        const drawn = await scene(step, animated);
        if (!table.root.isConnected) return;
        if (animated) table.advance(drawn);
        else table.reset(drawn);
        shown = step;
      }
      table.setStatus(null);
    } catch (error) {
      table.setStatus(errorText(error));
      if (shown >= 0) point(shown);
    } finally {
      fetching = false;
    }
  }

  /** @type {[string, string, string, () => void][]} */
  const controls = [
    ["«", leaps[0], "p", () => go(marks.findLast((n) => n < at) ?? 0)],
    ["‹", "Previous move", "b", () => go(at - 1)],
    ["›", "Next move", "f", () => go(at + 1, true)],
    ["»", leaps[1], "n", () => go(marks.find((n) => n > at) ?? last)],
  ];
  const buttons = controls.map(([sign, label, key, press]) => {
    const names = { "aria-label": label, title: label, "aria-keyshortcuts": key };
    return button({ class: "action step", ...names }, press, sign);
  });
  slider.addEventListener("input", () => go(Number(slider.value)));
  fill(table.footer, ...buttons, slider, counter);
  table.footer.classList.add("playback");
  return go(first);
}
