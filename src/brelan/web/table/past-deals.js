// The server's drawings of deals that have been played, fetched a page at a time.

import { fetchDeal } from "../lib/api.js";

/** @import {DealPage, Scene, WireEvent} from "../lib/protocol.js" */

/** As in room/past_deals.py. */
const PAGE_STEPS = 40;
const PAGES_KEPT = 30;

export class PastDeals {
  /** @type {Map<string, Promise<DealPage>>} */
  #pages = new Map();
  #source;

  /** @param {string} source `tables/ID` or `records/KEY` */
  constructor(source) {
    this.#source = source;
  }

  /** The page on which play begins. @param {number} line of the score sheet, from 1 */
  async opening(line) {
    const page = await fetchDeal(`${this.#source}/deals/${line}`);
    this.#pages.set(`${line}?page=${page.first / PAGE_STEPS}`, Promise.resolve(page));
    return page;
  }

  /** A step's scene, and the deal's events before the scene's own.
   * @type {(line: number, step: number) => Promise<{scene: Scene, earlier: WireEvent[]}>} */
  async step(line, step) {
    const key = `${line}?page=${Math.floor(step / PAGE_STEPS)}`;
    const asked = this.#pages.get(key) ?? fetchDeal(`${this.#source}/deals/${key}`);
    this.#pages.delete(key);
    this.#pages.set(key, asked);
    if (this.#pages.size > PAGES_KEPT) this.#pages.delete([...this.#pages.keys()][0]);
    const { first, scenes, earlier } = await asked.catch((error) => {
      this.#pages.delete(key);
      throw error;
    });
    const before = scenes.slice(0, step - first).flatMap((scene) => scene.events);
    return { scene: scenes[step - first], earlier: [...earlier, ...before] };
  }
}
