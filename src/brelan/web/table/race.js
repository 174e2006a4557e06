// A race: requesting each cue, timing the answer from when the cue is painted, and its buttons.

import { button, fill, h, refill, styled } from "../lib/dom.js";

/**
 * @import {Send} from "../lib/api.js"
 * @import {Call, Scene} from "../lib/protocol.js"
 * @import {Settings} from "./settings.js"
 * @import {Words} from "./words.js"
 */

/** In milliseconds: the pause before the first cue, and before each later one at normal speed. */
const PAUSE = { first: 900, later: 350 };
/** After this many cues in a row with no press, the player is taken to have left. */
const MOST_IGNORED = 20;

export class Race {
  node = h("div", { class: "race", role: "group", "aria-label": "Race", hidden: "hidden" });
  #status = h("p", "race-status");
  #fuse = h("i");
  #calls = h("div", "race-calls");
  #main = this.#key("main", " ", (at) => (this.#running ? this.#answer(null, at) : this.#start()));
  #pause = button(
    { class: "action quiet", "aria-keyshortcuts": "Esc" },
    () => this.#stop(),
    "Pause",
  );
  /** The idle table's scene, while it offers this seat a race. @type {Scene | null} */
  #scene = null;
  #running = false;
  /** The move number at which the cue was last asked for. */
  #asked = -1;
  /** The move number of the latest window for answers. */
  #window = -1;
  /** When its cue was shown; null once it is answered. @type {number | null} */
  #shownAt = null;
  #ignored = 0;
  #timer = 0;
  #words;
  #settings;
  #send;

  /** @param {Words} words @param {Settings} settings @param {Send} send @param {AbortSignal} signal */
  constructor(words, settings, send, signal) {
    this.#words = words;
    this.#settings = settings;
    this.#send = send;
    const foot = h("div", "race-foot", this.#main, this.#pause);
    fill(this.node, this.#status, h("div", "race-fuse", this.#fuse), this.#calls, foot);
    document.addEventListener("keydown", (event) => this.#press(event), { signal, capture: true });
    document.addEventListener("visibilitychange", () => document.hidden && this.#stop(), {
      signal,
    });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** On joining, or joining again: nothing starts until the player says so. @param {Scene} scene */
  reset(scene) {
    [this.#running, this.#asked, this.#window] = [false, -1, -1];
    this.hold();
    this.#showCalls(scene);
  }

  /** Whether a scene is the cue that was asked for, and must be drawn at once. @param {Scene} scene */
  isCue(scene) {
    return Boolean(scene.race?.open) && this.#asked >= 0 && scene.move_number === this.#asked + 1;
  }

  /** Take no answers while the table animates. */
  hold() {
    clearTimeout(this.#timer);
    [this.#scene, this.#shownAt] = [null, null];
    this.#draw();
  }

  /** Called when the table is idle on a scene, perhaps more than once. @param {Scene} scene */
  idle(scene) {
    if (!this.#showCalls(scene)) {
      this.#running = false;
      return this.hold();
    }
    if (scene === this.#scene) return;
    this.#scene = scene;
    if (this.isCue(scene) && this.#window !== scene.move_number) this.#open(scene);
    else if (this.#running) this.#askAfter(PAUSE.later * this.#settings.pace);
    this.#draw();
  }

  /** Name the players who are not ready yet. @param {number[]} seats */
  waitFor(seats) {
    if (!this.#running || this.#scene?.move_number !== this.#asked) return;
    const names = seats.map((seat) => `@${seat}`).join(", ");
    fill(this.#status, h("span", "race-late", this.#words.say(`Waiting for ${names}…`)));
  }

  /** Lay out a scene's calls, and say whether there are any for this player. @param {Scene} scene */
  #showCalls({ race, seat }) {
    const calls = seat === null || this.#words.players[seat]?.bot ? [] : (race?.calls ?? []);
    const hints = calls.map(({ hint }) => this.#words.say(hint));
    this.node.hidden = !calls.length;
    refill(this.#calls, [calls, hints], () => calls.map((call, n) => this.#call(call, hints[n])));
    styled(this.#calls, { "--columns": Math.min(calls.length, 4) });
    return calls.length > 0;
  }

  /** @type {(call: Call, hint: string) => HTMLButtonElement} */
  #call(call, hint) {
    const node = this.#key("race-call", call.key, (at) => this.#answer(call, at));
    return fill(node, h("b", "", call.label), hint && h("small", "", hint));
  }

  /** A button that fires on pointerdown, which comes sooner than a click.
   * @type {(kind: string, key: string, press: (at: number) => void) => HTMLButtonElement} */
  #key(kind, key, press) {
    const shortcut = key === " " ? "Space" : key;
    const attributes = { class: `action ${kind}`, type: "button", "aria-keyshortcuts": shortcut };
    const node = h("button", attributes);
    node.addEventListener("pointerdown", (event) => {
      if (!event.button && !node.disabled) press(event.timeStamp);
    });
    // A click whose `detail` is 0 came from a key or a screen reader.
    node.addEventListener("click", (event) => event.detail || press(event.timeStamp));
    return node;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { target, timeStamp } = event;
    if (this.node.hidden || event.altKey || event.metaKey || event.ctrlKey) return;
    if (target instanceof Element && target.closest("input, textarea, select, dialog, aside.room"))
      return;
    const key = event.key.toLowerCase();
    const call = this.#scene?.race?.calls.find((each) => each.key === key);
    if (!call && key !== " " && key !== "escape") return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return;
    if (key === "escape") this.#stop();
    else if (call || this.#running || this.#shownAt !== null) this.#answer(call ?? null, timeStamp);
    else this.#start();
  }

  #start() {
    if (this.#shownAt !== null) return this.#answer(null, performance.now());
    [this.#running, this.#ignored] = [true, 0];
    this.#askAfter(PAUSE.first);
    this.#draw("Get ready…");
  }

  /** A cue that is showing may still be answered. */
  #stop() {
    if (!this.#running) return;
    this.#running = false;
    if (this.#shownAt === null) clearTimeout(this.#timer);
    this.#send({ type: "ready", number: null });
    this.#draw();
  }

  /** @param {number} time */
  #askAfter(time) {
    const scene = this.#scene;
    if (!scene?.race || scene.race.open) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const away = document.hidden || document.querySelector("dialog[open]");
      if (away || this.#ignored >= MOST_IGNORED) return this.#stop();
      this.#asked = scene.move_number;
      this.#send({ type: "ready", number: this.#asked });
    }, time);
  }

  /** @param {Scene} scene */
  #open({ race, move_number: number }) {
    const time = race?.window_ms ?? 0;
    [this.#window, this.#shownAt] = [number, performance.now()];
    // The cue reaches the screen with the next frame.
    requestAnimationFrame(() => {
      if (this.#shownAt !== null && this.#window === number) this.#shownAt = performance.now();
    });
    this.#fuse.animate({ scale: ["1 1", "0 1"] }, time);
    this.#ignored += 1;
    this.#timer = setTimeout(() => this.#close(null, time, "Time is up."), time);
  }

  /** @type {(call: Call | null, at: number) => void} */
  #answer(call, at) {
    if (this.#shownAt === null) return;
    const ms = Math.max(0, Math.round(at - this.#shownAt));
    this.#ignored = 0;
    this.#close(call, ms, call ? `${call.label}!` : "Passed.");
  }

  /** @type {(call: Call | null, ms: number, status: string) => void} */
  #close(call, ms, status) {
    clearTimeout(this.#timer);
    this.#shownAt = null;
    this.#send({ type: "answer", number: this.#window, verb: call?.verb ?? null, ms });
    this.#draw(status);
  }

  /** @param {string} [status] */
  #draw(status) {
    const open = this.#shownAt !== null;
    const paused = !open && !this.#running;
    this.node.dataset.phase = open ? "open" : paused ? "paused" : "between";
    // Asking for animations forces a style pass, which games without a race need not pay for.
    if (!open && this.#scene?.race) for (const fuse of this.#fuse.getAnimations()) fuse.cancel();
    for (const node of this.#calls.querySelectorAll("button")) node.disabled = !open;
    this.#main.disabled = !open && !paused;
    this.#pause.disabled = !this.#running;
    fill(this.#main, paused ? "Ready" : "Pass");
    const advice = paused ? this.#scene?.race?.advice : open && "Call, or pass.";
    fill(this.#status, status ?? advice);
  }
}
