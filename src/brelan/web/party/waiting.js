// A shared table before the start: seats, partners, house rules and the invitation.

import { fan } from "../art/emblem.js";
import { catalogue } from "../lib/api.js";
import { fill, form, h } from "../lib/dom.js";
import { store, stored } from "../lib/storage.js";
import { errorText, notify, openDialog, textButton } from "../lib/ui.js";
import { Field, nameInput, OptionsForm } from "../lobby/options-form.js";
import { gameOf, houseRules, showRules } from "../lobby/rules.js";
import { invitation } from "./invite.js";
import {
  clockControl,
  coachControl,
  fairDeal,
  runningScore,
  seatLabel,
  spectators,
} from "./roster.js";

/**
 * @import {Send} from "../lib/api.js"
 * @import {Roster} from "../lib/protocol.js"
 */

/** @type {(title: string, ...children: import("../lib/dom.js").Child[]) => HTMLElement} */
const panel = (title, ...children) => h("section", "wait-panel", h("h2", "", title), ...children);

export class WaitingRoom {
  #seats = h("div");
  #start = h("div", "wait-start");
  #setup = h("div");
  #extras = h("section", "wait-panel");
  #name = new Field("Your name", nameInput(stored("name")));
  /** @type {{editor: OptionsForm, dialog: HTMLDialogElement, sent: boolean} | null} */
  #editing = null;
  #table;
  #send;
  #roster;

  /** @param {string} table @param {Roster} roster @param {Send} send @param {HTMLElement} chat */
  constructor(table, roster, send, chat) {
    this.#table = table;
    this.#send = send;
    this.#roster = roster;
    this.status = h("p", { class: "wait-status", role: "status" });
    this.#name.control.addEventListener("keydown", (event) => {
      const seats = this.#roster.seats;
      const free = [seats.findIndex((s) => !s.name), seats.findIndex((s) => !s.human)];
      const seat = free.find((n) => n >= 0);
      if (/** @type {KeyboardEvent} */ (event).key === "Enter" && seat !== undefined)
        this.#sit(seat);
    });
    const head = h(
      "header",
      "wait-head",
      fan(["KC", "KH", "KS"]),
      h("h1", "", roster.title),
      textButton("Rules", () => showRules(this.#roster)),
      h("a", { class: "btn", href: "/" }, "Lobby"),
    );
    const left = [
      panel("Seats", this.#name.node, this.#seats, this.#start),
      panel("House rules", this.#setup),
    ];
    const right = [panel("Invite friends", invitation(table)), panel("Chat", chat), this.#extras];
    const columns = [h("div", "", ...left), h("div", "", ...right)];
    const kind = roster.host ? "wait wait-hosting" : "wait";
    const page = h("main", kind, head, this.status, ...columns);
    this.node = h("div", "room room-cloth", page);
  }

  /** @param {Roster} roster */
  update(roster) {
    const before = this.#roster;
    this.#roster = roster;
    if (this.#editing?.sent) this.#editing.dialog.close();
    if (!roster.host && JSON.stringify(before.options) !== JSON.stringify(roster.options)) {
      notify("The host has changed the house rules.");
    }
    if (!roster.host && before.coach !== roster.coach) {
      notify(`The host has switched the coach ${roster.coach ? "on" : "off"}.`);
    }
    this.#name.node.hidden = roster.you !== null;
    const lines = roster.seats.map((_, n) => this.#line(n));
    fill(this.#seats, h("ol", "room-list", ...lines), spectators(roster));
    const free = roster.seats.some((seat) => !seat.name);
    const hint = roster.host
      ? free && "Bots will take the seats that are still free."
      : "The host will start the match.";
    fill(
      this.#start,
      roster.host &&
        textButton("Start the match", () => this.#send({ type: "start" }), { kind: "btn-gold" }),
      h("p", "field-help", hint),
    );
    fill(this.#extras, runningScore(roster), fairDeal(this.#table, roster));
    gameOf(roster).then(
      (game) =>
        fill(
          this.#setup,
          houseRules(this.#roster, game),
          h("p", "field-help", `Bots play at the ${this.#roster.level} level.`),
          roster.host && textButton("Change the house rules", () => this.#edit()),
          clockControl(this.#roster, this.#send),
          coachControl(this.#roster, this.#send),
        ),
      (error) => notify(errorText(error)),
    );
  }

  /** @type {(text: string, about: string) => void} */
  refuse(text, about) {
    if (about === "rules" && this.#editing) {
      this.#editing.sent = false;
      this.#editing.editor.showError(text);
    } else if (about === "sit" && this.#roster.you === null) this.#name.showError(text);
    else notify(text);
  }

  /** @param {number} seat */
  #sit(seat) {
    const { you, seats } = this.#roster;
    const name = you === null ? this.#name.value : seats[you].name;
    if (!name) this.#name.showError("Give a name first.");
    else this.#send({ type: "sit", seat, name: store("name", name) });
  }

  /** @param {number} n */
  #line(n) {
    const { seats, you, host } = this.#roster;
    const seat = seats[n];
    /** @type {(text: string, action: () => unknown, kind?: string) => HTMLElement} */
    const act = (text, action, kind = "btn-quiet") =>
      textButton(text, action, { kind, label: `${text}: seat ${n + 1}` });
    const arrange = (/** @type {boolean} */ bot) => () =>
      this.#send({ type: "arrange", seat: n, bot });
    const up = () => this.#send({ type: "swap", seat: n, other: n - 1 });
    const sides = new Set(seats.map(({ side }) => side)).size;
    const side = sides < seats.length ? `wait-side-${seat.side % 4}` : "";
    const inviting = you === null && !seat.name;
    return h(
      "li",
      "",
      h("span", `wait-number ${side}`, String(n + 1)),
      seatLabel(this.#roster, n),
      h(
        "div",
        "wait-actions",
        !seat.human && act("Sit here", () => this.#sit(n), inviting ? "btn-gold" : "btn-quiet"),
        host && !seat.name && act("Add a bot", arrange(true)),
        n === you && act("Stand up", arrange(false)),
        host && n !== you && seat.name && act("Remove", arrange(false)),
        host && n > 0 && seat.name && act("Move up", up),
      ),
    );
  }

  async #edit() {
    const { seats, options, level } = this.#roster;
    const [game, { levels }] = [await gameOf(this.#roster), await catalogue()];
    const editor = new OptionsForm(game, { players: seats.length, options, level }, levels);
    const save = () => {
      // The next roster closes the dialog.
      if (this.#editing) this.#editing.sent = this.#send({ type: "rules", ...editor.read() });
    };
    const foot = h("footer", "", editor.error, h("button", "btn btn-gold", "Save"));
    const fields = h("div", "options-fields", editor.node);
    const dialog = openDialog(game.name, "pane-form", form("options-form", save, fields, foot));
    dialog.addEventListener("close", () => {
      this.#editing = null;
    });
    this.#editing = { editor, dialog, sent: false };
  }
}
