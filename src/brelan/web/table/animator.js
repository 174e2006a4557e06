// The animation queue: plays each frame's events in order, at a readable pace.

import { enableSounds, playSound } from "./sounds.js";
import { signed, suited } from "./words.js";

/**
 * @import {End, Move, Say, Scene, WireEvent} from "../lib/protocol.js"
 * @import {Cloth} from "./cloth.js"
 * @import {Card, Position} from "./position.js"
 * @import {Settings} from "./settings.js"
 * @typedef {object} Host what the animator needs from the table
 * @property {Cloth} cloth
 * @property {Settings} settings
 * @property {(time?: number, flying?: Map<Card, number>) => void} draw
 * @property {(event: WireEvent) => void} log
 * @property {(last: boolean) => Promise<void>} account resolves when play may go on
 * @property {() => void} idle called when there is nothing left to show
 */

/** In milliseconds, at the normal speed. */
const TIME = { flight: 320, thought: 430, trick: 850, shown: 900, call: 620, moment: 1900 };
/** Milliseconds to wait for more moves, at Instant speed. */
const BURST = 12;
const LONGEST_DEAL = 1300;

/** Unwinds the frame in progress when a reset replaces this animator. */
class Cancelled extends Error {}

export class Animator {
  /** @type {Scene[]} */
  #frames = [];
  #stopped = false;
  /** Who made the last move shown. @type {number | null} */
  #actor = null;
  busy = false;
  /** While a race is timed, its cue must not wait for an animation. */
  atOnce = false;

  /** @param {Host} host @param {Position} position */
  constructor(host, position) {
    this.host = host;
    this.position = position;
    enableSounds(host.settings);
  }

  stop() {
    this.#stopped = true;
  }

  /** @param {Scene} scene */
  queue(scene) {
    this.#frames.push(scene);
    if (!this.busy) this.#run();
  }

  /** A multiplier for durations. Bots' turns come in bursts, so only a long queue speeds it up. */
  get pace() {
    if (document.hidden || this.atOnce) return 0;
    const behind = this.#frames.length;
    return this.host.settings.pace * (behind > 90 ? 0.15 : behind > 30 ? 0.55 : 1);
  }

  get flight() {
    return this.host.settings.motionless ? 0 : TIME.flight * this.pace;
  }

  /** @param {number} time at the normal speed */
  async #wait(time) {
    if (time * this.pace > 0) await new Promise((done) => setTimeout(done, time * this.pace));
    if (this.#stopped) throw new Cancelled();
  }

  async #run() {
    this.busy = true;
    try {
      for (let scene = this.#frames.shift(); scene; scene = this.#frames.shift()) {
        await this.#frame(scene);
      }
      this.#announceTurn();
    } catch (error) {
      if (!(error instanceof Cancelled)) throw error;
    } finally {
      this.busy = false;
      if (!this.#stopped) this.host.idle();
    }
  }

