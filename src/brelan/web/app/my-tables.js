// The tables at which this browser has a seat.

import { ask } from "./api.js";
import { button, fill, h, pane } from "./dom.js";
import { download, review } from "./records.js";

/** @typedef {import("./types.js").Listed} Listed */

const STAGES = { waiting: "Not begun", playing: "In play", over: "Finished", damaged: "Damaged" };
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const LIST = new Intl.ListFormat("en-GB");

/** @param {Listed} table */
const company = ({ names }) => (names.length ? `with ${LIST.format(names)}` : "");

/** @param {Listed} table */
const unfinished = ({ stage }) => stage === "waiting" || stage === "playing";

/** The latest unfinished tables, for the top of the lobby. */
export async function carryOn() {
  /** @type {Listed[]} */
  const tables = await ask("tables").catch(() => []);
  const links = tables
    .filter(unfinished)
    .slice(0, 3)
    .map((t) => h("a", { href: `/t/${t.id}` }, h("b", {}, t.title), h("span", {}, company(t))));
  const title = h("h2", {}, "Carry on");
  return h("section", { class: "lobby-carry-on", hidden: links.length === 0 }, title, ...links);
}

/** @type {(table: Listed, removed: () => unknown) => HTMLElement} */
function line(table, removed) {
  const remove = async () => {
    const fate = table.shared
      ? "It is deleted once every player has removed it."
      : "It is deleted.";
    if (!confirm(`Remove this table from your list? ${fate}`)) return;
    await ask(`tables/${table.id}`, "DELETE");
    await removed();
  };
  const status = `${table.verdict || STAGES[table.stage]} · ${WHEN.format(table.at * 1000)}`;
  return h(
    "li",
    {},
    h(
      "div",
      { class: "listed-words" },
      h("p", {}, h("b", {}, table.title), ` ${company(table)}`),
      h("p", { class: "field-help" }, status),
    ),
    unfinished(table) && h("a", { class: "btn btn-gold", href: `/t/${table.id}` }, "Carry on"),
    table.stage === "over" && button("Step through", () => review(table.id), { kind: "btn-gold" }),
    ["playing", "over"].includes(table.stage) && button("Download", () => download(table.id)),
    button("Remove", remove, { kind: "btn-quiet" }),
  );
}

export async function showMyTables() {
  const body = h("div");
  async function refresh() {
    /** @type {Listed[]} */
    const tables = await ask("tables");
    /** @type {(title: string, some: Listed[]) => HTMLElement | false} */
    const part = (title, some) =>
      some.length > 0 &&
      h(
        "section",
        {},
        h("h3", {}, title),
        h("ul", { class: "room-list" }, ...some.map((table) => line(table, refresh))),
      );
    const over = tables.filter((table) => table.stage === "over");
    const rest = tables.filter((table) => table.stage !== "over");
    const none = "No tables yet. Every game that you play in this browser is kept here.";
    fill(
      body,
      part("Unfinished", rest),
      part("Finished", over),
      !tables.length && h("p", {}, none),
    );
    document.querySelector(".lobby-carry-on")?.replaceWith(await carryOn());
  }
  await refresh();
  pane("My tables", "pane-wide", body);
}
