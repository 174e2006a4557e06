// Pieces that show the company at a table, before the match and during it.

import { recall, remember } from "./api.js";
import { button, counted, h } from "./dom.js";

/** @typedef {import("./types.js").Company} Company */
/** @typedef {import("./types.js").Send} Send */

const CLOCKS = [15, 30, 60, 120, 300];

/** @param {number | null} seconds */
function clockWords(seconds) {
  if (seconds === null) return "None";
  return seconds % 60 ? counted(seconds, "second") : counted(seconds / 60, "minute");
}

/** A seat's name, and what there is to say about it. @type {(c: Company, n: number) => Node} */
export function seatWords(company, number) {
  const seat = company.seats[number];
  const tags = [
    number === company.you && "you",
    seat.host && company.shared && "host",
    seat.bot && (seat.human ? "a bot is playing" : "bot"),
    seat.absent && "away",
  ];
  const partners = company.seats.flatMap((other, n) =>
    other.side === seat.side && n !== number ? [other.name || `seat ${n + 1}`] : [],
  );
  return h(
    "div",
    { class: "listed-words" },
    h(
      "p",
      {},
      seat.name ? h("b", {}, h("bdi", {}, seat.name)) : h("i", {}, "Free seat"),
      ...tags.map((tag) => tag && h("span", { class: "room-tag" }, tag)),
    ),
    partners.length > 0 && h("p", { class: "field-help" }, `Plays with ${partners.join(" and ")}`),
  );
}

/** The seats during a match, with the means to hand one to a bot.
 * @type {(company: Company, send: Send) => HTMLElement} */
export function playersList(company, send) {
  const lines = company.seats.map((seat, n) => {
    const mind = () => send("mind", { seat: n, bot: !seat.bot });
    const open = company.stage === "playing" && company.shared && seat.human;
    const own = seat.bot ? "Take my seat back" : "Let a bot play for me";
    const other = seat.bot ? "Stop the bot" : "Hand to a bot";
    const hosts = company.host && n !== company.you && (seat.absent || seat.bot);
    return h(
      "li",
      {},
      seatWords(company, n),
      open && n === company.you && button(own, mind),
      open && hosts && button(other, mind, { label: `${other}: ${seat.name}` }),
    );
  });
  return h("ul", { class: "room-list" }, ...lines);
}

/** @param {Company} company */
export function spectators({ spectators }) {
  return spectators > 0 && h("p", { class: "field-help" }, `${spectators} watching`);
}

/** @type {(company: Company, send: Send) => HTMLElement} */
export function clockControl({ clock, host }, send) {
  const choices = [null, ...new Set([...CLOCKS, clock ?? CLOCKS[0]])];
  const menu = h(
    "select",
    {
      id: "turn-clock",
      "data-key": "clock",
      disabled: !host,
      change: () => send("clock", { seconds: choices[menu.selectedIndex] }),
    },
    ...choices.map((seconds) => h("option", { selected: seconds === clock }, clockWords(seconds))),
  );
  return h(
    "div",
    { class: "field" },
    h("label", { for: "turn-clock" }, "Turn clock"),
    menu,
    h("p", { class: "field-help" }, "When it runs out, a bot plays until the player is back."),
  );
}

/** @type {(company: Company, send: import("./types.js").Send) => HTMLElement} */
export function coachControl({ coach, host, stage }, send) {
  const box = h("input", {
    type: "checkbox",
    id: "coach-on",
    "data-key": "coach",
    checked: coach,
    disabled: !host || stage !== "waiting",
    change: () => send("coach", { on: box.checked }),
  });
  const help = coach
    ? "The coach is on: any player may ask for a hint."
    : "The coach is off: nobody gets hints during the match.";
  return h(
    "div",
    { class: "field" },
    h("label", { for: "coach-on" }, "Coach"),
    box,
    h("p", { class: "field-help" }, help),
  );
}

/** The score over a run of rematches. @param {Company} company */
export function runningScore({ standings }) {
  if (standings.length === 0) return null;
  const heads = ["Player", "Matches", "Won", "Total"].map((t) => h("th", { scope: "col" }, t));
  const rows = standings.map(({ name, matches, wins, total }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      ...[matches, wins, total].map((n) => h("td", {}, n.toLocaleString("en").replace("-", "−"))),
    ),
  );
  const table = h("table", {}, h("thead", {}, h("tr", {}, ...heads)), h("tbody", {}, ...rows));
  return h("section", { class: "running-score" }, h("h3", {}, "Running score"), table);
}

/**
 * Note the hash before this browser's number is sent, so that a later change can be seen.
 * @type {(table: string, commitment: string, number: string) => void}
 */
export function notePromise(table, commitment, number) {
  const others = recall("promises")
    .split("\n")
    .filter((line) => !line.startsWith(table));
  remember("promises", [...others.slice(-49), `${table} ${commitment} ${number}`].join("\n"));
}

/** @type {(table: string, company: Company) => HTMLElement} */
export function fairDeal(table, { fairness, winnable }) {
  const title = h("h3", {}, "Fair deal");
  const why = winnable ? " The solver won it, seeing every card." : "";
  if (!fairness) return h("section", {}, title, h("p", {}, `This table's deal was chosen.${why}`));
  const noted = recall("promises")
    .split("\n")
    .find((line) => line.startsWith(table));
  const [, hash, number] = noted?.split(" ") ?? [];
  const broken =
    noted &&
    fairness.yours &&
    (hash !== fairness.commitment || !fairness.contributions.includes(number));
  /** @type {(term: string, value: string | null) => Node[]} */
  const fact = (term, value) => (value ? [h("dt", {}, term), h("dd", {}, value)] : []);
  const about = fairness.secret
    ? "Download the record, and brelan replay --verify will check the hash and every shuffle."
    : "The shuffle comes from the table's secret and a number from each player's browser. The " +
      "secret is shown at the end; its hash shows that it was fixed first.";
  return h(
    "section",
    { class: "fair-deal" },
    title,
    broken &&
      h("p", { class: "field-error" }, "The hash or your number has changed since you sat down."),
    h("p", { class: "field-help" }, about),
    h(
      "dl",
      {},
      ...fact("Hash of the secret", fairness.commitment),
      ...fact("Your browser's number", fairness.yours),
      ...fact("The secret", fairness.secret),
    ),
  );
}
