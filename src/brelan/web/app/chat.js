// Table talk.

import { recall } from "./api.js";
import { h } from "./dom.js";

const KEPT = 100;

export class Chat {
  /** @param {import("./types.js").Send} send */
  constructor(send) {
    this.log = h("div", { class: "chat-lines", role: "log", "aria-label": "Chat", tabindex: 0 });
    this.input = h("input", {
      type: "text",
      maxlength: 300,
      placeholder: "Say something",
      "aria-label": "Say something",
      autocomplete: "off",
    });
    this.sent = "";
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const text = this.input.value.trim();
      if (text && send("chat", { text, name: recall("name") })) {
        [this.sent, this.input.value] = [text, ""];
      }
    };
    const form = h("form", { submit }, this.input, h("button", { class: "btn" }, "Send"));
    this.node = h("div", { class: "chat" }, this.log, form);
  }

  /** @type {(lines: import("./types.js").Line[], afresh: boolean) => void} */
  add(lines, afresh) {
    if (afresh) this.log.replaceChildren();
    for (const { name, text, watching } of lines) {
      const tag = watching && h("span", { class: "room-tag" }, "watching");
      this.log.append(h("p", {}, h("b", {}, h("bdi", {}, name)), tag, " ", h("bdi", {}, text)));
    }
    while (this.log.children.length > KEPT) this.log.firstChild?.remove();
    this.scroll();
  }

  scroll() {
    this.log.scrollTop = this.log.scrollHeight;
  }

  /** Give back a line that the server refused. */
  restore() {
    this.input.value ||= this.sent;
  }
}
