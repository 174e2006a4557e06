// The buttons that depend on the cards picked. They stand in a row of equal cells, set aside for
// the whole turn, and each keeps its cell, so that picking a card moves no button.

import { button, h, styled } from "../lib/dom.js";
import { traitsOf } from "./traits.js";

/**
 * @import {Child} from "../lib/dom.js"
 * @import {Controller} from "./action-bar.js"
 * @import {Card} from "./position.js"
 * @import {Play, Turn} from "./turn.js"
 * @import {Words} from "./words.js"
 * @typedef {(play: Play, kind: string, ...more: Child[]) => HTMLElement} Maker
 * @typedef {[key: string, node: HTMLElement]} Keyed
 */

/** @type {(play: Play) => string} */
const verb = (play) => play.move.split(" ")[0];

export class CardButtons {
  /** The cell that each button has had this turn. @type {Map<string, number>} */
  #cells = new Map();
  /** @type {Turn | null} */
  #turn = null;
  #suggested = -1;
  /** @type {Card[]} */
  #suggestion = [];

  /** @param {Words} words */
  constructor(words) {
    this.words = words;
  }

  /** @type {(turn: Turn, input: Controller, most: number, make: Maker) => HTMLElement | null} */
  draw(turn, input, most, make) {
    if (turn !== this.#turn) this.#cells.clear();
    this.#turn = turn;
    const plays = turn.plays.filter((play) => !play.batch && needsButton(turn, play));
    const picks = plays.filter((play) => play.picked).map((play) => `${play.cards}`);
    const ways = Math.max(0, ...picks.map((card) => picks.filter((c) => c === card).length));
    const whole = plays.length - picks.length;
    if (turn.direct && !input.settings.guard && ways < 2 && !whole) return null;
    const count = Math.min(most, ways + whole + Number(turn.plays.some((play) => play.batch)));
    if (!count) return null;
    const batch = this.#batch(turn, input);
    const buttons = [...batch, ...this.#plays(turn, input, count - batch.length, make)];
    return styled(h("div", "card-buttons", ...this.#seat(buttons, count)), { "--cells": count });
  }

  /** @type {(buttons: Keyed[], count: number) => HTMLElement[]} */
  #seat(buttons, count) {
    /** @type {(HTMLElement | undefined)[]} */
    const row = Array.from({ length: count });
    const newcomers = buttons.filter(([key, node]) => {
      const cell = this.#cells.get(key) ?? count;
      if (cell >= count || row[cell]) return true;
      row[cell] = node;
      return false;
    });
    for (const [key, node] of newcomers) {
      // An unused cell is best: Discard should not appear where Knock has just been.
      const used = [...this.#cells.values()];
      const free = [...row.keys()].filter((cell) => !row[cell]);
      const cell = free.find((n) => !used.includes(n)) ?? free.at(-1) ?? row.length;
      for (const [other, had] of this.#cells) if (had === cell) this.#cells.delete(other);
      this.#cells.set(key, cell);
      row[cell] = node;
    }
    return row.map((node) => node ?? h("span"));
  }

  /** @type {(turn: Turn, input: Controller) => Keyed[]} */
  #batch(turn, input) {
    const { batch, selected, batchMoves: moves } = turn;
    if (!batch?.batch) return [];
    const { least, most, then } = batch.batch;
    const closing = turn.choices.find((choice) => choice.move === then);
    const count = least === most ? `${selected.length} of ${most}` : selected.length || "";
    const label = closing && !selected.length ? closing.label : `${batch.label} ${count}`;
    const send = () => {
      if (moves && (selected.length || input.confirms(then, node))) input.play(moves);
    };
    const node = button("action main", send, this.words.say(label));
    node.disabled = !moves;
    node.dataset.confirm = "batch";
    return [["batch", node]];
  }

  /** Buttons for the moves that the selected cards make, and for a few that they could be part of.
   * @type {(turn: Turn, input: Controller, cells: number, make: Maker) => Keyed[]} */
  #plays(turn, input, cells, make) {
    const made = turn.exactly();
    const verbs = turn.plays.filter((play) => play.picked).map(verb);
    const more = turn
      .using(turn.selected)
      .filter((play) => !play.picked && !made.includes(play) && needsButton(turn, play))
      .filter((play) => !play.moves && (play.cards.length > 1 || !verbs.includes(verb(play))));
    // A wild card may fit more melds than there are cells. The melds themselves take a tap.
    const exact = made
      .filter((play) => needsButton(turn, play))
      .filter((play) => made.length <= cells || roleOf(turn, play) !== "melds");
    // "Suggest cards" stays while its suggestion is selected, so that it can cycle.
    const room = cells - exact.length;
    const suggests = turn.selected === this.#suggestion || (room > 0 && more.length > room);
    // Offers come best first, so of too many the first keep their buttons.
    const shown = more.slice(0, Math.max(0, room - Number(suggests)));
    /** @type {(play: Play, node: HTMLElement) => Keyed} */
    const keyed = (play, node) => [play.picked ? `${verb(play)} ${play.target}` : play.move, node];
    const note = (/** @type {Play} */ play) =>
      play.note && h("small", "pick-note", ` ${this.words.say(play.note)}`);
    const buttons = [
      ...exact.map((play, n) => keyed(play, make(play, n ? "" : "main", note(play)))),
      ...shown.map((play) => keyed(play, make(play, "", this.#cards(play)))),
    ];
    if (!suggests) return buttons;
    const all = turn.plays.filter((play) => !play.picked);
    const suggest = () => {
      this.#suggested = (this.#suggested + 1) % all.length;
      this.#suggestion = turn.cardsOf(all[this.#suggested]);
      input.select(this.#suggestion);
    };
    const quiet = { class: "action quiet", "data-key": "suggest" };
    return [...buttons, ["suggest", button(quiet, suggest, "Suggest cards")]];
  }

  /** A play's cards, unless its label names them. @param {Play} play */
  #cards({ label, cards }) {
    return !/[♠♥♦♣]/.test(this.words.say(label)) && this.words.small(cards.map(([, f]) => f));
  }
}

/** @type {(turn: Turn, play: Play) => string | undefined} */
const roleOf = (turn, play) => turn.position.zones.get(play.target ?? "")?.role;

/** On a tableau, a card's place is its button, unless there are two ways to put it there.
 * @type {(turn: Turn, play: Play) => boolean} */
function needsButton(turn, play) {
  if (!traitsOf(turn.position.scene.setting).tableau) return true;
  if (play.cards.length > 1 || roleOf(turn, play) !== "cell") return true;
  const alike = (/** @type {Play} */ p) =>
    p.target === play.target && `${p.cards}` === `${play.cards}`;
  return turn.plays.filter(alike).length > 1;
}
