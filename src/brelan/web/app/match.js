// A match in play: the table itself, and the room's own tools around it.

import { el } from "../art/draw.js";
import { Coach, QUESTIONS } from "../coach/coach.js";
import { Table } from "../table/table.js";
import {
  clockControl,
  coachControl,
  fairDeal,
  playersList,
  runningScore,
  spectators,
} from "./company.js";
import { button, fill, h, notify, pane, reason } from "./dom.js";
import { invitation } from "./invite.js";
import { download, review } from "./records.js";
import { showRules } from "./rules.js";
import { callPlayer, chimeControl, markTitle } from "./turn-notice.js";

/** @typedef {import("./types.js").Company} Company */

const ICONS = {
  Chat: "M4 5h16v11h-9l-4 4v-4H4z",
  Table:
    "M9 11a3 3 0 1 0 0-6 3 3 0 1 0 0 6M3 19c0-7 12-7 12 0M15 5.5a3 3 0 0 1 0 5M18 14c2 1 3 3 3 5",
};

/** @type {(name: keyof typeof ICONS, click: () => void) => HTMLButtonElement} */
function tool(name, click) {
  const icon = el(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    el("path", { d: ICONS[name] }),
  );
  return h(
    "button",
    { type: "button", class: "tool", "data-tool": name, "aria-label": name, click },
    icon,
    h("span", {}, name),
  );
}

export class Match {
  #root = h("main", { class: "room-stage" });
  #details = h("div");
  #banner = h("div", { class: "room match-banner", role: "status" });
  #chatTool = tool("Chat", () => this.#toggleChat());
  #unread = 0;
  #number = 0;
  #wantsRematch = false;
  /** @type {string | null} */
  #down = null;
  #id;
  #company;
  #send;
  #chat;
  #chatPanel;
  #table;

