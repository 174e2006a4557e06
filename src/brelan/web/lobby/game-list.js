// The catalogue as a compact list by family, with its search and filters.

import { button, fill, h } from "../lib/dom.js";
import { counted, humanize, textButton } from "../lib/ui.js";
import { fold, match } from "./search.js";

/**
 * @import {GameInfo} from "../lib/protocol.js"
 * @typedef {{game: GameInfo, players: number, options: Record<string, string>}} Choice
 *   `players` is 0 unless a number was asked for; `options` are those that an alias implies
 * @typedef {{game: GameInfo, alias: string}} Found
 */

/** @type {Record<string, string>} */
const FAMILIES = {
  banking: "Bet against a bank, as in blackjack",
  bezique: "Win tricks to score melds",
  parlour: "Light games for a crowd",
  patience: "Solitaire, for one",
  poker: "Draw, stud and dealer's choice",
  rummy: "Collect sets and runs",
  tricks: "Hearts, Euchre and their kin",
  vying: "The bluffing games before poker",
  whist: "Bridge and its forebears",
};

/** @param {GameInfo} game */
export const seating = (game) => (game.seating === "1" ? "1 player" : `${game.seating} players`);

export class GameList {
  #family = "";
  #search = h("input", {
    type: "search",
    placeholder: "Find a game",
    "aria-label": "Find a game",
    maxlength: 60,
    input: () => this.#searched(),
  });
  #players = h("select", { "aria-label": "Number of players", change: () => this.#draw() });
  #chips = h("div", { class: "lobby-families", role: "group", "aria-label": "Family" });
  #tally = h("p", { class: "room-unseen", role: "status" });
  #shelves = h("div");
  #games;
  #families;
  #choose;
  #unfolded;

  /** @param {GameInfo[]} games @param {boolean} folded @param {(choice: Choice) => void} choose */
  constructor(games, folded, choose) {
    this.#games = games;
    this.#choose = choose;
    this.#families = [...new Set(games.map((game) => game.family))].sort();
    this.#unfolded = new Set(folded ? [] : this.#families);
    // Folded families are a filter in themselves.
    this.#chips.hidden = folded;
    const sizes = [...new Set(games.flatMap((game) => game.players))].sort((a, b) => a - b);
    this.#players.append(
      h("option", { value: 0 }, "Any players"),
      ...sizes.map((n) => h("option", { value: n }, counted(n, "player"))),
    );
    const parts = [this.#search, this.#players, this.#chips, this.#tally];
    const finder = h("div", { class: "lobby-finder", role: "search" }, ...parts);
    this.node = h("section", { class: "game-list", "aria-label": "Games" }, finder, this.#shelves);
    this.#draw();
  }

  #searched() {
    this.#draw();
    // Or a phone's keyboard would cover what was found.
    if (matchMedia("(pointer: coarse)").matches) this.node.scrollIntoView();
  }

  #showAll() {
    [this.#search.value, this.#players.value, this.#family] = ["", "0", ""];
    this.#draw();
    this.#search.focus();
  }

  /** @param {string} family */
  #chip(family) {
    const choose = () => {
      this.#family = family;
      this.#unfolded.add(family);
      this.#draw();
    };
    const pressed = family === this.#family;
    return textButton(family ? humanize(family) : "All", choose, { kind: "btn-family", pressed });
  }

  /** @param {Found} found */
  #row({ game, alias }) {
    const options = game.named_options[alias] ?? {};
    const choose = () => this.#choose({ game, players: Number(this.#players.value), options });
    const row = button(
      "game-row",
      choose,
      h("b", "", game.name),
      " ",
      h("span", "game-seating", seating(game)),
      " ",
      alias && h("span", "game-alias", `Also called ${alias}`),
      " ",
      h("span", "game-summary", game.summary),
    );
    return h("li", { "data-game": game.id }, row);
  }

  /** A family, whose rows are drawn when it is first unfolded.
   * @param {string} family @param {Found[]} found */
  #shelf(family, found) {
    const rows = h("ul", "game-rows");
    const toggle = () => {
      this.#unfolded[shelf.open ? "add" : "delete"](family);
      if (shelf.open && !rows.firstChild) fill(rows, ...found.map((one) => this.#row(one)));
    };
    const title = h(
      "summary",
      "",
      h("h2", "", humanize(family)),
      h("span", "game-summary", FAMILIES[family]),
      h("span", "game-seating", counted(found.length, "game")),
    );
    const open = this.#unfolded.has(family);
    const shelf = h("details", { class: "lobby-shelf", open, toggle }, title, rows);
    toggle();
    return shelf;
  }

  #draw() {
    const [query, seats] = [fold(this.#search.value), Number(this.#players.value)];
    const found = this.#games
      .filter((game) => !this.#family || game.family === this.#family)
      .filter((game) => !seats || game.players.includes(seats))
      .map((game) => match(game, query))
      .filter(({ rank }) => rank < Infinity);
    fill(this.#chips, ...["", ...this.#families].map((family) => this.#chip(family)));
    this.#tally.textContent = counted(found.length, "game");
    this.node.classList.toggle("searching", query !== "");
    if (found.length === 0) {
      const all = textButton("Show every game", () => this.#showAll());
      fill(this.#shelves, h("div", "lobby-none", h("p", "", "No game fits that."), all));
    } else if (query) {
      const rows = found.sort((a, b) => a.rank - b.rank).map((one) => this.#row(one));
      const title = h("h2", "lobby-label", `${this.#tally.textContent} found`);
      fill(this.#shelves, title, h("ul", "game-rows", ...rows));
    } else {
      const shelves = this.#families.map((family) => {
        const kin = found.filter(({ game }) => game.family === family);
        return kin.length > 0 && this.#shelf(family, kin);
      });
      fill(this.#shelves, ...shelves);
    }
  }
}
