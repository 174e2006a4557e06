// A game's rules page, and the house rules in force at a table.

import { ask, catalogue } from "./api.js";
import { h, pane, reason, words } from "./dom.js";

/** @typedef {import("./types.js").Company} Company */

/** It fills itself in. @param {string} game */
export function rulesPage(game) {
  const page = h("article", { class: "rules-page", tabindex: 0, "aria-label": "Rules" });
  ask(`games/${game}/rules`).then(
    ({ html }) => {
      // The one piece of markup that comes from the server: Brelan's own Markdown, with HTML off.
      page.innerHTML = html;
      page.querySelector("h1")?.remove();
    },
    (error) => page.append(h("p", { role: "alert" }, reason(error))),
  );
  return page;
}

/** @type {Record<string, string>} */
const SPOKEN = { true: "yes", false: "no" };

/**
 * Every house rule; those that differ from the usual come first, and are marked.
 * @param {Company} company
 * @param {import("./types.js").Game} game
 */
export function houseRules(company, game) {
  const rules = game.options.map((spec) => {
    const value = company.options[spec.name] ?? spec.default;
    return { spec, value, changed: value !== spec.default };
  });
  rules.sort((a, b) => Number(b.changed) - Number(a.changed));
  const lines = rules.map(({ spec, value, changed }) => {
    const shown = value === "none" && spec.kind !== "choice" ? "not set" : value;
    return h(
      "li",
      { class: changed && "house-changed" },
      h("b", {}, `${words(spec.name)}: ${SPOKEN[shown] ?? shown.replaceAll("_", " ")}`),
      changed && h("span", { class: "room-tag" }, "changed"),
      h("span", { class: "field-help" }, spec.help),
    );
  });
  return h("ul", { class: "house-rules" }, ...lines);
}

/** @param {Company} company */
export async function gameOf(company) {
  const game = (await catalogue()).games.find(({ id }) => id === company.game);
  if (!game) throw new Error(`${company.title} is missing from this server's catalogue.`);
  return game;
}

/** @param {Company} company */
export async function showRules(company) {
  const list = houseRules(company, await gameOf(company));
  const changed = list.querySelectorAll(".house-changed").length;
  const summary = `House rules in force: ${changed ? `${changed} changed` : "the usual ones"}`;
  const inForce = h("details", { open: changed > 0 }, h("summary", {}, summary), list);
  pane(`Rules of ${company.title}`, "pane-wide", inForce, rulesPage(company.game));
}
