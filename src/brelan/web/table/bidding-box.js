// The bidding box. A tall one takes two taps, first the level and then the bid, so that every
// button is large enough for a finger.

import { button, fill, h, set, styled } from "../lib/dom.js";

/**
 * @import {ChoiceOffer} from "../lib/protocol.js"
 * @typedef {ChoiceOffer & {cell: [number, number]}} Bid
 */

/** What a row's labels share, such as "3" of 3♣ and 3NT; or else its first. @param {Bid[]} bids */
function nameOf(bids) {
  const level = /^\d+/.exec(bids[0].label)?.[0];
  if (!level || !bids.every((bid) => bid.label.startsWith(level))) return bids[0].label;
  const word = / \p{L}+$/u.exec(bids[0].label)?.[0] ?? "";
  return level + (bids.every((bid) => bid.label.endsWith(word)) ? word : "");
}

export class BiddingBox {
  /** The row on show, for as long as the same bids are offered. */
  #chosen = { among: "", row: 0 };

  /**
   * @param {ChoiceOffer[]} choices
   * @param {(bid: ChoiceOffer) => HTMLElement} buttonFor
   * @param {{tallest: number, advised?: string}} terms `tallest` is the most rows shown at once
   */
  draw(choices, buttonFor, { tallest, advised }) {
    const bids = choices.flatMap(({ cell, ...choice }) => (cell ? { ...choice, cell } : []));
    if (!bids.length) return null;
    const rows = [...new Set(bids.map((bid) => bid.cell[0]))].sort((a, b) => a - b);
    const box = h("div", { class: "bidding-box", role: "group", "aria-label": "Bids" });
    /** @param {Bid} bid */
    const drawn = (bid) => {
      const node = buttonFor(bid);
      node.classList.toggle("wordy", bid.label.length > 4);
      return node;
    };
    if (rows.length <= tallest) {
      const place = (/** @type {Bid} */ { cell }) =>
        `${rows.indexOf(cell[0]) + 1} / ${cell[1] + 1}`;
      return fill(box, ...bids.map((bid) => styled(drawn(bid), { "grid-area": place(bid) })));
    }
    const among = [advised, ...bids.map((bid) => bid.move)].join();
    if (among !== this.#chosen.among) {
      const first = bids.find((bid) => bid.move === advised)?.cell[0] ?? rows[0];
      this.#chosen = { among, row: first };
    }
    const inRow = (/** @type {number} */ row) => bids.filter((bid) => bid.cell[0] === row);
    const columns = Math.max(...bids.map((bid) => bid.cell[1])) + 1;
    const shown = h("div", "bid-row");
    const levels = rows.map((row) => {
      const name = nameOf(inRow(row));
      return button(name.length > 3 ? "level wordy" : "level", () => show(row), name);
    });
    /** @param {number} row */
    const show = (row) => {
      this.#chosen.row = row;
      for (const [n, level] of levels.entries()) set(level, "aria-pressed", `${rows[n] === row}`);
      // An outbid call leaves a gap, so that each strain keeps its place.
      const cells = Array.from({ length: columns }, (_, column) => {
        const bid = inRow(row).find(({ cell }) => cell[1] === column);
        return bid ? drawn(bid) : inRow(row).length > 1 && h("span");
      });
      fill(shown, ...cells);
    };
    show(this.#chosen.row);
    return fill(
      box,
      h("div", { class: "bid-row", role: "group", "aria-label": "Level" }, ...levels),
      shown,
    );
  }
}
