// The lobby: searching the catalogue, and starting a game.

import { emblem, fan } from "../art/emblem.js";
import { catalogue, openTable } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { counted, humanize, textButton } from "../lib/ui.js";
import { showMyTables, unfinishedTables } from "./my-tables.js";
import { chooseRecord } from "./records.js";
import { caution, showSetUp } from "./set-up.js";

/** @import {GameInfo} from "../lib/protocol.js" */

/** Text without case, accents or punctuation. @param {string} text */
function fold(text) {
  const bare = text.replace(/['`´ʹ-ʿ‘’‛′＇]/gu, "").normalize("NFKD");
  return bare
    .replace(/\p{M}/gu, "")
    .replaceAll("&", " and ")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

/**
 * A game's best rank for a query (lower is better), and the alias that matched.
 * @param {GameInfo} game
 * @param {string} query folded
 */
function match(game, query) {
  const ranks = [game.name, ...game.other_names, game.id].map((name, place) => {
    const folded = fold(name);
    const tests = [
      folded === query,
      folded.startsWith(query),
      folded.replaceAll(" ", "").includes(query.replaceAll(" ", "")),
      query.split(" ").every((word) => folded.includes(word)),
    ];
    const alias = place === 0 || name === game.id ? "" : name;
    const rank = tests.includes(true) ? 2 * tests.indexOf(true) + (alias ? 1 : 0) : Infinity;
    return { game, rank, alias };
  });
  return ranks.reduce((best, next) => (next.rank < best.rank ? next : best));
}

/** @type {(game: GameInfo, place: number, alias: string, players: number, levels: string[]) => HTMLElement} */
function tile(game, place, alias, players, levels) {
  const seats = players || game.default_players;
  const options = game.named_options[alias] ?? {};
  const about = () => showSetUp(game, seats, levels, options);
  const seating = game.seating === "1" ? "1 player" : `${game.seating} players`;
  return h(
    "li",
    { class: "game-tile", "data-game": game.id },
    emblem(game.family, place),
    h(
      "div",
      "game-words",
      h("h3", "", h("button", { type: "button", class: "game-name", click: about }, game.name)),
      alias && h("p", "game-alias", `Also called ${alias}`),
      h("p", "game-summary", game.summary),
    ),
    h(
      "div",
      "game-foot",
      h("p", "", h("span", "", seating), caution(game)),
      textButton("Learn", () => openTable(game.id, { players: seats, options, learn: true }), {
        kind: "btn-quiet",
        label: `Learn this game: ${game.name}`,
      }),
      textButton("Set up", about, { kind: "btn-quiet", label: `Set up ${game.name}` }),
      textButton("Play", () => openTable(game.id, { players: seats, options }), {
        kind: "btn-gold",
        label: `Play ${game.name}`,
      }),
    ),
  );
}

/** @param {number} games */
function masthead(games) {
  return h(
    "header",
    "lobby-head",
    // A brelan is three of a kind.
    fan(["KC", "KH", "KS"], "emblem-large"),
    h(
      "div",
      "lobby-title",
      h("h1", "", "Brelan"),
      h("p", "", `${games} traditional card games, against bots or among friends.`),
    ),
    h(
      "nav",
      "",
      textButton("My tables", showMyTables),
      textButton("Open a record", chooseRecord),
      h("a", { class: "btn", href: "/odds" }, "Odds"),
    ),
  );
}

export async function showLobby() {
  const [{ games, levels }, unfinished] = await Promise.all([catalogue(), unfinishedTables()]);
  const families = [...new Set(games.map((game) => game.family))].sort();
  const most = Math.max(0, ...games.flatMap((game) => game.players));
  /** @param {GameInfo} game */
  const place = (game) => games.filter((other) => other.family === game.family).indexOf(game);
  let family = "";

  const search = h("input", {
    type: "search",
    placeholder: "Find a game",
    "aria-label": "Find a game",
    maxlength: 60,
    input: show,
  });
  const players = h(
    "select",
    { "aria-label": "Number of players", change: show },
    h("option", { value: 0 }, "Any players"),
    ...Array.from({ length: most }, (_, n) =>
      h("option", { value: n + 1 }, counted(n + 1, "player")),
    ),
  );
  const chips = h("div", { class: "lobby-families", role: "group", "aria-label": "Family" });
  const tally = h("p", { class: "room-unseen", role: "status" });
  const shelves = h("div");

  /** @type {(title: string, found: {game: GameInfo, alias: string}[]) => HTMLElement} */
  const shelf = (title, found) =>
    h(
      "section",
      "lobby-shelf",
      h("h2", "", title),
      h(
        "ul",
        "",
        ...found.map((f) => tile(f.game, place(f.game), f.alias, Number(players.value), levels)),
      ),
    );

  /** @param {string} name */
  function chip(name) {
    const choose = () => {
      family = name;
      show();
    };
    const pressed = name === family;
    return textButton(name ? humanize(name) : "All", choose, { kind: "btn-family", pressed });
  }

  function showAll() {
    [search.value, players.value, family] = ["", "0", ""];
    show();
    search.focus();
  }

  function show() {
    const [query, seats] = [fold(search.value), Number(players.value)];
    const found = games
      .filter(
        (game) => (!family || game.family === family) && (!seats || game.players.includes(seats)),
      )
      .map((game) => match(game, query))
      .filter(({ rank }) => rank < Infinity);
    fill(chips, ...["", ...families].map(chip));
    tally.textContent = counted(found.length, "game");
    if (found.length === 0) {
      const none = h("p", "", "No game fits that.");
      fill(shelves, h("div", "lobby-none", none, textButton("Show every game", showAll)));
    } else if (query) {
      found.sort((a, b) => a.rank - b.rank);
      fill(shelves, shelf(`${tally.textContent} found`, found));
    } else {
      const kin = families.map((name) => found.filter(({ game }) => game.family === name));
      fill(
        shelves,
        ...kin.map((some) => some.length > 0 && shelf(humanize(some[0].game.family), some)),
      );
    }
  }

  show();
  const finder = h("search", "lobby-finder", search, players, chips, tally);
  const page = h("main", "lobby", masthead(games.length), unfinished, finder, shelves);
  document.body.append(h("div", "room room-cloth", page));
}
