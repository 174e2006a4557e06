// Stepping through a record, forwards and back, from its events alone.

import { button, fill, h } from "../lib/dom.js";
import { Position } from "./position.js";
import { Table } from "./table.js";

/** @import {MatchRecord, Scene} from "../lib/protocol.js" */
/** @import {Hooks} from "./table.js" */

const ORDER = [..."SHCD"].flatMap((suit) => [..."AKQJT98765432"].map((rank) => rank + suit));

/** The table after a record's first `count` events.
 * @type {(record: MatchRecord, count: number, since: number) => Scene} */
function sceneAt(record, count, since) {
  const { setting, events } = record;
  const position = new Position({
    game: record.game,
    setting,
    seat: record.you ?? null,
    turn: null,
    move_number: 0,
    deal: 1,
    dealer: record.players - 1,
    prompt: "",
    seats: setting.sides.map(() => ({ total: setting.stack, notes: [], out: false })),
    zones: record.zones,
    accounts: record.accounts,
    spots: [],
    facts: [],
    widgets: [],
    order: [...setting.specials.map((special) => special.code), "BJ", "LJ", "JK", ...ORDER],
    last_trick: null,
    offers: [],
    outcome: count === events.length ? record.outcome : null,
    events: events.slice(since, count),
    next_event: count,
    race: null,
  });
  for (const event of events.slice(0, count)) position.apply(event);
  const next = events[count];
  return {
    ...position.scene,
    turn: next?.type === "act" ? next.seat : null,
    deal: position.deal,
    dealer: position.dealer,
    seats: position.totals.map((total) => ({ total, notes: [], out: false })),
    accounts: [...position.accounts.values()],
    zones: [...position.zones.values()].map((zone) => ({
      ...zone,
      cards: zone.cards.map((card) => card.face),
      players: zone.cards.map((card) => card.by ?? null),
    })),
  };
}

/** Returns the table, to be destroyed when the page is left.
 * @type {(root: HTMLElement, record: MatchRecord, hooks: Hooks) => Table} */
export function playBack(root, record, hooks) {
  const { events } = record;
  const table = new Table(root, { rules: hooks.rules, leave: hooks.leave });
  // Play stops before each move, and at the end of each deal.
  const marks = events.flatMap(({ type }, n) => (type === "act" ? n : type === "end" ? n + 1 : []));
  const stops = [...new Set([...marks, events.length])];
  const last = stops.length - 1;
  const deals = stops.flatMap((_, n) => (!n || events[stops[n - 1] - 1]?.type === "end" ? n : []));
  const slider = h("input", { type: "range", min: "0", max: `${last}`, "aria-label": "Step" });
  const counter = h("span", "counter");
  let at = 0;

  /** @type {(to: number, animate?: boolean) => void} */
  function go(to, animate = false) {
    if (animate) table.advance(sceneAt(record, stops[to], stops[at]));
    else table.reset(sceneAt(record, stops[to], 0));
    at = to;
    slider.value = `${at}`;
    fill(counter, `${at} / ${last}`);
    buttons.forEach((node, n) => {
      node.disabled = at === (n < 2 ? 0 : last);
    });
  }

  /** @type {[string, string, string, () => void][]} */
  const controls = [
    ["«", "Previous deal", "p", () => go(deals.findLast((n) => n < at) ?? 0)],
    ["‹", "Previous move", "b", () => go(at - 1)],
    ["›", "Next move", "f", () => go(at + 1, true)],
    ["»", "Next deal", "n", () => go(deals.find((n) => n > at) ?? last)],
  ];
  const buttons = controls.map(([sign, label, key, press]) => {
    const names = { "aria-label": label, title: label, "aria-keyshortcuts": key };
    return button({ class: "action step", ...names }, press, sign);
  });
  slider.addEventListener("input", () => go(Number(slider.value)));
  fill(table.footer, ...buttons, slider, counter);
  table.footer.classList.add("playback");
  table.setPlayers((record.names ?? []).map((name) => ({ name })));
  go(0);
  return table;
}
