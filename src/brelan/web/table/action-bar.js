// The action bar at the foot of the page: the prompt, and the buttons for the moves on offer.

import { button, fill, h, set } from "../lib/dom.js";
import { BiddingBox } from "./bidding-box.js";
import { Picker } from "./picker.js";
import { traitsOf } from "./traits.js";
import { movesOf } from "./turn.js";
import { figure, suited } from "./words.js";

/**
 * @import {Child} from "../lib/dom.js"
 * @import {Card} from "./position.js"
 * @import {Play, Turn} from "./turn.js"
 * @import {Words} from "./words.js"
 * @typedef {{play: (moves: string[]) => void, select: (cards: Card[]) => void,
 *   advice: string[]}} Controller
 */

/** The most rows of bids that are shown at once. */
const TALLEST_BOX = 3;

export class ActionBar {
  #prompt = h("p", { class: "prompt", role: "status" });
  #hint = h("p", "hint");
  #refusal = h("p", { class: "refusal", role: "alert" });
  /** A tooltip for the hovered bid. It floats, so that the buttons do not shift. */
  #glossary = h("p", { class: "gloss", "aria-hidden": "true" });
  #controls = h("div", "controls");
  /** For the deal's account, where there is no room beside the table. */
  slip = h("div", "slip-holder");
  /** For controls that persist between turns. */
  standing = h("div", "standing");
  asking = h("div", "asking", this.#prompt, this.#hint);
  node = h(
    "section",
    { class: "action-bar", "aria-label": "Your move" },
    this.#refusal,
    this.#glossary,
    this.slip,
    this.asking,
    this.#controls,
    this.standing,
  );
  picker = new Picker();
  /** @type {import("./layout/forms.js").Shape} */
  shape = "wide";
  #biddingBox = new BiddingBox();
  #timer = 0;
  #suggested = -1;
  /** @type {Card[]} */
  #suggestion = [];

  /** @param {Words} words */
  constructor(words) {
    this.words = words;
  }

  /** @type {(prompt: string, yours?: boolean, ...controls: Child[]) => void} */
  show(prompt, yours = false, ...controls) {
    if (this.#prompt.textContent !== prompt) fill(this.#prompt, ...suited(prompt));
    this.node.classList.toggle("yours", yours);
    fill(this.#hint);
    fill(this.#glossary);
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

  /** @type {(prompt: string, turn: Turn, input: Controller) => void} */
  offer(prompt, turn, input) {
    const { batch, selected } = turn;
    const closing = turn.choices.find((choice) => choice.move === batch?.batch?.then);
    const choices = turn.choices.filter((choice) => choice !== closing);
    const plain = choices.filter((choice) => !choice.cell);
    // Beside a tableau, a button such as Resign must not look as inviting as playing on.
    const { tableau } = traitsOf(turn.position.scene.setting);
    /** @type {(choice: Turn["choices"][number]) => boolean} */
    const aside = ({ target }) => turn.plays.length > 0 || (!target && plain.length > 1);
    /** @type {(choice: Turn["choices"][number]) => string} */
    const kind = (choice) =>
      plain.length > 8 ? "compact" : tableau && aside(choice) ? "quiet" : "";
    const actions = [
      ...this.#withCards(turn, input),
      ...plain.map((choice) => this.#action(choice, input, kind(choice))),
    ];
    if (batch?.batch) {
      const { least, most } = batch.batch;
      const moves = turn.batchMoves;
      const count = least === most ? `${selected.length} of ${most}` : selected.length || "";
      const label = closing && !selected.length ? closing.label : `${batch.label} ${count}`;
      const send = () => moves && input.play(moves);
      const confirm = button("action main", send, this.words.say(label));
      confirm.disabled = !moves;
      confirm.dataset.confirm = "batch";
      actions.unshift(confirm);
    }
    const { picker, stakes, onSpots } = this.#amounts(turn, input);
    const terms = { tallest: TALLEST_BOX, advised: input.advice[0] };
    const bids = this.#biddingBox.draw(choices, (bid) => this.#action(bid, input, "bid"), terms);
    const all = [...actions, ...stakes];
    if (all.length === 1 && !turn.plays.length && !onSpots && !bids) all[0].classList.add("main");
    this.show(prompt, true, picker, bids, all.length > 0 && h("div", "actions", ...all));
    if (onSpots) fill(this.#hint, "Choose a sum, then a spot on the cloth.");
    // There is no pointer to hover with on a phone, so a lone hint is simply shown.
    const hinted = (selected.length ? turn.exactly() : plain).filter((move) => move.hint);
    if (hinted.length === 1 && !onSpots)
      fill(this.#hint, this.words.say(`${hinted[0].label}: ${hinted[0].hint}`));
  }

  /** @type {(move: {move: string, label: string, hint?: string}, input: Controller, kind: string, ...more: Child[]) => HTMLButtonElement} */
  #action(play, input, kind, ...more) {
    const { move, label, hint } = play;
    const words = h("span", "", ...suited(this.words.say(label)));
    const kinds = kind === "bid" ? kind : `action ${kind}`;
    const node = button(kinds, () => input.play(movesOf(play)), words, ...more);
    node.dataset.move = move;
    return this.#hinted(node, hint);
  }

  /** @type {(node: HTMLButtonElement, hint?: string) => HTMLButtonElement} */
  #hinted(node, hint) {
    if (!hint) return node;
    const text = this.words.say(hint);
    set(node, "title", text);
    if (node.matches(".bid")) node.addEventListener("pointerenter", () => this.#gloss(node, text));
    node.addEventListener("focus", () => node.matches(":focus-visible") && fill(this.#hint, text));
    return node;
  }

  /** @type {(node: HTMLElement, text: string) => void} */
  #gloss(node, text) {
    fill(this.#glossary, `${node.textContent}: ${text}`);
    node.addEventListener("pointerleave", () => fill(this.#glossary), { once: true });
  }

  /** Buttons for the moves that the selected cards make, and for a few that they could be part of.
   * @type {(turn: Turn, input: Controller) => HTMLButtonElement[]} */
  #withCards(turn, input) {
    const exact = turn.exactly();
    const verbs = turn.plays.filter((play) => play.picked).map((play) => play.move.split(" ")[0]);
    const more = turn
      .using(turn.selected)
      .filter((play) => !play.picked && !exact.includes(play))
      .filter((play) => play.cards.length > 1 || !verbs.includes(play.move.split(" ")[0]));
    const buttons = exact.map((play, n) => this.#action(play, input, n ? "" : "main"));
    const room = Math.max(0, (this.shape === "wide" ? 4 : 2) - exact.length);
    // Offers come best first, so of too many the first keep their buttons.
    const shown = more.length <= room ? more : more.slice(0, Math.max(0, room - 1));
    const drawn = (/** @type {Play} */ play) => this.words.small(play.cards.map(([, f]) => f));
    buttons.push(...shown.map((play) => this.#action(play, input, "", drawn(play))));
    // "Suggest cards" stays while its suggestion is selected, so that it can cycle.
    if (shown === more && turn.selected !== this.#suggestion) return buttons;
    const all = turn.plays.filter((play) => !play.picked);
    const suggest = () => {
      this.#suggested = (this.#suggested + 1) % all.length;
      this.#suggestion = turn.cardsOf(all[this.#suggested]);
      input.select(this.#suggestion);
    };
    return [...buttons, button("action quiet", suggest, "Suggest cards")];
  }

  /** @param {Turn} turn @param {Controller} input */
  #amounts({ amounts: offers, position }, input) {
    const spotted = position.scene.spots.flatMap((spot) => spot.accounts);
    // Where there is a choice of spots, the spots themselves are the buttons.
    const elsewhere = offers.filter((offer) => !spotted.includes(offer.target ?? ""));
    const onSpots = offers.length - elsewhere.length > 1;
    const amounts = onSpots ? elsewhere : offers;
    const sums = amounts.map(() => h("b"));
    const stakes = amounts.map((offer, n) => {
      const label = h("span", "", ...suited(this.words.say(offer.label)), " ", sums[n]);
      const node = button("action main", () => this.stake(offer, input), label);
      node.dataset.move = offer.verb;
      node.dataset.stake = `${offer.verb} ${offer.words ?? ""}`;
      return this.#hinted(node, offer.hint);
    });
    const relabel = () => {
      amounts.forEach((offer, n) => {
        const wrong = this.picker.problem(offer);
        fill(sums[n], !wrong && figure(this.picker.amount(offer)));
        stakes[n].classList.toggle("wanting", Boolean(wrong));
      });
    };
    // A spot has no button to show a fixed sum on, so it needs the picker too.
    const picked = offers.filter((offer) => offer.low < offer.high || !amounts.includes(offer));
    const picker = this.picker.draw(picked, relabel, this.shape === "wide" ? 7 : 5);
    for (const kind of ["input", "click"]) picker?.addEventListener(kind, () => this.refuse(""));
    relabel();
    return { stakes, onSpots, picker };
  }

  /** Play the picker's sum, or show why it is invalid.
   * @type {(offer: Turn["amounts"][number], input: Controller) => void} */
  stake(offer, input) {
    const problem = this.picker.problem(offer);
    if (problem) this.refuse(this.words.say(problem));
    else input.play([this.picker.move(offer)]);
  }
}
