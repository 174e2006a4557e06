// A match in play: connects the table and the coach to the socket, and adds chat and details.

import { Coach, QUESTIONS } from "../coach/coach.js";
import { NOT_SENT } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { errorText, notify, openDialog, textButton } from "../lib/ui.js";
import { download, review } from "../lobby/records.js";
import { showRules } from "../lobby/rules.js";
import { tool } from "../table/shell.js";
import { Table } from "../table/table.js";
import { invitation } from "./invite.js";
import { OwnPace } from "./own-pace.js";
import {
  clockControl,
  coachControl,
  fairDeal,
  playersList,
  runningScore,
  spectators,
} from "./roster.js";
import { alertPlayer, chimeControl, markTitle } from "./turn-notice.js";
import { UNDOING, UndoButtons } from "./undo-buttons.js";

/** @import {ChatLine, Request, Roster, Scene, ServerMessage} from "../lib/protocol.js" */

export class Match {
  #root = h("main", "room-stage");
  #details = h("div");
  #banner = h("div", { class: "room match-banner", role: "status" });
  #chatTool = tool("Chat", () => this.#toggleChat());
  #unread = 0;
  #number = 0;
  #wantsRematch = false;
  /** @type {string | null} */
  #down = null;
  #id;
  #roster;
  #send;
  #chat;
  #chatPanel;
  #table;
  #coach;
  #pace;
  /** @type {UndoButtons | null} */
  #undoButtons = null;

