// A shared table before the start: seats, partners, house rules and the invitation.

import { catalogue, recall, remember } from "./api.js";
import {
  clockControl,
  coachControl,
  fairDeal,
  runningScore,
  seatWords,
  spectators,
} from "./company.js";
import { button, fill, h, notify, pane, reason } from "./dom.js";
import { fan } from "./emblem.js";
import { invitation } from "./invite.js";
import { gameOf, houseRules, showRules } from "./rules.js";
import { Field, nameInput, TermsForm } from "./terms-form.js";

/** @typedef {import("./types.js").Company} Company */

/** @type {(title: string, ...children: import("./dom.js").Child[]) => HTMLElement} */
const panel = (title, ...children) =>
  h("section", { class: "wait-panel" }, h("h2", {}, title), ...children);

export class WaitingRoom {
  #seats = h("div");
  #start = h("div", { class: "wait-start" });
  #terms = h("div");
  #extras = h("section", { class: "wait-panel" });
  #name = new Field("Your name", nameInput(recall("name")));
  /** @type {{form: TermsForm, dialog: HTMLDialogElement, sent: boolean} | null} */
  #editing = null;
  #table;
  #send;
  #company;

  /**
   * @param {string} table
   * @param {Company} company
   * @param {import("./types.js").Send} send
   * @param {HTMLElement} chat
   */
  constructor(table, company, send, chat) {
    this.#table = table;
    this.#send = send;
    this.#company = company;
    this.status = h("p", { class: "wait-status", role: "status" });
    this.#name.control.addEventListener("keydown", (event) => {
      const seats = this.#company.seats;
      const free = [seats.findIndex((s) => !s.name), seats.findIndex((s) => !s.human)];
      const seat = free.find((n) => n >= 0);
      if (/** @type {KeyboardEvent} */ (event).key === "Enter" && seat !== undefined)
        this.#sit(seat);
    });
    const head = h(
      "header",
      { class: "wait-head" },
      fan(["KC", "KH", "KS"], ""),
      h("h1", {}, company.title),
      button("Rules", () => showRules(this.#company)),
      h("a", { class: "btn", href: "/" }, "Lobby"),
    );
    const left = [
      panel("Seats", this.#name.node, this.#seats, this.#start),
      panel("House rules", this.#terms),
    ];
    const right = [panel("Invite friends", invitation(table)), panel("Chat", chat), this.#extras];
    const columns = [h("div", {}, ...left), h("div", {}, ...right)];
    const page = h(
      "main",
      { class: company.host ? "wait wait-hosting" : "wait" },
      head,
      this.status,
      ...columns,
    );
    this.node = h("div", { class: "room room-cloth" }, page);
  }

  /** @param {Company} company */
  update(company) {
    const before = this.#company;
    this.#company = company;
    if (this.#editing?.sent) this.#editing.dialog.close();
    if (!company.host && JSON.stringify(before.options) !== JSON.stringify(company.options)) {
      notify("The host has changed the house rules.");
    }
    if (!company.host && before.coach !== company.coach) {
      notify(`The host has switched the coach ${company.coach ? "on" : "off"}.`);
    }
    this.#name.node.hidden = company.you !== null;
    const lines = company.seats.map((_, n) => this.#line(n));
    fill(this.#seats, h("ol", { class: "room-list" }, ...lines), spectators(company));
    const free = company.seats.some((seat) => !seat.name);
    const hint = company.host
      ? free && "Bots will take the seats that are still free."
      : "The host will start the match.";
    fill(
      this.#start,
      company.host && button("Start the match", () => this.#send("start"), { kind: "btn-gold" }),
      h("p", { class: "field-help" }, hint),
    );
    fill(this.#extras, runningScore(company), fairDeal(this.#table, company));
    gameOf(company).then(
      (game) =>
        fill(
          this.#terms,
          houseRules(this.#company, game),
          h("p", { class: "field-help" }, `Bots play at the ${this.#company.level} level.`),
          company.host && button("Change the house rules", () => this.#edit()),
          clockControl(this.#company, this.#send),
          coachControl(this.#company, this.#send),
        ),
      (error) => notify(reason(error)),
    );
  }

  /** @type {(text: string, about: string) => void} */
  refuse(text, about) {
    if (about === "rules" && this.#editing) {
      this.#editing.sent = false;
      this.#editing.form.complain(text);
    } else if (about === "sit" && this.#company.you === null) this.#name.complain(text);
    else notify(text);
  }

  /** @param {number} seat */
  #sit(seat) {
    const { you, seats } = this.#company;
    const name = you === null ? this.#name.value : seats[you].name;
    if (!name) this.#name.complain("Give a name first.");
    else this.#send("sit", { seat, name: remember("name", name) });
  }

  /** @param {number} n */
  #line(n) {
    const { seats, you, host } = this.#company;
    const seat = seats[n];
    /** @type {(text: string, action: () => unknown, kind?: string) => HTMLElement} */
    const act = (text, action, kind = "btn-quiet") =>
      button(text, action, { kind, label: `${text}: seat ${n + 1}` });
    const arrange = (/** @type {boolean} */ bot) => () => this.#send("arrange", { seat: n, bot });
    const up = () => this.#send("swap", { seat: n, other: n - 1 });
    const sides = new Set(seats.map(({ side }) => side)).size;
    const side = sides < seats.length ? `wait-side-${seat.side % 4}` : "";
    const inviting = you === null && !seat.name;
    return h(
      "li",
      {},
      h("span", { class: `wait-number ${side}` }, String(n + 1)),
      seatWords(this.#company, n),
      h(
        "div",
        { class: "wait-deeds" },
        !seat.human && act("Sit here", () => this.#sit(n), inviting ? "btn-gold" : "btn-quiet"),
        host && !seat.name && act("Add a bot", arrange(true)),
        n === you && act("Stand up", arrange(false)),
        host && n !== you && seat.name && act("Remove", arrange(false)),
        host && n > 0 && seat.name && act("Move up", up),
      ),
    );
  }

  async #edit() {
    const { seats, options, level } = this.#company;
    const [game, { levels }] = [await gameOf(this.#company), await catalogue()];
    const form = new TermsForm(game, { players: seats.length, options, level }, levels);
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      // The company that answers this closes the dialog.
      if (this.#editing) this.#editing.sent = this.#send("rules", form.read());
    };
    const foot = h("footer", {}, form.error, h("button", { class: "btn btn-gold" }, "Save"));
    const fields = h("div", { class: "terms-fields" }, form.node);
    const dialog = pane(
      game.name,
      "pane-form",
      h("form", { class: "terms", submit }, fields, foot),
    );
    dialog.addEventListener("close", () => {
      this.#editing = null;
    });
    this.#editing = { form, dialog, sent: false };
  }
}
