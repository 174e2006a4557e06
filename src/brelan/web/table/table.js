// The card table: scenes in, moves out. It knows no rules and no game.

import { Cloth } from "./cloth.js";
import { Director } from "./director.js";
import { Dock } from "./dock.js";
import { button, fill, h, set } from "./dom.js";
import { Handling } from "./handling.js";
import { Keyboard } from "./keyboard.js";
import { Log } from "./log.js";
import { logPages, wholeSheet } from "./look-back.js";
import { watchPointer } from "./pointer.js";
import { Position } from "./position.js";
import { Race } from "./race.js";
import { account, standings } from "./scores.js";
import { Settings } from "./settings.js";
import { Surround, tool } from "./surround.js";
import { Turn } from "./turn.js";
import { drawLastTrick } from "./widgets.js";
import { Words } from "./words.js";

/**
 * @import {Card, Zone} from "./position.js"
 * @import {Player, Scene} from "./wire.js"
 * @typedef {object} Hooks
 * @property {(moves: string[], moveNumber: number) => void} [play] absent in a playback
 * @property {(cards: string, source: string, target: string | null) => void} [explain]
 * @property {boolean} [alone] a private table, where nobody can learn from how fast a move comes
 * @property {import("./race.js").Send} [race]
 * @property {import("./log.js").Recall} [recall]
 * @property {() => void} [undo]
 * @property {() => void} [again]
 * @property {() => void} [rules]
 * @property {() => void} [leave]
 */

/** The narrowest page that has room for a rail beside the table. */
const RAILED = 1060;
/** Milliseconds for which a forced move is on show before it is made. */
const FORCED = 700;

