// The whole log and the whole score sheet, whose earlier parts may have to be fetched.

import { button, fill, h } from "../lib/dom.js";
import { scoreSheet } from "./scores.js";

/**
 * @import {End} from "../lib/protocol.js"
 * @import {Log} from "./log.js"
 */

/** Run `work` with its progress in `status`; if it fails, offer a retry.
 * @type {(status: HTMLElement, work: () => Promise<void>) => Promise<void>} */
async function fetching(status, work) {
  fill(status, "Fetching the earlier part of the match…");
  try {
    await work();
  } catch (error) {
    const again = button("further", () => fetching(status, work), "Try again");
    fill(status, error instanceof Error && error.message, " ", again);
  }
}

/** @type {(log: Log, open?: (end: End) => void) => HTMLElement} */
export function wholeSheet(log, open) {
  const sheet = () => scoreSheet(log.ends, log.words, log.hasAllEnds, open);
  if (log.hasAllEnds) return sheet();
  const status = h("p", { role: "status" });
  const node = h("div", "", status, sheet());
  fetching(status, async () => {
    await log.fetchAllEnds();
    fill(node, sheet());
  });
  return node;
}

/** @param {Log} log */
export function logPages(log) {
  const reader = log.reader();
  const list = h("ol", { class: "log", "aria-label": "Log", tabindex: "0" });
  const status = h("p", { role: "status" });
  const read = () =>
    fetching(status, async () => {
      list.append(...(await reader.next()));
      fill(
        status,
        reader.more() && button("further", () => read().then(() => list.focus()), "Show earlier"),
      );
    });
  read();
  return h("div", "", status, list);
}
