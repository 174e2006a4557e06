// Widgets beside the table: listings, baccarat roads and race tracks.

import { h, styled } from "../lib/dom.js";
import { suited } from "./words.js";

/**
 * @import {LastTrick, Listing, Road, Track, Widget} from "../lib/protocol.js"
 * @import {Words} from "./words.js"
 */

const ROAD_COLUMNS = 13;

/** @type {(title: string, body: Node) => HTMLElement} */
const board = (title, body) =>
  h("section", { class: "board", "aria-label": title }, h("h2", "", title), body);

/** Those that have something on them. @param {Widget[]} widgets */
export const widgetsWorthShowing = (widgets) =>
  widgets.filter((widget) => {
    if (widget.type === "listing") return widget.rows.some((row) => row.some(Boolean));
    return (widget.type === "road" ? widget.beads : widget.runners).length > 0;
  });

/** @type {(widget: Widget, words: Words) => HTMLElement} */
export function drawWidget(widget, words) {
  const title = words.say(widget.title);
  if (widget.type === "listing") return board(title, listing(widget, words));
  return board(title, widget.type === "road" ? road(widget) : track(widget, words));
}

/** @type {(listing: Listing, words: Words) => HTMLElement} */
function listing({ head, rows, rules }, words) {
  /** @type {(tag: "th" | "td", texts: string[], kind?: string) => HTMLElement} */
  const row = (tag, texts, kind = "") =>
    h("tr", kind, ...texts.map((text) => h(tag, "", ...suited(words.say(text)))));
  const body = rows.map((texts, n) => row("td", texts, rules.includes(n) ? "ruled" : ""));
  return h("table", "listing", h("thead", "", row("th", head)), h("tbody", "", ...body));
}

/** The latest columns, as on a casino's display. @type {(road: Road) => HTMLElement} */
function road({ beads, hollow }) {
  const first = Math.max(0, ...beads.map((bead) => bead.column + 1 - ROAD_COLUMNS));
  const shown = beads.filter((bead) => bead.column >= first);
  const label = shown.map((bead) => bead.text || bead.tone).join(", ") || "empty";
  const nodes = shown.map(({ row, column, tone, text }) =>
    styled(h("span", { "data-tone": tone }, text), {
      "grid-area": `${row + 1} / ${column - first + 1}`,
    }),
  );
  const kind = hollow ? "road hollow" : "road";
  return h("div", { class: kind, role: "img", "aria-label": label }, ...nodes);
}

/** @type {(track: Track, words: Words) => HTMLElement} */
function track({ runners }, words) {
  const lanes = runners.map(({ name, progress, note, tone }) =>
    h(
      "li",
      { "data-tone": tone },
      h("b", "", words.say(name)),
      h("small", "", words.say(note)),
      styled(h("span", { class: "lane", "aria-hidden": "true" }, h("i", "", "♞")), {
        "--run": progress,
      }),
    ),
  );
  return h("ul", "track", ...lanes);
}

/** @type {(trick: LastTrick, words: Words) => HTMLElement} */
export function drawLastTrick({ cards, players, winner }, words) {
  const played = cards.map((face, n) => {
    const seat = players[n] ?? null;
    const name = h("small", "", seat === null ? "" : words.name(seat));
    return h("li", seat === winner ? "winner" : "", words.small([face]), name);
  });
  const title = winner === null ? "Last trick" : words.say(`Last trick, to @${winner}`);
  return board(title, h("ol", "last-trick", ...played));
}