export class Table {
  /** Called when the animation reaches your turn. @type {(() => void) | null} */
  onYourTurn = null;
  /** Called with the scene on show when the table comes to rest, and with null when it moves on.
   * @type {((scene: Scene | null) => void) | null} */
  onRest = null;
  /** For the coach's words: beside the table where there is room, and else under it. */
  coachPanel = h("div", "coach-panel");
  coachTools = h("div", "coach-tools");
  #words = new Words();
  #settings = new Settings();
  #cloth = new Cloth(this.#words);
  #dock = new Dock(this.#words);
  #log;
  #surround = new Surround(this.#words);
  #node = h("div", "card-table");
  #slip = h("div", { class: "slips", "aria-live": "polite" });
  #closing = new AbortController();
  #sizes = new ResizeObserver(() => this.#resize());
  #handling = new Handling(this.#cloth, this.#dock, this.#settings, {
    play: (moves, cards) => this.#play(moves, cards),
    explain: (cards, target) => this.#explain(cards, target),
    inspect: (zone) => this.#inspect(zone),
  });
  #keyboard = new Keyboard(this.#node, this.#handling, this.#closing.signal);
  /** @type {Director | null} */
  #director = null;
  /** The move number that answers what was last sent; nothing is offered before it. */
  #awaited = 0;
  #automatic = false;
  /** A move that was refused is not sent again unasked. */
  #refused = false;
  #timer = 0;
  #width = innerWidth;
  /** @type {Map<number, number>} */
  #deadlines = new Map();
  #ticker = setInterval(() => this.#deadlines.size && this.#tick(), 500);
  #hooks;

  /** @param {HTMLElement} root @param {Hooks} hooks */
  constructor(root, hooks) {
    this.#hooks = hooks;
    this.#log = new Log(this.#words, hooks.recall);
    const surround = this.#surround;
    /** The shell may append buttons of class `tool`. */
    this.toolbar = surround.toolbar;
    /** A playback puts its controls here. */
    this.footer = this.#dock.standing;
    this.root = this.#node;
    this.words = this.#words;
    this.open = surround.open.bind(surround);
    this.advise = this.#handling.advise.bind(this.#handling);
    this.follow = this.#handling.follow.bind(this.#handling);
    this.race =
      hooks.race && new Race(this.#words, this.#settings, hooks.race, this.#closing.signal);
    if (this.race) this.footer.before(this.race.node);
    fill(
      this.toolbar,
      tool("Last trick", () => this.#showLastTrick()),
      tool("Scores", () => surround.open("Score sheet", wholeSheet(this.#log))),
      tool("Log", () => surround.open("Log", logPages(this.#log))),
      hooks.rules && tool("Rules", () => hooks.rules?.()),
      tool("Settings", () => surround.open("Settings", this.#settings.form())),
    );
    if (hooks.leave) surround.bar.prepend(tool("Lobby", () => hooks.leave?.()));
    surround.rail.append(this.#log.node);
    const parts = [surround.bar, this.#cloth.node, this.#dock.node, surround.rail, this.#log.voice];
    fill(root, fill(this.#node, ...parts, ...surround.overlays));
    watchPointer(this.#handling, () => this.#draw(this.#director?.flight));
    this.#sizes.observe(this.#cloth.node);
  }

  /** Draw a scene at once. Its events are the match's latest. @param {Scene} scene */
  reset(scene) {
    const known = this.#director?.position.scene;
    const acts = scene.events.filter((event) => event.type === "act");
    const begun = acts.length > scene.seats.length || acts.some((act) => act.seat === scene.seat);
    const fresh = !begun && !scene.first_event && !scene.outcome;
    const dealing = this.#hooks.play && fresh && (!known || known.outcome);
    this.#director?.stop();
    this.#awaited = 0;
    this.#words.learn(scene);
    this.#cloth.hush();
    this.#log.reset(dealing ? { events: [] } : scene);
    this.#node.dataset.template = scene.setting.template;
    this.#standingButtons(scene);
    this.race?.reset(scene);
    this.#withdraw();
    fill(this.#slip);
    const position = dealing ? Position.before(scene) : new Position(scene);
    const stage = {
      cloth: this.#cloth,
      settings: this.#settings,
      draw: this.#draw.bind(this),
      tell: this.#log.add.bind(this.#log),
      account: (/** @type {unknown} */ _, /** @type {boolean} */ last) => this.#account(last),
      rest: () => this.#rest(),
    };
    this.#director = new Director(stage, position);
    this.#arrange();
    this.#draw();
    if (dealing) this.#director.queue(scene);
    else if (scene.events.at(-1)?.type === "end" && !this.#hooks.play) this.#account(true);
    if (!dealing) this.#rest();
  }

  /** Animate a scene's events, after any still waiting, then settle on it. @param {Scene} scene */
  advance(scene) {
    if (!this.#director) return this.reset(scene);
    if (!this.#director.busy) this.#withdraw();
    this.#director.atOnce = this.race?.isCue(scene) ?? false;
    this.#director.queue(scene);
  }

  /** Say why a move was not made. @param {string} text */
  refuse(text) {
    this.#dock.refuse(this.#words.say(text));
    if (!this.#awaited) return;
    this.#awaited = 0;
    this.#automatic = false;
    this.#refused = true;
    this.#draw(this.#director?.flight);
    if (!this.#director?.busy) this.#rest();
  }

  /** @param {Player[]} players */
  setPlayers(players) {
    this.#words.players = players;
    this.#log.redraw();
    this.#draw(this.#director?.flight);
    if (!this.#handling.turn && !this.#director?.busy) this.#rest();
  }

  /** @param {string | null} text */
  setStatus(text) {
    fill(this.#surround.status, text);
  }

  /** The table counts down from here by itself. @type {(seat: number, left: number | null) => void} */
  setClock(seat, secondsLeft) {
    if (secondsLeft === null) this.#deadlines.delete(seat);
    else this.#deadlines.set(seat, performance.now() + secondsLeft * 1000);
    this.#tick();
  }

  destroy() {
    this.#director?.stop();
    this.#director = null;
    this.#closing.abort();
    this.#sizes.disconnect();
    clearTimeout(this.#timer);
    clearInterval(this.#ticker);
    this.#node.remove();
  }

  #tick() {
    const left = (/** @type {number} */ at) =>
      Math.max(0, Math.ceil((at - performance.now()) / 1000));
    this.#cloth.clocks = new Map([...this.#deadlines].map(([seat, at]) => [seat, left(at)]));
    this.#draw(this.#director?.flight);
  }

  /** @type {(time?: number, flying?: Map<Card, number>) => void} */
  #draw(time, flying) {
    const position = this.#director?.position;
    if (!position) return;
    this.#node.classList.toggle("tricks", position.roles.has("trick"));
    this.#surround.draw(position);
    this.#cloth.draw(position, time, flying);
    this.#handling.mark();
    if (this.#node.dataset.state === "showing") this.#dock.show(this.#waitingFor(position));
  }

  #arrange() {
    const railed = this.#node.clientWidth >= RAILED && this.#words.setting?.template !== "patience";
    this.#node.classList.toggle("railed", railed);
    const holder = railed ? this.#surround.slip : this.#dock.slip;
    if (this.#slip.parentNode !== holder) holder.append(this.#slip);
    if (this.coachPanel.previousSibling === holder) return;
    holder.after(this.coachPanel);
    if (railed) holder.before(this.coachTools);
    else this.#dock.asking.after(this.coachTools);
  }

  #resize() {
    // Outside the observer's own call, since arranging may resize the cloth again.
    requestAnimationFrame(() => {
      this.#arrange();
      if (this.#cloth.fits) return;
      // The buttons were laid out for the width that the page had then.
      const { turn } = this.#handling;
      if (turn && this.#width !== this.#node.clientWidth) this.#handling.select(turn.selected);
      this.#width = this.#node.clientWidth;
      this.#draw(this.#director?.flight);
    });
  }

  /** @param {"showing" | "yours" | "waiting" | "account" | "over"} state */
  #enter(state) {
    this.#node.dataset.state = state;
    // The observer misses a cloth that was drawn larger and shrank back, all within one frame.
    this.#resize();
    clearTimeout(this.#timer);
  }

  #withdraw() {
    this.#enter("showing");
    this.#handling.begin(null);
    this.onRest?.(null);
    this.race?.hold();
    this.#dock.show("");
    if (!this.#hooks.play) fill(this.#slip);
  }

  /** Blank while bots move, since a screen reader would read each name out. @param {Position} position */
  #waitingFor({ turn, scene }) {
    if (scene.race) return "";
    const human = turn !== null && turn !== scene.seat && !this.#words.players[turn]?.bot;
    return human && this.#hooks.play ? this.#words.say(`Waiting for @${turn}…`) : "";
  }

  /** Nothing is left to show: offer the moves, or give the verdict. */
  #rest() {
    const position = this.#director?.position;
    if (!position) return;
    const { scene } = position;
    if (scene.move_number < this.#awaited) return;
    this.#awaited = 0;
    this.#node.dataset.move = `${scene.move_number}`;
    this.race?.rest(scene);
    if (scene.outcome) {
      const { again } = this.#hooks;
      const { ends } = this.#log;
      const last = ends.length > 0 && scene.seats.length > 1 && account(ends, this.#words);
      this.#enter("over");
      fill(this.#slip, standings(scene.outcome, position.totals, this.#words), last);
      this.#dock.show(
        "The game is over.",
        true,
        again && button("action main", again, "Play again"),
      );
    } else if (scene.offers.length && !scene.race) {
      const turn = new Turn(scene, position);
      const { only, forced } = turn;
      this.#enter("yours");
      this.#handling.begin(turn, this.#words.say(scene.prompt) || "Your turn.");
      if (this.#automatic && only) {
        this.#timer = setTimeout(() => this.#play([only], []), 30 + 250 * this.#settings.pace);
      } else if (forced && this.#hooks.alone && this.#settings.forced && !this.#refused) {
        this.#timer = setTimeout(() => this.#play([forced], []), FORCED);
      } else this.onYourTurn?.();
    } else {
      this.#enter("waiting");
      this.#dock.show(this.#waitingFor(position));
    }
    this.#keyboard.offerFocus();
    this.onRest?.(scene);
  }

  /** Show the deal's account, and resolve when play may go on. @param {boolean} last */
  async #account(last) {
    const { scene } = this.#director?.position ?? {};
    if (!scene || (last && scene.outcome)) return;
    const slip = account(this.#log.ends, this.#words);
    fill(this.#slip, slip);
    if (!this.#hooks.play) return;
    const light = scene.setting.template === "bank";
    await new Promise((done) => {
      const next = button("action main", () => done(null), "Continue");
      const { deal_title: title } = scene.setting;
      this.#enter("account");
      this.#dock.show(`${title} ${this.#log.ends.at(-1)?.deal} is over.`, true, next);
      this.#keyboard.offerFocus();
      this.onRest?.(scene);
      if (this.#settings.goOn || this.#automatic || scene.seat === null) {
        this.#timer = setTimeout(done, (light ? 2200 : 4500) * (this.#director?.pace ?? 1));
      }
    });
    slip.remove();
    this.#withdraw();
  }

  /** @type {(moves: string[], cards: Card[]) => void} */
  #play(moves, cards) {
    const position = this.#director?.position;
    if (!position || !this.#handling.turn || !this.#hooks.play) return;
    position.picked = cards;
    this.#refused = false;
    this.#awaited = position.scene.move_number + moves.length;
    this.#dock.refuse("");
    this.#withdraw();
    this.#hooks.play(moves, position.scene.move_number);
  }

  /** @type {(cards: Card[], target: string | null) => void} */
  #explain(cards, target) {
    if (!this.#hooks.play) return;
    // The server may be ahead of the animation, and would answer for a table not yet shown.
    if (!this.#handling.turn) {
      const { state } = this.#node.dataset;
      if (!this.#awaited && state !== "over" && state !== "account")
        this.#dock.refuse("It is not your turn yet.");
      return;
    }
    for (const card of this.#settings.motionless ? [] : cards) {
      const face = this.#cloth.cards.nodes.get(card)?.children[0];
      face?.animate({ rotate: ["0deg", "-3deg", "3deg", "-2deg", "0deg"] }, 260);
    }
    this.#hooks.explain?.(cards.map((card) => card.face).join(" "), cards[0].zone, target);
  }

  /** @param {Zone} zone */
  #inspect(zone) {
    const cards = this.#words.small(zone.cards.map((card) => card.face));
    const order = zone.style === "pile" && h("p", "", "From the bottom to the top.");
    this.#surround.open(this.#cloth.zoneName(zone), order, h("div", "spread", cards));
  }

  #showLastTrick() {
    const trick = this.#director?.position.scene.last_trick;
    const none = h("p", "", "No trick has been taken yet.");
    this.#surround.open("Last trick", trick ? drawLastTrick(trick, this.#words) : none);
  }

  /** @param {Scene} scene */
  #standingButtons(scene) {
    if (!this.#hooks.play) return;
    const undo = button("action quiet", () => this.#hooks.undo?.(), "Undo");
    set(undo, "aria-keyshortcuts", "u");
    const box = h("input", { type: "checkbox" });
    box.checked = this.#automatic;
    box.addEventListener("change", () => {
      this.#automatic = box.checked;
      if (this.#handling.turn) this.#rest();
    });
    const seated = scene.seat !== null;
    const automatic = seated && scene.setting.automatic && h("label", "", box, "Play for me");
    fill(this.footer, seated && this.#hooks.undo && undo, automatic);
  }
}
