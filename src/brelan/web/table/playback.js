// Stepping through a record, forwards and back.

import { errorText, notify } from "../lib/ui.js";
import { PastDeals } from "./past-deals.js";
import { Position } from "./position.js";
import { addStepper } from "./stepper.js";
import { Table } from "./table.js";

/** @import {LastTrick, MatchRecord, Scene} from "../lib/protocol.js" */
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
  /** @type {LastTrick | null} */
  let trick = null;
  for (const event of events.slice(0, count)) {
    const from = event.type === "move" && position.zones.get(event.source);
    if (event.type === "begin") trick = null;
    else if (from && from.role === "trick") {
      const taken = from.cards.slice(-event.cards.length);
      trick = {
        cards: taken.map((card) => card.face),
        players: taken.map((card) => card.by ?? null),
        winner: position.zones.get(event.target)?.owner ?? null,
      };
    }
    position.apply(event);
  }
  const next = events[count];
  return {
    ...position.scene,
    turn: next?.type === "act" ? next.seat : null,
    last_trick: trick,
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

/** Returns the table, to be destroyed when the page is left. With a `source` of past deals, the
 * server draws each scene; without, or if it cannot, the events alone do.
 * @type {(root: HTMLElement, record: MatchRecord, hooks: Hooks, source?: string) => Table} */
export function playBack(root, record, hooks, source) {
  const { events } = record;
  const table = new Table(root, { rules: hooks.rules, leave: hooks.leave });
  // Play stops before each move, and at the end of each deal.
  const marks = events.flatMap(({ type }, n) => (type === "act" ? n : type === "end" ? n + 1 : []));
  const ends = marks.map((mark, n) => events[mark - 1]?.type === "end" && marks[n - 1] !== mark);
  const stops = events.at(-1)?.type === "end" ? marks : [...marks, events.length];
  const deals = stops.flatMap((_, n) => (!n || ends[n - 1] ? n : []));
  const drawings = source ? new PastDeals(source) : null;
  let warned = false;

  /** @param {unknown} error */
  function warn(error) {
    if (!warned) notify(`Playback lacks the table's notes. ${errorText(error)}`);
    warned = true;
  }

  /** @type {import("./stepper.js").Steps["scene"]} */
  async function scene(step, animated) {
    const since = animated ? stops[step - 1] : 0;
    const deal = deals.findLastIndex((first) => first <= step);
    const drawn = await drawings?.step(deal + 1, step - deals[deal]).catch(warn);
    if (!drawn) return sceneAt(record, stops[step], since);
    // The record's own events have its notes, and the earlier deals for the score sheet.
    return { ...drawn.scene, events: events.slice(since, stops[step]) };
  }

  table.setPlayers((record.names ?? []).map((name) => ({ name })));
  /** @type {[string, string]} */
  const leaps = ["Previous deal", "Next deal"];
  addStepper(table, { last: stops.length - 1, marks: deals, leaps, scene }, 0);
  return table;
}
