// The strip along the foot of the page: what is asked of you, and the buttons that answer.

import { button, fill, h, set, styled } from "./dom.js";
import { Picker } from "./picker.js";
import { figure, suited } from "./words.js";

/**
 * @import {Child} from "./dom.js"
 * @import {Card} from "./position.js"
 * @import {Play, Turn} from "./turn.js"
 * @import {Words} from "./words.js"
 * @typedef {{play: (moves: string[]) => void, select: (cards: Card[]) => void}} Hands
 */

export class Dock {
  #prompt = h("p", { class: "prompt", role: "status" });
  #hint = h("p", "hint");
  #refusal = h("p", { class: "refusal", role: "alert" });
  #controls = h("div", "controls");
  /** For the deal's account, where there is no room beside the table. */
  slip = h("div", "slip-holder");
  /** For buttons that outlast a turn. */
  standing = h("div", "standing");
  node = h(
    "section",
    { class: "dock", "aria-label": "Your move" },
    this.#refusal,
    this.slip,
    h("div", "asking", this.#prompt, this.#hint),
    this.#controls,
    this.standing,
  );
  picker = new Picker();
  #timer = 0;
  #suggested = -1;

  /** @param {Words} words */
  constructor(words) {
    this.words = words;
  }

  /** @type {(prompt: string, yours?: boolean, ...controls: Child[]) => void} */
  show(prompt, yours = false, ...controls) {
    if (this.#prompt.textContent !== prompt) fill(this.#prompt, ...suited(prompt));
    this.node.classList.toggle("yours", yours);
    fill(this.#hint);
    fill(this.#controls, ...controls);
    const taken = new Set("u");
    for (const node of this.#controls.querySelectorAll("button.action")) {
      const key = [...(node.textContent ?? "").toLowerCase()].find(
        (letter) => /[a-z]/.test(letter) && !taken.has(letter),
      );
      if (!key) continue;
      taken.add(key);
      set(node, "aria-keyshortcuts", key);
    }
  }

  /** @param {string} text */
  refuse(text) {
    clearTimeout(this.#timer);
    fill(this.#refusal, ...(text ? suited(text) : []));
    if (text) this.#timer = setTimeout(() => fill(this.#refusal), 3500 + text.length * 40);
  }

  /** @type {(prompt: string, turn: Turn, hands: Hands) => void} */
  offer(prompt, turn, hands) {
    const { batch, selected } = turn;
    const closing = turn.choices.find((choice) => choice.move === batch?.batch?.then);
    const choices = turn.choices.filter((choice) => choice !== closing);
    const plain = choices.filter((choice) => !choice.cell);
    const aside = turn.position.scene.setting.template === "patience" && turn.plays.length > 0;
    const kind = plain.length > 8 ? "compact" : aside ? "quiet" : "";
    const actions = [
      ...this.#withCards(turn, hands),
      ...plain.map((choice) => this.#action(choice, hands, kind)),
    ];
    if (batch?.batch) {
      const { least, most } = batch.batch;
      const moves = turn.batchMoves;
      const count = least === most ? `${selected.length} of ${most}` : selected.length || "";
      const label = closing && !selected.length ? closing.label : `${batch.label} ${count}`;
      const confirm = button(
        "action main",
        () => moves && hands.play(moves),
        this.words.say(label),
      );
      confirm.disabled = !moves;
      confirm.dataset.confirm = "batch";
      actions.unshift(confirm);
    }
    const { picker, stakes } = this.#amounts(turn, hands);
    const bids = choices.flatMap(({ cell, ...choice }) => {
      if (!cell) return [];
      const place = { "grid-area": `${cell[0] + 1 - topRow(turn)} / ${cell[1] + 1}` };
      return [styled(this.#action(choice, hands, "bid"), place)];
    });
    const all = [...actions, ...stakes];
    if (all.length === 1 && !turn.plays.length) all[0].classList.add("main");
    this.show(
      prompt,
      true,
      picker,
      bids.length > 0 &&
        h("div", { class: "bidding-box", role: "group", "aria-label": "Bids" }, ...bids),
      all.length > 0 && h("div", "actions", ...all),
    );
    if (stakes.some((node) => node.matches(".on-spot")))
      fill(this.#hint, "Choose a sum, then a spot on the cloth.");
    // There is no pointer to hover with on a phone, so a lone hint is simply shown.
    const hinted = (selected.length ? turn.exactly() : plain).filter((move) => move.hint);
    if (hinted.length === 1)
      fill(this.#hint, this.words.say(`${hinted[0].label}: ${hinted[0].hint}`));
  }

  /** @type {(move: {move: string, label: string, hint?: string}, hands: Hands, kind: string, ...more: Child[]) => HTMLButtonElement} */
  #action({ move, label, hint }, hands, kind, ...more) {
    const words = h("span", "", ...suited(this.words.say(label)));
    const kinds = kind === "bid" ? kind : `action ${kind}`;
    const node = button(kinds, () => hands.play([move]), words, ...more);
    node.dataset.move = move;
    return this.#hinted(node, hint);
  }

  /** @type {(node: HTMLButtonElement, hint?: string) => HTMLButtonElement} */
  #hinted(node, hint) {
    if (!hint) return node;
    const text = this.words.say(hint);
    set(node, "title", text);
    node.addEventListener("focus", () => node.matches(":focus-visible") && fill(this.#hint, text));
    return node;
  }

  /** The moves that the selected cards make; before that, a few of those that cards could make.
   * @type {(turn: Turn, hands: Hands) => HTMLButtonElement[]} */
  #withCards(turn, hands) {
    const exact = turn.exactly();
    const verbs = turn.plays.filter((play) => play.picked).map((play) => play.move.split(" ")[0]);
    const more = turn
      .using(turn.selected)
      .filter((play) => !play.picked && !exact.includes(play))
      .filter((play) => play.cards.length > 1 || !verbs.includes(play.move.split(" ")[0]));
    const buttons = exact.map((play, n) => this.#action(play, hands, n ? "" : "main"));
    if (more.length + exact.length <= (this.node.clientWidth < 640 ? 3 : 4)) {
      const drawn = (/** @type {Play} */ play) => this.words.small(play.cards.map(([, f]) => f));
      return [...buttons, ...more.map((play) => this.#action(play, hands, "", drawn(play)))];
    }
    const all = turn.plays.filter((play) => !play.picked);
    if (!all.length) return buttons;
    const suggest = () => {
      this.#suggested = (this.#suggested + 1) % all.length;
      hands.select(turn.cardsOf(all[this.#suggested]));
    };
    return [...buttons, button("action quiet", suggest, "Suggest cards")];
  }

  /** @param {Turn} turn @param {Hands} hands */
  #amounts({ amounts, position }, hands) {
    const spotted = position.scene.spots.flatMap((spot) => spot.accounts);
    const sums = amounts.map(() => h("b"));
    const stakes = amounts.map((offer, n) => {
      const label = h("span", "", ...suited(this.words.say(offer.label)), " ", sums[n]);
      const node = button("action main", () => hands.play([this.picker.move(offer)]), label);
      node.dataset.move = offer.verb;
      node.classList.toggle("on-spot", spotted.includes(offer.target ?? ""));
      return this.#hinted(node, offer.hint);
    });
    const relabel = () => {
      amounts.forEach((offer, n) => {
        fill(sums[n], figure(this.picker.amount(offer)));
      });
    };
    relabel();
    const ranges = amounts.filter((offer) => offer.low < offer.high);
    return { stakes, picker: ranges.length ? this.picker.draw(ranges, relabel) : null };
  }
}

/** Rows that have all been outbid are left out of the box. @param {Turn} turn */
const topRow = (turn) => Math.min(...turn.choices.flatMap((choice) => choice.cell?.[0] ?? []));