  /** Only when the turn comes from another seat. party/turn-notice.js calls a player who is away. */
  #announceTurn() {
    const { offers, race, seat, setting } = this.position.scene;
    const returned = offers.length > 0 && this.#actor !== null && this.#actor !== seat;
    if (returned && !race && !setting.automatic && document.hasFocus()) playSound("turn");
  }

  /** With no animation only your own move sounds, or all the others would at once.
   * @type {(name: import("./sounds.js").Sound, delay?: number) => void} */
  #sound(name, delay) {
    const own = this.#actor !== null && this.#actor === this.position.scene.seat;
    if (!document.hidden && (this.pace > 0 || own)) playSound(name, delay);
  }

  /** @param {Scene} scene */
  async #frame(scene) {
    const { position, host } = this;
    // Racers answer all at once, so no seat is shown thinking.
    const events = scene.events.filter((event) => !scene.race || event.type !== "act");
    const end = events.at(-1)?.type === "end" ? /** @type {End} */ (events.pop()) : null;
    position.prepare(scene);
    while (events.length) await this.#next(events);
    position.settle(scene);
    if (end) return this.#end(end, Boolean(scene.outcome));
    // With no animation, others' moves that come in a burst are drawn once.
    const passing = !this.pace && !scene.offers.length && !scene.race && !document.hidden;
    if (passing && !this.#frames.length) await new Promise((done) => setTimeout(done, BURST));
    if (this.#stopped) throw new Cancelled();
    if (!passing || !this.#frames.length) host.draw(this.flight);
  }

  /** A step within a scene, which nobody would see without animation. */
  #drawStep() {
    if (this.pace) this.host.draw(this.flight);
  }

  /** @type {(end: End, last: boolean) => Promise<void>} */
  async #end(end, last) {
    this.#apply(end);
    this.host.draw(this.flight);
    await this.host.account(last);
    await this.#wait(0);
  }

  /** @param {WireEvent} event */
  #apply(event) {
    this.host.log(event);
    return this.position.apply(event);
  }

  /** Animate the first event, with any that belong with it, and remove them from the list.
   * @param {WireEvent[]} events */
  async #next(events) {
    const { position, host } = this;
    const { cloth } = host;
    const [event] = events;
    if (event.type === "move") return this.#moves(events);
    if (event.type === "pay") return this.#payments(events);
    events.shift();
    if (event.type === "end") return this.#end(event, false);
    const again = event.type === "act" && event.seat === position.turn;
    const lying = event.type === "gather" && cloth.cards.nodes.size > 0;
    this.#apply(event);
    switch (event.type) {
      case "act": {
        this.#actor = event.seat;
        if (event.seat === position.scene.seat) return;
        const plain = events.some((e) => e.type === "say" || (e.type === "move" && e.text));
        if (!again) this.#drawStep();
        return this.#wait(plain ? TIME.thought : 60);
      }
      case "say":
        return this.#say(event);
      case "show": {
        const owner = position.zones.get(event.zone)?.owner ?? position.near;
        this.#drawStep();
        if (event.stays) return this.#wait(TIME.shown * 0.7);
        cloth.bubble(owner, this.#readingTime(2000), "shown", cloth.words.small(event.cards));
        return this.#wait(TIME.shown);
      }
      case "score": {
        const seat = position.scene.setting.sides.indexOf(event.side);
        this.#drawStep();
        if (!cloth.plan?.plates.size) return;
        const why = cloth.words.say(event.why ?? "");
        cloth.bubble(seat, this.#readingTime(1500), "points", `${signed(event.points)} ${why}`);
        return this.#wait(280);
      }
      case "begin":
        return cloth.clearSpeech();
      case "gather":
        this.#drawStep();
        return this.#wait(lying ? TIME.flight : 0);
      case "shuffle":
        this.#drawStep();
        if (this.pace) this.#sound("shuffle");
        cloth.riffle(event.zone, this.flight * 1.3);
        return this.#wait(TIME.flight * 1.3);
    }
  }

  /** Text stays long enough to read, however fast the cards go. @param {number} time */
  #readingTime(time) {
    return time * Math.max(0.6, this.pace);
  }

  /** @param {Say} say */
  async #say({ text, call, moment }) {
    const { cloth } = this.host;
    const speaker = /@(\d{1,2})/.exec(text);
    if (call && speaker) {
      cloth.bubble(
        Number(speaker[1]),
        this.#readingTime(1900),
        "",
        ...suited(cloth.words.say(call)),
      );
    }
    if (moment) {
      cloth.headline(
        cloth.words.say(moment),
        cloth.words.say(text),
        this.#readingTime(TIME.moment),
      );
      return this.#wait(TIME.moment);
    }
    const own = Number(speaker?.[1]) === this.position.scene.seat;
    return this.#wait(call && !own ? TIME.call : 100);
  }

  /** Animate a move. Consecutive silent moves, as in dealing or clearing, run together.
   * @param {WireEvent[]} events */
  async #moves(events) {
    const { zones } = this.position;
    const first = /** @type {Move} */ (events[0]);
    const role = zones.get(first.source)?.role;
    const alike = (/** @type {WireEvent} */ e) =>
      e.type === "move" &&
      !first.text &&
      !e.text &&
      (role === "stock" ? e.source === first.source : e.target === first.target);
    const count = events.findIndex((event) => !alike(event));
    const run = events.splice(0, count < 0 ? events.length : Math.max(1, count));
    if (role === "trick") await this.#wait(TIME.trick);
    // Interleave the hands, as in a real deal, though each comes as one event.
    const cards = run
      .flatMap((event) => this.#apply(event).map((card, round) => ({ card, round })))
      .sort((a, b) => a.round - b.round);
    const gap = role === "stock" ? Math.min(110, LONGEST_DEAL / cards.length) : 0;
    const flying = new Map(cards.map(({ card }, n) => [card, n * gap * this.pace]));
    if (this.pace) this.host.draw(this.flight, flying);
    for (const delay of flying.values()) this.#sound("card", delay);
    const unseen = run.length === 1 && !first.text && role === "hand";
    await this.#wait(gap * (cards.length - 1) + TIME.flight * (unseen ? 0.5 : 1));
  }

  /** Chips paid for one reason move together. @param {WireEvent[]} events */
  async #payments(events) {
    const { cloth } = this.host;
    const before = cloth.plan;
    const why = events[0].type === "pay" && events[0].why;
    const count = events.findIndex((event) => event.type !== "pay" || event.why !== why);
    const run = events.splice(0, count < 0 ? events.length : count);
    for (const event of run) this.#apply(event);
    this.#drawStep();
    this.#sound("chips");
    for (const pay of run) {
      if (pay.type === "pay")
        cloth.slide(pay.source, pay.target, pay.amount, this.flight * 1.4, before);
    }
    await this.#wait(TIME.flight * 1.2);
  }
}
