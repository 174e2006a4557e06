// One game's dialog in the lobby: its rules, and the terms of a new table.

import { openTable, recall, remember } from "./api.js";
import { button, h, notify, pane, reason } from "./dom.js";
import { rulesPage } from "./rules.js";
import { Field, nameInput, TermsForm } from "./terms-form.js";

/** @typedef {import("./types.js").Game} Game */

/** @type {Record<string, string>} */
const CAUTIONS = {
  "partly sourced": "Published accounts give only part of these rules.",
  reconstructed: "No full account of this game was found; these rules are Brelan's reading of it.",
};

/** The mark on a game whose rules are not all from published accounts. @param {Game} game */
export function caution(game) {
  const title = CAUTIONS[game.confidence];
  return title && h("span", { class: "game-caution", title }, game.confidence);
}

/** @type {(game: Game, players: number, levels: string[], options: Record<string, string>) => void} */
export function showSetUp(game, players, levels, options) {
  const level = levels.includes("steady") ? "steady" : levels[0];
  const terms = new TermsForm(game, { players, options, level }, levels);
  const name = new Field("Your name", nameInput(recall("name")));

  /** @param {import("./api.js").Occasion} occasion */
  async function begin(occasion) {
    if (occasion.shared && !name.value)
      return name.complain("Give a name that your friends will know.");
    remember("name", name.value);
    await openTable(game.id, { ...terms.read(), ...occasion }).catch((error) => {
      const text = reason(error);
      (text.startsWith("A name") ? name : terms).complain(text);
    });
  }

  async function dealWinnable() {
    notify("Looking for a deal that can be won…");
    await begin({ winnable: true });
  }

  const play = h("button", { class: "btn btn-gold" });
  const label = () => {
    play.textContent = terms.players.value === "1" ? "Play" : "Play against bots";
  };
  label();
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    begin({});
  };
  const form = h(
    "form",
    { class: "terms", submit, change: label },
    h("div", { class: "terms-fields" }, name.node, terms.node),
    h(
      "footer",
      {},
      terms.error,
      play,
      button("Invite friends", () => begin({ shared: true })),
      h(
        "p",
        { class: "terms-coach" },
        button("Learn this game", () => begin({ learn: true })),
        game.solvable && button("Deal me a winnable game", dealWinnable),
      ),
    ),
  );

  // A narrow screen shows one half at a time.
  const tabs = ["Set up", "Rules"].map((text, n) =>
    button(text, () => turnTo(n), { kind: "btn-tab" }),
  );
  /** @param {number} chosen */
  function turnTo(chosen) {
    for (const [n, tab] of tabs.entries()) tab.setAttribute("aria-pressed", String(n === chosen));
    dialog.classList.toggle("set-up-reading", chosen === 1);
  }
  const switcher = h("div", { class: "set-up-tabs" }, ...tabs);
  const dialog = pane(game.name, "set-up", switcher, form, rulesPage(game.id));
  turnTo(0);
}
