// The Odds page: house rules and cards on one side, and what follows from them on the other.

import { ask, catalogue } from "../app/api.js";
import { button, fill, h, reason } from "../app/dom.js";
import { fan } from "../app/emblem.js";
import { Field, TermsForm } from "../app/terms-form.js";
import { Marks } from "./marks.js";
import { Sheets } from "./sheets.js";

/** @typedef {import("../app/types.js").Game} Game */
/** @typedef {{id: string, idle: string[], seated: boolean, takes: string[]}} Offer */

const SETTLE_MS = 250;

/** The fields for a dealer who may draw as he likes. */
function dealersRule() {
  const totals = Array.from({ length: 10 }, (_, n) => String(n + 12));
  const menu = h("select", {}, ...totals.map((n) => h("option", { selected: n === "17" }, n)));
  const stands = new Field("Stands on", menu);
  const soft = new Field("Hits it if soft", h("input", { type: "checkbox" }));
  const ranks = h("input", { type: "text", maxlength: 60, placeholder: "Nothing" });
  const doubles = new Field("Doubles on", ranks, "His first cards, such as A,T.");
  return {
    node: h("div", {}, h("h3", {}, "The dealer's rule"), stands.node, soft.node, doubles.node),
    read: () => ({
      dealer_stands: Number(stands.value),
      dealer_hits_soft: soft.value === "true",
      dealer_doubles: doubles.value,
    }),
  };
}

/** One game's form, cards and answer. It asks one question at a time, and only the latest. */
class Desk {
  #timer = 0;
  #asking = false;
  #stale = false;
  #sheets = new Sheets();
  #answer = h("div", { class: "odds-answer" });
  #trouble = h("div", { class: "odds-trouble", role: "alert" });
  #status = h("p", { class: "odds-status", role: "status" });

  /** @type {(game: Game, offer: Offer) => TermsForm} */
  static form(game, offer) {
    const options = game.options.filter((spec) => !offer.idle.includes(spec.name));
    const terms = { players: game.default_players, options: {}, level: "" };
    const form = new TermsForm({ ...game, options }, terms, []);
    form.node.querySelector("h3")?.remove(); // The panel has that title already.
    form.level.node.hidden = true;
    form.players.node.hidden = !offer.seated;
    form.node.hidden = options.length === 0;
    return form;
  }

  /**
   * @param {Game} game
   * @param {Offer} offer
   */
  constructor(game, offer) {
    const changed = () => this.#changed();
    this.game = game;
    this.terms = Desk.form(game, offer);
    this.marks = new Marks(offer.takes, changed);
    this.dealer = offer.takes.includes("dealer_stands") ? dealersRule() : null;
    const submit = (/** @type {Event} */ event) => event.preventDefault();
    const form = h("form", { input: changed, submit }, this.terms.node, this.dealer?.node);
    const open = matchMedia("(width > 900px)").matches;
    const rules = h(
      "details",
      { class: "odds-rules", open, hidden: this.terms.node.hidden },
      h("summary", {}, "House rules"),
      form,
    );
    const results = h("div", { class: "odds-results" }, this.#status, this.#trouble, this.#answer);
    const side = h("div", { class: "odds-side" }, this.marks.node, rules);
    this.node = h("div", { class: "odds-desk" }, side, results);
    this.#changed(0);
  }

  #changed(wait = SETTLE_MS) {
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
    const { players, options } = this.terms.read();
    const cards = this.marks.read();
    const question = { game: this.game.id, players, options, ...cards, ...this.dealer?.read() };
    try {
      const answer = await ask("odds", "POST", JSON.stringify(question));
      if (!this.#stale) this.#show(answer);
    } catch (error) {
      if (!this.#stale) this.#refused(reason(error));
    }
    this.#asking = false;
    if (this.#stale) this.#changed();
    else this.#busy(false);
  }

  /** @param {import("./sheets.js").Answer} answer */
  #show(answer) {
    this.marks.setPack(answer.pack);
    fill(this.#trouble);
    fill(this.#answer, ...this.#sheets.draw(answer));
  }

  /** The last figures go, since they are not those of the form. @param {string} text */
  #refused(text) {
    const again = button("Try again", () => this.#changed(0));
    fill(this.#answer);
    fill(this.#trouble, h("p", {}, text), again);
    if (text.startsWith("Option ")) this.terms.complain(text);
  }
}

export async function showOdds() {
  document.title = "Odds · Brelan";
  document.head.append(h("link", { rel: "stylesheet", href: "/static/odds/odds.css" }));
  /** @type {[import("../app/types.js").Catalogue, Offer[]]} */
  const [{ games }, offers] = await Promise.all([catalogue(), ask("odds")]);
  const offered = offers.flatMap((offer) =>
    games.filter(({ id }) => id === offer.id).map((game) => ({ game, offer })),
  );
  /** Kept, so that a game's marks are still there on coming back. @type {Map<string, Desk>} */
  const desks = new Map();
  const tabs = h("div", { class: "odds-games", role: "group", "aria-label": "Game" });
  const stage = h("div");

  function show() {
    const { game, offer } = offered.find((o) => `#${o.game.id}` === location.hash) ?? offered[0];
    const desk = desks.get(game.id) ?? new Desk(game, offer);
    desks.set(game.id, desk);
    const buttons = offered.map(({ game: { id, name } }) => {
      const node = button(name, () => location.replace(`#${id}`), { kind: "btn-family" });
      node.setAttribute("aria-pressed", String(id === game.id));
      return node;
    });
    fill(tabs, ...buttons);
    fill(stage, desk.node);
  }

  addEventListener("hashchange", show);
  show();
  const head = h(
    "header",
    { class: "odds-head" },
    fan(["AS", "JH"], ""),
    h("h1", {}, "Odds"),
    tabs,
    h("a", { class: "btn", href: "/" }, "Lobby"),
  );
  document.body.append(
    h("div", { class: "room room-cloth" }, h("main", { class: "odds" }, head, stage)),
  );
}
