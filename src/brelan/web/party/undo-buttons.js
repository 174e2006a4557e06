// Undo, Redo and Restart, in a patience.

import { button, h, set } from "../lib/dom.js";

export const UNDOING = ["undo", "redo", "restart"];

export class UndoButtons {
  #undo;
  #redo;
  #restart;

  /** @param {(type: "undo" | "redo" | "restart") => void} ask */
  constructor(ask) {
    const quiet = { class: "action quiet" };
    this.#undo = button({ ...quiet, "aria-keyshortcuts": "u" }, () => ask("undo"), "Undo");
    this.#redo = button({ ...quiet, "aria-keyshortcuts": "y" }, () => ask("redo"), "Redo");
    this.#restart = button(quiet, () => ask("restart"), "Restart");
    this.node = h("div", "undo-buttons", this.#undo, this.#redo, this.#restart);
  }

  /** They are never `disabled`, which would drop the focus of someone pressing one repeatedly.
   * @type {(moved: boolean, redo: boolean) => void} */
  enable(moved, redo) {
    for (const node of [this.#undo, this.#restart]) set(node, "aria-disabled", moved ? "" : "true");
    set(this.#redo, "aria-disabled", redo ? "" : "true");
  }
}
