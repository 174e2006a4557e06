// Views of the roster, used both before the match and during it.

import { h } from "../lib/dom.js";
import { store, stored } from "../lib/storage.js";
import { counted, textButton } from "../lib/ui.js";
import { figure } from "../table/words.js";

/**
 * @import {Send} from "../lib/api.js"
 * @import {Roster} from "../lib/protocol.js"
 */

const CLOCKS = [15, 30, 60, 120, 300];

/** @type {(label: string, control: HTMLElement, help: string) => HTMLElement} */
const field = (label, control, help) =>
  h("div", "field", h("label", { for: control.id }, label), control, h("p", "field-help", help));

/** @param {number | null} seconds */
function clockLabel(seconds) {
  if (seconds === null) return "None";
  return seconds % 60 ? counted(seconds, "second") : counted(seconds / 60, "minute");
}

/** A seat's name, tags and partners. @type {(c: Roster, n: number) => Node} */
export function seatLabel(roster, number) {
  const seat = roster.seats[number];
  const tags = [
    number === roster.you && "you",
    seat.host && roster.shared && "host",
    seat.bot && (seat.human ? "a bot is playing" : "bot"),
    seat.absent && "away",
  ];
  const partners = roster.seats.flatMap((other, n) =>
    other.side === seat.side && n !== number ? [other.name || `seat ${n + 1}`] : [],
  );
  return h(
    "div",
    "listed-words",
    h(
      "p",
      "",
      seat.name ? h("b", "", h("bdi", "", seat.name)) : h("i", "", "Free seat"),
      ...tags.map((tag) => tag && h("span", "room-tag", tag)),
    ),
    partners.length > 0 && h("p", "field-help", `Plays with ${partners.join(" and ")}`),
  );
}

/** The seats during a match, with buttons to hand one to a bot.
 * @type {(roster: Roster, send: Send) => HTMLElement} */
export function playersList(roster, send) {
  const lines = roster.seats.map((seat, n) => {
    const mind = () => send({ type: "mind", seat: n, bot: !seat.bot });
    const open = roster.stage === "playing" && roster.shared && seat.human;
    const own = seat.bot ? "Take my seat back" : "Let a bot play for me";
    const other = seat.bot ? "Stop the bot" : "Hand to a bot";
    const hosts = roster.host && n !== roster.you && (seat.absent || seat.bot);
    return h(
      "li",
      "",
      seatLabel(roster, n),
      open && n === roster.you && textButton(own, mind),
      open && hosts && textButton(other, mind, { label: `${other}: ${seat.name}` }),
    );
  });
  return h("ul", "room-list", ...lines);
}

/** @param {Roster} roster */
export function spectators({ spectators }) {
  return spectators > 0 && h("p", "field-help", `${spectators} watching`);
}

/** @type {(roster: Roster, send: Send) => HTMLElement} */
export function clockControl({ clock, host }, send) {
  const choices = [null, ...new Set([...CLOCKS, clock ?? CLOCKS[0]])];
  const menu = h(
    "select",
    {
      id: "turn-clock",
      "data-key": "clock",
      disabled: !host,
      change: () => send({ type: "clock", seconds: choices[menu.selectedIndex] }),
    },
    ...choices.map((seconds) => h("option", { selected: seconds === clock }, clockLabel(seconds))),
  );
  return field("Turn clock", menu, "When it runs out, a bot plays until the player is back.");
}

/** @type {(roster: Roster, send: Send) => HTMLElement} */
export function coachControl({ coach, host, stage }, send) {
  const box = h("input", {
    type: "checkbox",
    id: "coach-on",
    "data-key": "coach",
    checked: coach,
    disabled: !host || stage !== "waiting",
    change: () => send({ type: "coach", on: box.checked }),
  });
  const help = coach
    ? "The coach is on: any player may ask for a hint."
    : "The coach is off: nobody gets hints during the match.";
  return field("Coach", box, help);
}

/** The score over a run of rematches. @param {Roster} roster */
export function runningScore({ standings }) {
  if (standings.length === 0) return null;
  const heads = ["Player", "Matches", "Won", "Total"].map((t) => h("th", { scope: "col" }, t));
  const rows = standings.map(({ name, matches, wins, total }) =>
    h(
      "tr",
      "",
      h("th", { scope: "row" }, name),
      ...[matches, wins, total].map((n) => h("td", "", figure(n))),
    ),
  );
  const table = h("table", "", h("thead", "", h("tr", "", ...heads)), h("tbody", "", ...rows));
  return h("section", "running-score", h("h3", "", "Running score"), table);
}

/** Commit-reveal: store the server's hash before our number is sent, to detect a later change.
 * @type {(table: string, commitment: string, number: string) => void} */
export function saveCommitment(table, commitment, number) {
  const others = stored("promises")
    .split("\n")
    .filter((line) => !line.startsWith(table));
  store("promises", [...others.slice(-49), `${table} ${commitment} ${number}`].join("\n"));
}

/** @type {(table: string, roster: Roster) => HTMLElement} */
export function fairDeal(table, { fairness, winnable }) {
  const title = h("h3", "", "Fair deal");
  const why = winnable ? " The solver won it, seeing every card." : "";
  if (!fairness) return h("section", "", title, h("p", "", `This table's deal was chosen.${why}`));
  const noted = stored("promises")
    .split("\n")
    .find((line) => line.startsWith(table));
  const [, hash, number] = noted?.split(" ") ?? [];
  const broken =
    noted &&
    fairness.yours &&
    (hash !== fairness.commitment || !fairness.contributions.includes(number));
  /** @type {(term: string, value: string | null) => Node[]} */
  const fact = (term, value) => (value ? [h("dt", "", term), h("dd", "", value)] : []);
  const about = fairness.secret
    ? "Download the record, and brelan replay --verify will check the hash and every shuffle."
    : "The shuffle comes from the table's secret and a number from each player's browser. The " +
      "secret is shown at the end; its hash shows that it was fixed first.";
  return h(
    "section",
    "fair-deal",
    title,
    broken && h("p", "field-error", "The hash or your number has changed since you sat down."),
    h("p", "field-help", about),
    h(
      "dl",
      "",
      ...fact("Hash of the secret", fairness.commitment),
      ...fact("Your browser's number", fairness.yours),
      ...fact("The secret", fairness.secret),
    ),
  );
}
