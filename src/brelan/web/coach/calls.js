// What the calls of an auction mean: on the auction's board, and on a sheet of their own.

import { h, set } from "../lib/dom.js";
import { suited } from "../table/words.js";

/**
 * @import {Explained, Notes, Scene} from "../lib/protocol.js"
 * @import {Table} from "../table/table.js"
 * @import {Words} from "../table/words.js"
 */

const UNDER_THE_AUCTION = 4;

/** @type {(lines: [string, string][]) => HTMLElement} */
const meanings = (lines) =>
  h(
    "dl",
    "meanings",
    ...lines.map(([call, meaning]) =>
      h("div", "", h("dt", "", ...suited(call)), " ", h("dd", "", ...suited(meaning))),
    ),
  );

/** @type {(calls: Explained[], words: Words) => [string, string][]} */
const made = (calls, words) =>
  calls.map(({ seat, call, meaning }) => [`${words.name(seat)}: ${call}`, words.say(meaning)]);

/** Give each call in the auction a tooltip, and list the latest meanings beneath.
 * @type {(table: Table, calls: Explained[]) => void} */
export function explainAuction({ root, words }, calls) {
  const board = root.querySelector('.board[aria-label="Auction"]');
  if (!board) return;
  board.querySelector(".meanings")?.remove();
  const left = [...calls];
  const heads = [...board.querySelectorAll("th")].map((head) => head.textContent);
  for (const cell of board.querySelectorAll("td")) {
    const [next] = left;
    if (next?.call === cell.textContent && words.name(next.seat) === heads[cell.cellIndex]) {
      set(cell, "title", words.say(next.meaning));
      left.shift();
    }
  }
  const telling = calls.filter(({ call }) => call !== "Pass").slice(-UNDER_THE_AUCTION);
  if (telling.length) board.append(meanings(made(telling, words)));
}

/** @type {(scene: Scene, notes: Notes, words: Words) => HTMLElement} */
export function meaningsSheet({ offers }, notes, words) {
  /** @type {[string, string][]} */
  const offered = offers.flatMap((offer) => {
    const meaning = offer.type === "choice" && notes.meanings[offer.move];
    return meaning ? [[offer.label, words.say(meaning)]] : [];
  });
  /** @type {(title: string, lines: [string, string][]) => HTMLElement | false} */
  const part = (title, lines) =>
    lines.length > 0 && h("section", "", h("h3", "", title), meanings(lines));
  return h(
    "div",
    { class: "calls", tabindex: "0" },
    h("p", "", "These are the meanings that the bots give to calls, their own and yours."),
    part("Calls made", made(notes.calls, words)),
    part("Your calls", offered),
  );
}
