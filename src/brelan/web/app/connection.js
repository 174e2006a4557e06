// The line to a table, which mends itself.

import { token } from "./api.js";

/**
 * @typedef {import("./types.js").Message | {type: "recalled"}} Message
 * @typedef {{resolve: (page: any) => void, reject: (error: Error) => void}} Reply
 * @typedef {(type: string, fields?: object, reply?: Reply) => boolean} Send
 */

const PING_MS = 10_000;
const LOST = "The connection is lost. Trying again…";
const UNANSWERED = "The connection is lost, so that could not be fetched.";

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #tries = 0;
  #heard = true;
  #ended = false;
  #retry = 0;
  /** For each `recall` in hand. The room answers them in order. @type {Reply[]} */
  #replies = [];
  #url;
  #on;

  /**
   * @param {string} table
   * @param {object} on
   * @param {(message: import("./types.js").Message) => void} on.message
   * @param {(why: string | null) => void} on.down null when it is up again
   * @param {(why: string, kept?: boolean) => void} on.ended
   */
  constructor(table, on) {
    this.#url = `${location.origin.replace(/^http/, "ws")}/api/tables/${table}/socket`;
    this.#on = on;
    this.#open();
    setInterval(() => this.#check(), PING_MS);
    const wake = () => {
      if (this.#socket) this.send("ping");
      else if (!document.hidden) this.#open();
    };
    addEventListener("online", wake);
    document.addEventListener("visibilitychange", wake);
  }

  /** Nothing is kept to send later: by then the table may have changed.
   * @type {Send} */
  send = (type, fields = {}, reply = undefined) => {
    if (this.#socket?.readyState !== WebSocket.OPEN) {
      reply?.reject(new Error(UNANSWERED));
      return false;
    }
    if (reply) this.#replies.push(reply);
    this.#socket.send(JSON.stringify({ type, ...fields }));
    return true;
  };

  end() {
    this.#ended = true;
    this.#hangUp();
  }

  #open() {
    if (this.#ended) return;
    this.#hangUp();
    const socket = new WebSocket(this.#url);
    [this.#socket, this.#heard] = [socket, true];
    socket.onopen = () => this.send("hello", { token: token() });
    socket.onclose = () => this.#lost(LOST);
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
  }

  /** @param {Message} message */
  #receive(message) {
    this.#heard = true;
    if (message.type === "recalled") this.#replies.shift()?.resolve(message);
    else if (message.type === "refusal" && message.about === "recall") {
      this.#replies.shift()?.reject(new Error(message.text));
    } else if (message.type !== "closed") {
      if (this.#tries) this.#on.down(null);
      this.#tries = 0;
      this.#on.message(message);
    } else if (message.retry) this.#lost(`${message.text} Trying again…`);
    else {
      this.end();
      this.#on.ended(message.text, message.kept);
    }
  }

  /** A socket that a sleeping phone left behind can look open for minutes. */
  #check() {
    if (!this.#socket) return;
    if (!this.#heard) this.#lost(LOST);
    else {
      this.#heard = false;
      this.send("ping");
    }
  }

  /** @param {string} why */
  #lost(why) {
    this.#hangUp();
    this.#on.down(why);
    // Spread out, so that a restarted server is not met by every browser at once.
    const wait = Math.min(4000, 250 * 2 ** this.#tries++) * (0.5 + Math.random());
    this.#retry = setTimeout(() => this.#open(), wait);
  }

  #hangUp() {
    clearTimeout(this.#retry);
    for (const reply of this.#replies.splice(0)) reply.reject(new Error(UNANSWERED));
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
    this.#socket = null;
  }
}