  /**
   * @param {string} id
   * @param {Roster} roster
   * @param {import("./connection.js").Connection} connection
   * @param {import("./chat.js").Chat} chat
   */
  constructor(id, roster, { send, fetchPage }, chat) {
    this.#id = id;
    this.#roster = roster;
    this.#send = send;
    this.#chat = chat;
    const keydown = (/** @type {KeyboardEvent} */ event) => {
      event.stopPropagation();
      if (event.key === "Escape") this.#toggleChat();
    };
    const toggle = () => this.#toggleChat();
    const close = textButton("×", toggle, { kind: "btn-close", label: "Close chat" });
    this.#chatPanel = h(
      "aside",
      { class: "room match-chat", hidden: true, keydown },
      h("header", "pane-head", h("h2", "", "Chat"), close),
      chat.node,
    );
    document.body.append(this.#root, this.#banner, this.#chatPanel);
    if (roster.undo && roster.you !== null) {
      this.#undoButtons = new UndoButtons((type) => this.#request({ type, number: this.#number }));
    }
    this.#table = new Table(this.#root, {
      id,
      play: (moves, number) => this.#request({ type: "play", moves, number }),
      explain: (cards, source, target) => this.#request({ type: "explain", cards, source, target }),
      idle: (scene) => this.#pace.idle(scene),
      recall: (before, scores) => fetchPage({ type: "recall", before, scores }),
      // A learner must have time to read, even with only one move.
      alone: !roster.shared && !roster.learn,
      race: send,
      again: () => this.#again(),
      rules: () => showRules(this.#roster).catch((error) => notify(errorText(error))),
      leave: () => location.assign("/"),
    });
    this.#pace = new OwnPace(this.#table, send);
    this.#coach = new Coach(id, this.#table, roster, send);
    if (roster.shared) this.#table.toolbar.append(this.#chatTool);
    this.#table.toolbar.append(tool("Table", () => this.#showDetails()));
    this.#table.onYourTurn = alertPlayer;
  }

  /** @param {Roster} roster */
  update(roster) {
    this.#roster = roster;
    if (roster.rematch && this.#wantsRematch) location.assign(`/t/${roster.rematch}`);
    this.#table.setPlayers(roster.seats.map(({ name, bot, absent }) => ({ name, bot, absent })));
    this.#showStatus();
    this.#undoButtons?.enable(this.#number > 0, roster.redo);
    if (this.#details.isConnected) this.#fillDetails();
    const seat = roster.you ?? -1;
    const back = () => this.#request({ type: "mind", seat, bot: false });
    const gold = { kind: "btn-gold" };
    if (roster.stage === "playing" && roster.seats[seat]?.bot) {
      fill(this.#banner, "A bot has your seat.", textButton("Take it back", back, gold));
    } else if (roster.rematch && roster.shared) {
      const go = textButton("Go to it", () => this.#again(), gold);
      fill(this.#banner, "A rematch is ready.", go);
    } else fill(this.#banner);
  }

  /** @param {ServerMessage} message */
  receive(message) {
    if (message.type === "reset") this.#show(message.scene, true);
    else if (message.type === "advance") this.#show(message.scene, false);
    else if (message.type === "countdown") this.#table.setClock(message.seat, message.seconds);
    else if (message.type === "awaited") this.#table.race?.waitFor(message.seats);
    else this.#coach.receive(message);
  }

  /** @type {(scene: Scene, isReset: boolean) => void} */
  #show(scene, isReset) {
    this.#number = scene.move_number;
    this.#coach.prepare(scene, isReset);
    // A match that starts while we are connected begins with an advance.
    const afresh = isReset || !("move" in this.#root.dataset);
    this.#pace.prepare(scene, afresh);
    if (afresh) this.#reset(scene);
    else this.#table.advance(scene);
    this.#pace.draw();
    this.#undoButtons?.enable(this.#number > 0, this.#roster.redo);
    this.#root.dataset.move = String(scene.move_number);
    markTitle(this.#roster.shared && scene.offers.length > 0 && !scene.race);
  }

  /** The table empties its footer, so the buttons and their focus are put back.
   * @param {Scene} scene */
  #reset(scene) {
    const focused = document.activeElement;
    this.#table.reset(scene);
    if (!this.#undoButtons) return;
    const { node } = this.#undoButtons;
    this.#table.footer.prepend(node);
    if (focused instanceof HTMLElement && node.contains(focused)) focused.focus();
  }

  /** @type {(text: string, about: string) => void} */
  refuse(text, about) {
    if (about === "again") this.#wantsRematch = false;
    if (["play", "explain", ...UNDOING].includes(about)) this.#table.refuse(text);
    else if (QUESTIONS.includes(about)) this.#coach.refuse(text, about);
    else notify(text);
  }

  /** @param {string | null} why */
  setDown(why) {
    this.#down = why;
    if (why) for (const seat of this.#roster.seats.keys()) this.#table.setClock(seat, null);
    this.#showStatus();
  }

  /** @param {ChatLine} line */
  notifyChat({ name, text }) {
    if (!this.#chatPanel.hidden) return;
    this.#chatTool.dataset.unread = String(++this.#unread);
    notify(`${name}: ${text}`);
  }

  destroy() {
    this.#table.destroy();
  }

  /** @param {Request} request */
  #request(request) {
    if (!this.#send(request)) this.refuse(NOT_SENT, request.type);
  }

  #again() {
    if (this.#roster.rematch) location.assign(`/t/${this.#roster.rematch}`);
    else {
      this.#wantsRematch = true;
      this.#request({ type: "again" });
    }
  }

  #showStatus() {
    this.#table.setStatus(this.#down ?? this.#roster.trouble);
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
    const invite = () => h("section", "", h("h3", "", "Invitation"), invitation(this.#id));
    openDialog("This table", "", this.#details, this.#roster.shared && invite());
  }

  #fillDetails() {
    const roster = this.#roster;
    const about =
      roster.stage === "over"
        ? "The whole match, with every card shown."
        : "Until the match ends, a record holds only what you have seen.";
    fill(
      this.#details,
      playersList(roster, this.#send),
      spectators(roster),
      roster.shared && clockControl(roster, this.#send),
      roster.shared && coachControl(roster, this.#send),
      roster.shared && chimeControl(),
      runningScore(roster),
      h(
        "section",
        "",
        h("h3", "", "Record"),
        h("p", "field-help", about),
        h(
          "p",
          "room-row",
          textButton("Download the record", () => download(this.#id)),
          roster.stage === "over" && textButton("Step through", () => review(this.#id)),
        ),
      ),
      fairDeal(this.#id, roster),
    );
  }
}
