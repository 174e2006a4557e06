// The page of one table: routes the server's messages to the waiting room or the match.

import { h } from "../lib/dom.js";
import { randomHex } from "../lib/storage.js";
import { notify, showMessage } from "../lib/ui.js";
import { recordButtons } from "../lobby/records.js";
import { Chat } from "./chat.js";
import { Connection } from "./connection.js";
import { Match } from "./match.js";
import { saveCommitment } from "./roster.js";
import { WaitingRoom } from "./waiting.js";
import { keepAwake } from "./wake-lock.js";

/** @import {Roster, ServerMessage} from "../lib/protocol.js" */

/** @param {string} id */
export function joinTable(id) {
  /** @type {WaitingRoom | null} */
  let waiting = null;
  /** @type {Match | null} */
  let match = null;
  // These are reset on every reconnection.
  let [contributed, started, chatted] = [false, false, false];
  const number = randomHex();
  const entering = h("p", { class: "room room-cloth room-message", role: "status" });
  document.body.append(entering);

  const connection = new Connection(id, { message: receive, down, ended });
  const send = connection.send;
  const chat = new Chat(send);
  const letSleep = keepAwake();
  addEventListener("brelan-playback", stop);

  function stop() {
    connection.end();
    letSleep();
    match?.destroy();
  }

  /** @type {(why: string, kept?: boolean) => Promise<void>} */
  async function ended(why, kept) {
    stop();
    showMessage(why);
    if (kept) document.querySelector(".room-message p")?.after(...(await recordButtons(id)));
  }

  /** @param {string | null} why */
  function down(why) {
    if (why) [contributed, started, chatted] = [false, false, false];
    if (match) match.setDown(why);
    else (waiting?.status ?? entering).textContent = why;
  }

  /** @param {ServerMessage} message */
  function receive(message) {
    switch (message.type) {
      case "company":
        if (message.stage === "waiting") wait(message);
        else play(message);
        break;
      case "probe":
        send({ type: "echo" });
        break;
      case "lines":
        chat.add(message.lines, !chatted);
        if (chatted) match?.notifyChat(message.lines[0]);
        chatted = true;
        break;
      case "refusal":
        if (message.about === "chat") chat.restoreRefusedLine();
        if (match ?? waiting) (match ?? waiting)?.refuse(message.text, message.about);
        else ended(message.text);
        break;
      default:
        match?.receive(message);
    }
  }

  /** @param {Roster} roster */
  function wait(roster) {
    const { fairness, shared } = roster;
    const member = roster.host || roster.you !== null;
    if (!member) contributed = false;
    else if (!contributed && !fairness?.yours) {
      if (fairness) saveCommitment(id, fairness.commitment, number);
      contributed = send({ type: "contribute", randomness: number });
    }
    if (!shared) {
      if (!started) started = send({ type: "start" });
      return;
    }
    if (!waiting) {
      waiting = new WaitingRoom(id, roster, send, chat.node);
      entering.replaceWith(waiting.node);
      document.title = `${roster.title} · Brelan`;
    }
    waiting.update(roster);
  }

  /** @param {Roster} roster */
  function play(roster) {
    if (!match) {
      for (const node of [entering, waiting?.node, ...document.querySelectorAll("dialog")]) {
        node?.remove();
      }
      waiting = null;
      document.title = `${roster.title} · Brelan`;
      match = new Match(id, roster, connection, chat);
      if (roster.you === null) notify("You are watching, and see nobody's hand.");
    }
    match.update(roster);
    if (roster.stage === "over") letSleep();
  }
}
