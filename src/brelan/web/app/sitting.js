// A visit to one table: it passes the server's messages to the waiting room or to the match.

import { randomHex } from "./api.js";
import { Chat } from "./chat.js";
import { notePromise } from "./company.js";
import { Connection } from "./connection.js";
import { h, notify, showMessage } from "./dom.js";
import { Match } from "./match.js";
import { recordButtons } from "./records.js";
import { WaitingRoom } from "./waiting.js";

/** @param {string} id */
export function sitAt(id) {
  /** @type {WaitingRoom | null} */
  let waiting = null;
  /** @type {Match | null} */
  let match = null;
  // What has happened since the line last came up.
  let [contributed, started, chatted] = [false, false, false];
  const number = randomHex();
  const entering = h("p", { class: "room room-cloth room-message", role: "status" });
  document.body.append(entering);

  const connection = new Connection(id, { message: receive, down, ended });
  const send = connection.send;
  const chat = new Chat(send);
  addEventListener("brelan-playback", stop);

  function stop() {
    connection.end();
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

  /** @param {import("./types.js").Message} message */
  function receive(message) {
    switch (message.type) {
      case "company":
        if (message.stage === "waiting") wait(message);
        else play(message);
        break;
      case "reset":
      case "advance":
        match?.show(message.scene, message.type === "reset");
        break;
      case "notes":
      case "hinted":
      case "foreseen":
      case "reviewing":
      case "reviewed":
        match?.coach.hear(message);
        break;
      case "countdown":
        match?.setClock(message.seat, message.seconds);
        break;
      case "probe":
        send("echo");
        break;
      case "awaited":
        match?.waitFor(message.seats);
        break;
      case "lines":
        chat.add(message.lines, !chatted);
        if (chatted) match?.hear(message.lines[0]);
        chatted = true;
        break;
      case "refusal":
        if (message.about === "chat") chat.restore();
        if (match ?? waiting) (match ?? waiting)?.refuse(message.text, message.about);
        else ended(message.text);
        break;
    }
  }

  /** @param {import("./types.js").Company} company */
  function wait(company) {
    const { fairness, shared } = company;
    const member = company.host || company.you !== null;
    if (!member) contributed = false;
    else if (!contributed && !fairness?.yours) {
      if (fairness) notePromise(id, fairness.commitment, number);
      contributed = send("contribute", { randomness: number });
    }
    if (!shared) {
      if (!started) started = send("start");
      return;
    }
    if (!waiting) {
      waiting = new WaitingRoom(id, company, send, chat.node);
      entering.replaceWith(waiting.node);
      document.title = `${company.title} · Brelan`;
    }
    waiting.update(company);
  }

  /** @param {import("./types.js").Company} company */
  function play(company) {
    if (!match) {
      for (const node of [entering, waiting?.node, ...document.querySelectorAll("dialog")]) {
        node?.remove();
      }
      waiting = null;
      document.title = `${company.title} · Brelan`;
      match = new Match(id, company, send, chat);
      if (company.you === null) notify("You are watching, and see nobody's hand.");
    }
    match.update(company);
  }
}
