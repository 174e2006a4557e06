// The chat log and its input.

import { form, h } from "../lib/dom.js";
import { stored } from "../lib/storage.js";

/**
 * @import {Send} from "../lib/api.js"
 * @import {ChatLine} from "../lib/protocol.js"
 */

const KEPT = 100;

export class Chat {
  /** @param {Send} send */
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
    const submit = () => {
      const text = this.input.value.trim();
      if (text && send({ type: "chat", text, name: stored("name") })) {
        [this.sent, this.input.value] = [text, ""];
      }
    };
    const entry = form("", submit, this.input, h("button", "btn", "Send"));
    this.node = h("div", "chat", this.log, entry);
  }

  /** @type {(lines: ChatLine[], isReset: boolean) => void} */
  add(lines, isReset) {
    if (isReset) this.log.replaceChildren();
    for (const { name, text, watching } of lines) {
      const tag = watching && h("span", "room-tag", "watching");
      this.log.append(h("p", "", h("b", "", h("bdi", "", name)), tag, " ", h("bdi", "", text)));
    }
    while (this.log.children.length > KEPT) this.log.firstChild?.remove();
    this.scroll();
  }

  scroll() {
    this.log.scrollTop = this.log.scrollHeight;
  }

  restoreRefusedLine() {
    this.input.value ||= this.sent;
  }
}
