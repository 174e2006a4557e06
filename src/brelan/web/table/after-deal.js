// What follows a deal: looking back at it, and keeping its account through a reload.

import { button } from "../lib/dom.js";
import { errorText, notify } from "../lib/ui.js";
import { lookBack } from "./look-back.js";

/**
 * @import {End, Scene} from "../lib/protocol.js"
 * @import {Log} from "./log.js"
 * @import {Table} from "./table.js"
 */

const KEY = "brelan.account";

/** Where storage is blocked or full, a reload just goes on to the next deal.
 * @type {<T>(use: (storage: Storage) => T) => T | undefined} */
function inSession(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

export class AfterDeal {
  #opening = false;
  #id;
  #log;
  #newTable;

  /** @param {string} id @param {Log} log @param {(parent: HTMLElement) => Table} newTable */
  constructor(id, log, newTable) {
    this.#id = id;
    this.#log = log;
    this.#newTable = newTable;
  }

  /** Open the deal of a line of the score sheet. @param {End} end */
  async lookBack(end) {
    if (this.#opening) return;
    this.#opening = true;
    const log = this.#log;
    try {
      // Thrown-in deals share a number, so the server is asked by the line's place.
      await log.fetchAllEnds();
      const line = log.ends.indexOf(end) + 1 || log.ends.findLastIndex(sameAs(end)) + 1;
      await lookBack(this.#id, line, log.words.players, this.#newTable);
    } catch (error) {
      notify(errorText(error));
    } finally {
      this.#opening = false;
    }
  }

  /** For the deal that has just ended. */
  button() {
    const end = this.#log.ends.at(-1);
    return end && button("action quiet", () => this.lookBack(end), "Look back");
  }

  /** Remember, until `dismiss`, the scene under the account that is showing. @param {Scene} scene */
  keep(scene) {
    const end = scene.events.at(-1);
    if (end !== this.#log.ends.at(-1)) return;
    const kept = JSON.stringify({ id: this.#id, closing: { ...scene, events: [end] } });
    inSession((storage) => storage.setItem(KEY, kept));
  }

  dismiss() {
    inSession((storage) => storage.removeItem(KEY));
  }

  /** If the latest deal's account was never dismissed, split a scene as it came in play: the
   * events before that deal's end, its closing scene, and all that has followed.
   * @param {Scene} scene */
  resume(scene) {
    /** @type {{id: string, closing: Scene} | null | undefined} */
    const kept = inSession((storage) => JSON.parse(storage.getItem(KEY) ?? "null"));
    const at = scene.events.findLastIndex((event) => event.type === "end");
    if (kept?.id !== this.#id || kept.closing.seat !== scene.seat || scene.outcome) return null;
    const { closing } = kept;
    if (!sameAs(closing.events[0])(scene.events[at])) return null;
    const rest = { ...scene, events: scene.events.slice(at + 1) };
    return { before: scene.events.slice(0, at), closing, rest };
  }
}

/** @type {(one: unknown) => (other: unknown) => boolean} */
const sameAs = (one) => (other) => JSON.stringify(one) === JSON.stringify(other);