  /**
   * @param {string} id
   * @param {Company} company
   * @param {import("./connection.js").Send} send
   * @param {import("./chat.js").Chat} chat
   */
  constructor(id, company, send, chat) {
    this.#id = id;
    this.#company = company;
    this.#send = send;
    this.#chat = chat;
    const keydown = (/** @type {KeyboardEvent} */ event) => {
      event.stopPropagation();
      if (event.key === "Escape") this.#toggleChat();
    };
    const close = button("×", () => this.#toggleChat(), { kind: "btn-close", label: "Close chat" });
    this.#chatPanel = h(
      "aside",
      { class: "room match-chat", hidden: true, keydown },
      h("header", { class: "pane-head" }, h("h2", {}, "Chat"), close),
      chat.node,
    );
    document.body.append(this.#root, this.#banner, this.#chatPanel);
    this.#table = new Table(this.#root, {
      play: (moves, number) => this.#request("play", { moves, number }),
      explain: (cards, source, target) => this.#request("explain", { cards, source, target }),
      ...(company.undo && company.you !== null
        ? { undo: () => this.#request("undo", { number: this.#number }) }
        : {}),
      recall: (before, scores) =>
        new Promise((resolve, reject) => send("recall", { before, scores }, { resolve, reject })),
      // A learner must have time to read, even with only one move.
      alone: !company.shared && !company.learn,
      race: send,
      again: () => this.#again(),
      rules: () => showRules(this.#company).catch((error) => notify(reason(error))),
      leave: () => location.assign("/"),
    });
    this.coach = new Coach(id, this.#table, company, send);
    if (company.shared) this.#table.toolbar.append(this.#chatTool);
    this.#table.toolbar.append(tool("Table", () => this.#showDetails()));
    this.#table.onYourTurn = () => callPlayer();
  }

  /** @param {Company} company */
  update(company) {
    this.#company = company;
    if (company.rematch && this.#wantsRematch) location.assign(`/t/${company.rematch}`);
    this.#table.setPlayers(company.seats.map(({ name, bot, absent }) => ({ name, bot, absent })));
    this.#showStatus();
    if (this.#details.isConnected) this.#fillDetails();
    const minded = company.stage === "playing" && company.seats[company.you ?? -1]?.bot;
    const back = () => this.#request("mind", { seat: company.you, bot: false });
    const gold = { kind: "btn-gold" };
    if (minded) {
      fill(this.#banner, "A bot has your seat.", button("Take it back", back, gold));
    } else if (company.rematch && company.shared) {
      fill(
        this.#banner,
        "A rematch is ready.",
        button("Go to it", () => this.#again(), gold),
      );
    } else fill(this.#banner);
  }

  /** @type {(scene: any, afresh: boolean) => void} */
  show(scene, afresh) {
    this.#number = scene.move_number;
    this.coach.meet(scene, afresh);
    if (afresh) this.#table.reset(scene);
    else this.#table.advance(scene);
    this.#root.dataset.move = scene.move_number;
    markTitle(this.#company.shared && scene.offers.length > 0 && !scene.race);
  }

  /** @type {(text: string, about: string) => void} */
  refuse(text, about) {
    if (about === "again") this.#wantsRematch = false;
    if (["play", "explain", "undo"].includes(about)) this.#table.refuse(text);
    else if (QUESTIONS.includes(about)) this.coach.refuse(text, about);
    else notify(text);
  }

  /** @type {(seat: number, seconds: number | null) => void} */
  setClock(seat, seconds) {
    this.#table.setClock(seat, seconds);
  }

  /** @param {number[]} seats those not yet ready for a race */
  waitFor(seats) {
    this.#table.race?.waitFor(seats);
  }

  /** @param {string | null} why */
  setDown(why) {
    this.#down = why;
    if (why) for (const seat of this.#company.seats.keys()) this.setClock(seat, null);
    this.#showStatus();
  }

  /** @param {import("./types.js").Line} line */
  hear({ name, text }) {
    if (!this.#chatPanel.hidden) return;
    this.#chatTool.dataset.unread = String(++this.#unread);
    notify(`${name}: ${text}`);
  }

  destroy() {
    this.#table.destroy();
  }

  /** @type {(type: string, fields?: object) => void} */
  #request(type, fields) {
    if (!this.#send(type, fields))
      this.refuse("The connection is lost, so that was not sent.", type);
  }

  #again() {
    if (this.#company.rematch) location.assign(`/t/${this.#company.rematch}`);
    else {
      this.#wantsRematch = true;
      this.#request("again");
    }
  }

  #showStatus() {
    this.#table.setStatus(this.#down ?? this.#company.trouble);
  }

  #toggleChat() {
    this.#chatPanel.hidden = !this.#chatPanel.hidden;
    this.#unread = 0;
    delete this.#chatTool.dataset.unread;
    this.#chat.scroll();
    (this.#chatPanel.hidden ? this.#chatTool : this.#chat.input).focus();
  }

  #showDetails() {
    this.#fillDetails();
    const invite = () => h("section", {}, h("h3", {}, "Invitation"), invitation(this.#id));
    pane("This table", "", this.#details, this.#company.shared && invite());
  }

  #fillDetails() {
    const company = this.#company;
    const about =
      company.stage === "over"
        ? "The whole match, with every card shown."
        : "Until the match ends, a record holds only what you have seen.";
    fill(
      this.#details,
      playersList(company, this.#send),
      spectators(company),
      company.shared && clockControl(company, this.#send),
      company.shared && coachControl(company, this.#send),
      company.shared && chimeControl(),
      runningScore(company),
      h(
        "section",
        {},
        h("h3", {}, "Record"),
        h("p", { class: "field-help" }, about),
        h(
          "p",
          { class: "room-row" },
          button("Download the record", () => download(this.#id)),
          company.stage === "over" && button("Step through", () => review(this.#id)),
        ),
      ),
      fairDeal(this.#id, company),
    );
  }
}
