// The tables at which this browser has a seat.

import { fetchTables, removeTable } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { openDialog, textButton } from "../lib/ui.js";
import { download, review } from "./records.js";

/** @import {TableSummary} from "../lib/protocol.js" */

const STAGES = { waiting: "Not begun", playing: "In play", over: "Finished", damaged: "Damaged" };
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const LIST = new Intl.ListFormat("en-GB");

/** @param {TableSummary} table */
const others = ({ names }) => (names.length ? `with ${LIST.format(names)}` : "");

/** @param {TableSummary} table */
const unfinished = ({ stage }) => stage === "waiting" || stage === "playing";

/** The latest unfinished tables, for the top of the lobby. */
export async function unfinishedTables() {
  const tables = await fetchTables().catch(() => []);
  const links = tables
    .filter(unfinished)
    .slice(0, 3)
    .map((t) => h("a", { href: `/t/${t.id}` }, h("b", "", t.title), h("span", "", others(t))));
  const title = h("h2", "", "Carry on");
  return h("section", { class: "lobby-carry-on", hidden: links.length === 0 }, title, ...links);
}

/** @type {(table: TableSummary, removed: () => unknown) => HTMLElement} */
function line(table, removed) {
  const remove = async () => {
    const fate = table.shared
      ? "It is deleted once every player has removed it."
      : "It is deleted.";
    if (!confirm(`Remove this table from your list? ${fate}`)) return;
    await removeTable(table.id);
    await removed();
  };
  const status = `${table.verdict || STAGES[table.stage]} · ${WHEN.format(table.at * 1000)}`;
  return h(
    "li",
    "",
    h(
      "div",
      "listed-words",
      h("p", "", h("b", "", table.title), ` ${others(table)}`),
      h("p", "field-help", status),
    ),
    unfinished(table) && h("a", { class: "btn btn-gold", href: `/t/${table.id}` }, "Carry on"),
    table.stage === "over" &&
      textButton("Step through", () => review(table.id), { kind: "btn-gold" }),
    ["playing", "over"].includes(table.stage) && textButton("Download", () => download(table.id)),
    textButton("Remove", remove, { kind: "btn-quiet" }),
  );
}

export async function showMyTables() {
  const body = h("div");
  async function refresh() {
    const tables = await fetchTables();
    /** @type {(title: string, some: TableSummary[]) => HTMLElement | false} */
    const part = (title, some) =>
      some.length > 0 &&
      h(
        "section",
        "",
        h("h3", "", title),
        h("ul", "room-list", ...some.map((table) => line(table, refresh))),
      );
    const over = tables.filter((table) => table.stage === "over");
    const rest = tables.filter((table) => table.stage !== "over");
    const none = "No tables yet. Every game that you play in this browser is kept here.";
    fill(
      body,
      part("Unfinished", rest),
      part("Finished", over),
      !tables.length && h("p", "", none),
    );
    document.querySelector(".lobby-carry-on")?.replaceWith(await unfinishedTables());
  }
  await refresh();
  openDialog("My tables", "pane-wide", body);
}
