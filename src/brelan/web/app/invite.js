// The link to a table, as text and as a QR code.

import { el } from "../art/draw.js";
import { ask } from "./api.js";
import { button, fill, h, notify, reason } from "./dom.js";

const MARGIN = 4; // Scanners need this many blank squares all round.

/** @param {string[]} rows of noughts and ones */
function qrCode(rows) {
  const size = rows.length + 2 * MARGIN;
  const squares = rows.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x + MARGIN} ${y + MARGIN}h1v1h-1z` : "")),
  );
  return el(
    "svg",
    { class: "invite-code", viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": "QR code" },
    el("rect", { width: size, height: size, fill: "#fff" }),
    el("path", { d: squares.join(""), fill: "#000", "shape-rendering": "crispEdges" }),
  );
}

/** It fills itself in. @param {string} table */
export function invitation(table) {
  const node = h("div", { class: "invite" });
  ask(`tables/${table}/invite`).then(
    ({ link, qr, reachable }) => {
      const text = h("input", { type: "text", readonly: true, value: link, "aria-label": "Link" });
      const copy = async () => {
        text.select();
        // The clipboard's own interface is withheld from pages served over plain HTTP.
        if (navigator.clipboard) await navigator.clipboard.writeText(link);
        else document.execCommand("copy");
        notify("The link is copied.");
      };
      const hint = reachable
        ? "Anyone with this link can take a free seat or watch."
        : "This link works on this computer only. For friends on your network, start the room " +
          "with: brelan serve --host 0.0.0.0";
      const help = h("p", { class: "field-help" }, hint);
      fill(node, qrCode(qr), h("div", {}, text, button("Copy the link", copy), help));
    },
    (error) => fill(node, h("p", { role: "alert" }, reason(error))),
  );
  return node;
}
