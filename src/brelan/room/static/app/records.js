// Records: downloading one, opening one, and stepping through it.

import { ask } from "./api.js";
import { h, notify, reason } from "./dom.js";

const MOST_MEGABYTES = 16;

/** @param {string} table */
export async function download(table) {
  const record = await ask(`tables/${table}/record`);
  const file = new Blob([`${JSON.stringify(record)}\n`], { type: "application/json" });
  const name = `${record.game}-${table.slice(0, 6)}${record.outcome ? "" : "-so-far"}.json`;
  const link = h("a", { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} table */
export async function review(table) {
  await stepThrough(await ask(`tables/${table}/record`));
}

export function chooseRecord() {
  const input = h("input", { type: "file", accept: ".json,application/json" });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    try {
      if (file.size > MOST_MEGABYTES * 2 ** 20) {
        throw new Error(`That file is too large: the limit is ${MOST_MEGABYTES} MB.`);
      }
      await stepThrough(await ask("records", "POST", file));
    } catch (error) {
      notify(reason(error));
    }
  });
  input.click();
}

/** Playback takes over the page; leaving it loads the page afresh. @param {any} record */
async function stepThrough(record) {
  const { playBack } = await import("../table/playback.js");
  dispatchEvent(new Event("brelan-playback"));
  for (const node of document.querySelectorAll("body > :not(svg)")) node.remove();
  const root = h("main", { class: "room-stage" });
  document.body.append(root);
  history.pushState(null, "");
  addEventListener("popstate", () => location.reload());
  playBack(root, record, { leave: () => history.back() });
}
