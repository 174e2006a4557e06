// The Odds page: house rules and cards on one side, and the resulting figures on the other.

import { fan } from "../art/emblem.js";
import { catalogue, fetchOdds, fetchOddsGames } from "../lib/api.js";
import { fill, form, h } from "../lib/dom.js";
import { errorText, textButton } from "../lib/ui.js";
import { Field, OptionsForm } from "../lobby/options-form.js";
import { Marks } from "./marks.js";
import { Sheets } from "./sheets.js";

/** @import {GameInfo, OddsAnswer, OddsGame, OddsQuestion} from "../lib/protocol.js" */

const DEBOUNCE_MS = 250;

/** The fields for a dealer who may draw as he likes. */
function dealersRule() {
  const totals = Array.from({ length: 10 }, (_, n) => String(n + 12));
  const menu = h("select", "", ...totals.map((n) => h("option", { selected: n === "17" }, n)));
  const stands = new Field("Stands on", menu);
  const soft = new Field("Hits it if soft", h("input", { type: "checkbox" }));
  const ranks = h("input", { type: "text", maxlength: 60, placeholder: "Nothing" });
  const doubles = new Field("Doubles on", ranks, "His first cards, such as A,T.");
  return {
    node: h("div", "", h("h3", "", "The dealer's rule"), stands.node, soft.node, doubles.node),
    /** @returns {Partial<OddsQuestion>} */
    read: () => ({
      dealer_stands: Number(stands.value),
      dealer_hits_soft: soft.value === "true",
      dealer_doubles: doubles.value,
    }),
  };
}

/** One game's form and answer. Requests are debounced, with at most one in flight. */
class Calculator {
  #timer = 0;
  #asking = false;
  #stale = false;
  #sheets = new Sheets();
  #answer = h("div", "odds-answer");
  #error = h("div", { class: "odds-trouble", role: "alert" });
  #status = h("p", { class: "odds-status", role: "status" });

  /** @type {(game: GameInfo, offer: OddsGame) => OptionsForm} */
  static optionsForm(game, offer) {
    const options = game.options.filter((spec) => !offer.idle.includes(spec.name));
    const usual = { players: game.default_players, options: {}, level: "" };
    const setup = new OptionsForm({ ...game, options }, usual, []);
    setup.node.querySelector("h3")?.remove(); // The panel has that title already.
    setup.level.node.hidden = true;
    setup.players.node.hidden = !offer.seated;
    setup.node.hidden = options.length === 0;
    return setup;
  }

  /** @param {GameInfo} game @param {OddsGame} offer */
  constructor(game, offer) {
    const changed = () => this.#changed();
    this.game = game;
    this.setup = Calculator.optionsForm(game, offer);
    this.marks = new Marks(offer.takes, changed);
    this.dealer = offer.takes.includes("dealer_stands") ? dealersRule() : null;
    const fields = form({ input: changed }, () => {}, this.setup.node, this.dealer?.node);
    const open = matchMedia("(width > 900px)").matches;
    const rules = h(
      "details",
      { class: "odds-rules", open, hidden: this.setup.node.hidden },
      h("summary", "", "House rules"),
      fields,
    );
    const results = h("div", "odds-results", this.#status, this.#error, this.#answer);
    const side = h("div", "odds-side", this.marks.node, rules);
    this.node = h("div", "odds-desk", side, results);
    this.#changed(0);
  }

  #changed(wait = DEBOUNCE_MS) {
    this.#stale = true;
    this.#busy(true);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(), wait);
  }

  /** @param {boolean} busy */
  #busy(busy) {
    this.#answer.setAttribute("aria-busy", String(busy));
    this.#status.textContent = busy ? "Working it out…" : "";
  }

  async #ask() {
    if (this.#asking || !this.#stale) return;
    [this.#asking, this.#stale] = [true, false];
    const { players, options } = this.setup.read();
    const cards = this.marks.read();
    const dealer = this.dealer?.read();
    try {
      const answer = await fetchOdds({ game: this.game.id, players, options, ...cards, ...dealer });
      if (!this.#stale) this.#show(answer);
    } catch (error) {
      if (!this.#stale) this.#refused(errorText(error));
    }
    this.#asking = false;
    if (this.#stale) this.#changed();
    else this.#busy(false);
  }

  /** @param {OddsAnswer} answer */
  #show(answer) {
    this.marks.setPack(answer.pack);
    fill(this.#error);
    fill(this.#answer, ...this.#sheets.draw(answer));
  }

  /** Clears the figures, which no longer match the form. @param {string} text */
  #refused(text) {
    const again = textButton("Try again", () => this.#changed(0));
    fill(this.#answer);
    fill(this.#error, h("p", "", text), again);
    if (text.startsWith("Option ")) this.setup.showError(text);
  }
}

export async function showOdds() {
  document.title = "Odds · Brelan";
  document.head.append(h("link", { rel: "stylesheet", href: "/static/odds/odds.css" }));
  const [{ games }, offers] = await Promise.all([catalogue(), fetchOddsGames()]);
  const offered = offers.flatMap((offer) =>
    games.filter(({ id }) => id === offer.id).map((game) => ({ game, offer })),
  );
  /** Cached, so that a game's marks survive a change of tab. @type {Map<string, Calculator>} */
  const calculators = new Map();
  const tabs = h("div", { class: "odds-games", role: "group", "aria-label": "Game" });
  const stage = h("div");

  function show() {
    const { game, offer } = offered.find((o) => `#${o.game.id}` === location.hash) ?? offered[0];
    const calculator = calculators.get(game.id) ?? new Calculator(game, offer);
    calculators.set(game.id, calculator);
    const buttons = offered.map(({ game: { id, name } }) =>
      textButton(name, () => location.replace(`#${id}`), {
        kind: "btn-family",
        pressed: id === game.id,
      }),
    );
    fill(tabs, ...buttons);
    fill(stage, calculator.node);
  }

  addEventListener("hashchange", show);
  show();
  const head = h(
    "header",
    "odds-head",
    fan(["AS", "JH"]),
    h("h1", "", "Odds"),
    tabs,
    h("a", { class: "btn", href: "/" }, "Lobby"),
  );
  document.body.append(h("div", "room room-cloth", h("main", "odds", head, stage)));
}
