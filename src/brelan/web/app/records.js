// Records: downloading one, opening one, and stepping through it.

import { ask } from "./api.js";
import { button, h, notify, pane, reason } from "./dom.js";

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
  const table = playBack(root, record, { leave: () => history.back() });
  if (record.verification) showVerification(record, table.footer);
}

/** Say what was proved of an uploaded record, and keep the answer in sight.
 * @type {(record: {verified: boolean, verification: string}, footer: HTMLElement) => void} */
function showVerification({ verified, verification }, footer) {
  const title = verified ? "Verified" : "Not verified";
  const lines = verification.split("\n");
  if (!verified) lines.push("Playback shows only what the file says, which may be untrue.");
  const explain = () => {
    const text = lines.map((line) => h("p", { class: "verification" }, line));
    const dialog = pane(title, "", ...text);
    text[0].parentElement?.append(
      button("Step through", () => dialog.close(), { kind: "btn-gold" }),
    );
  };
  footer.append(button(title, explain, { kind: verified ? "btn-verified" : "btn-unverified" }));
  explain();
}

/** The ways to see a table's record, if it has one. @param {string} table */
export async function recordButtons(table) {
  const record = await ask(`tables/${table}/record`).catch(() => null);
  if (!record) return [];
  return [
    button("Step through", () => stepThrough(record)),
    button("Download", () => download(table)),
  ];
}
