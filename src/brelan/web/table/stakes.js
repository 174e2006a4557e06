// Bets that lie on their spots but have not been sent, and so may still be changed.

import { figure } from "./words.js";

/**
 * @import {AmountOffer} from "../lib/protocol.js"
 * @import {Picker} from "./picker.js"
 * @import {Turn} from "./turn.js"
 */

/** The move that ends a turn of several bets. */
const CLOSING = "done";

export class Stakes {
  /** Sums by account. They outlast a refusal, so that they can be mended. @type {Map<string, number>} */
  #laid = new Map();
  /** @type {Turn | null} */
  #turn = null;
  #number = -1;
  /** The move number at which the closing move is still to be made. */
  #closesAt = -1;
  #picker;

  /** @param {Picker} picker */
  constructor(picker) {
    this.#picker = picker;
  }

  /** Returns the closing move, if this turn is only the end of the last. @param {Turn} turn */
  begin(turn) {
    const { move_number: number, events } = turn.position.scene;
    if (number !== this.#number) this.clear();
    this.#turn = turn;
    this.#number = number;
    const due = number === this.#closesAt && events.every(({ type }) => type !== "move");
    this.#closesAt = -1;
    return due && this.several ? CLOSING : null;
  }

  clear() {
    this.#laid.clear();
  }

  /** Whether the turn takes a bet on each of several spots, or on just one. */
  get several() {
    return Boolean(this.#turn?.choices.some(({ move }) => move === CLOSING));
  }

  /** The offers with a bet laid, and their sums. A turn's only bet follows the picker.
   * @returns {[AmountOffer, number][]} */
  get bets() {
    return [...this.#laid].flatMap(([account, sum]) => {
      const offer = this.#turn?.amounts.find(({ target }) => target === account);
      return offer ? [[offer, this.several ? sum : this.#picker.amount(offer)]] : [];
    });
  }

  get total() {
    return this.bets.reduce((total, [, sum]) => total + sum, 0);
  }

  /** Why the bets cannot be sent, or "". */
  get problem() {
    const [offer] = this.bets[0] ?? [];
    return offer && !this.several ? this.#picker.problem(offer) : "";
  }

  get #chips() {
    const { accounts, scene } = this.#turn?.position ?? {};
    const stack = [...(accounts?.values() ?? [])].find(
      ({ role, owner }) => role === "stack" && owner === scene?.seat,
    );
    return stack?.amount ?? Number.POSITIVE_INFINITY;
  }

  /** Lay the picker's sum on a spot, or take it back if it lies there. Returns why not, or "".
   * @param {AmountOffer} offer */
  lay(offer) {
    const { target = "" } = offer;
    const sum = this.#picker.amount(offer);
    const [, lying = 0] = this.bets.find(([other]) => other === offer) ?? [];
    if (this.#laid.has(target) && Object.is(lying, sum)) {
      this.#laid.delete(target);
      return "";
    }
    const problem = this.#picker.problem(offer);
    if (problem) return problem;
    if (!this.several) this.clear();
    else if (this.total - lying + sum > this.#chips) {
      return `Your other bets leave ${figure(this.#chips - this.total + lying)}, not ${figure(sum)}.`;
    }
    this.#laid.set(target, sum);
    return "";
  }

  /** A refusal, in the table's words where the server's are about batches. @param {string} text */
  explain(text) {
    const early = this.bets.length > 1 && text.startsWith("A batch must end");
    return early ? "You may not bet on so many spots. Take one bet back." : text;
  }

  /** The moves that make the bets and end the turn. */
  send() {
    const { bets } = this;
    const moves = bets.map(([{ verb, words = "" }, sum]) => `${verb} ${sum} ${words}`.trimEnd());
    if (!this.several) return moves;
    // With no chips or no spot left, a game may end the turn itself, and would refuse the batch.
    const left = this.#chips - this.total;
    const open = this.#turn?.amounts.filter(
      (o) => !this.#laid.has(o.target ?? "") && o.low <= left,
    );
    if (open && open.length > 1) return [...moves, CLOSING];
    this.#closesAt = this.#number + moves.length;
    return moves;
  }
}
