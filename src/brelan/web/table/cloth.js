// Renders a layout plan: the felt, its printing, the seats, the chips and the cards.

import { chipStack, dealerButton } from "../art/chips.js";
import { el } from "../art/draw.js";
import { h, refill, set, styled } from "../lib/dom.js";
import { Cards } from "./cards.js";
import { layOut } from "./layout/index.js";
import { isSquared } from "./layout/plan.js";
import { Speech } from "./speech.js";
import { figure, suited } from "./words.js";

/**
 * @import {Child} from "../lib/dom.js"
 * @import {Box, Plan, Print} from "./layout/plan.js"
 * @import {Card, Position, Zone} from "./position.js"
 * @import {Words} from "./words.js"
 */

/** @type {(node: HTMLElement, box: Box) => HTMLElement} */
const put = (node, { x, y, w, h: tall }) =>
  styled(node, { left: `${x}px`, top: `${y}px`, width: `${w}px`, height: `${tall}px` });

/** @type {Record<string, string>} */
const ROLES = { hand: "hand", front: "cards", taken: "cards put by", melds: "meld" };

/** Words printed in a curve between two lines, as on a casino's cloth. @param {string} text */
function motto(text) {
  const along = { href: "#motto-arc", startOffset: "50%" };
  return el(
    "svg",
    { viewBox: "0 0 600 120" },
    el("path", { d: "M44 4Q300 112 556 4L574 44Q300 162 26 44Z", class: "ribbon" }),
    el("path", { d: "M30 33Q300 148 570 33", id: "motto-arc", fill: "none" }),
    el("text", {}, el("textPath", along, text.toUpperCase())),
  );
}

export class Cloth {
  node = h("div", { class: "cloth", role: "group", "aria-label": "The table" });
  /** @type {Plan | null} */
  plan = null;
  /** Every element but the cards, by key, reused from one draw to the next.
   * @type {Map<string, HTMLElement>} */
  parts = new Map();
  /** @type {Map<number, number>} */
  clocks = new Map();
  /** @type {Set<string>} */
  #drawn = new Set();
  #speech = new Speech(this.node);

  /** @param {Words} words */
  constructor(words) {
    this.words = words;
    this.cards = new Cards(this.node, words);
  }

  get #size() {
    return [Math.max(300, this.node.clientWidth), Math.max(240, this.node.clientHeight)];
  }

  /** Whether it was last drawn at the size that it has now. */
  get fits() {
    const [width, height] = this.#size;
    return this.plan?.width === width && this.plan.height === height;
  }

  /** @type {(position: Position, time?: number, flying?: Map<Card, number>) => void} */
  draw(position, time = 0, flying = new Map()) {
    const [width, height] = this.#size;
    const plan = layOut(position, width, height);
    styled(this.node, { "--flight": `${time}ms` });
    this.node.classList.toggle("narrow", plan.narrow);
    this.#drawn.clear();
    put(this.#part("felt", `felt ${position.scene.setting.template}`), plan.felt);
    for (const [seat, plate] of plan.plates) this.#plate(plan, seat, plate);
    for (const [name, print] of plan.prints) this.#print(name, print);
    this.#zones(plan);
    this.#chips(plan);
    this.cards.draw(plan, this.plan, time, flying);
    for (const [name, node] of this.parts) {
      if (this.#drawn.has(name)) continue;
      node.remove();
      this.parts.delete(name);
    }
    this.plan = plan;
    this.#speech.draw(plan);
  }

  /** @type {(name: string, kind: string) => HTMLElement} */
  #part(name, kind) {
    const node = this.parts.get(name) ?? this.node.appendChild(h("div"));
    if (node.dataset.kind !== kind) Object.assign(node, { className: kind }).dataset.kind = kind;
    this.parts.set(name, node);
    this.#drawn.add(name);
    return node;
  }

  /** @type {(plan: Plan, seat: number, box: Box) => void} */
  #plate(plan, seat, box) {
    const { words } = this;
    const { position } = plan;
    const { setting, seats } = position.scene;
    const node = put(this.#part(`seat ${seat}`, "plate"), box);
    const { absent, bot } = words.players[seat] ?? {};
    const notes = [...(absent ? ["Away"] : []), ...seats[seat].notes.map((n) => words.say(n))];
    const deals = seat === position.dealer && setting.dealer_title && seats.length > 1;
    const total = figure(position.totals[seat]);
    const clock = this.clocks.get(seat);
    const name = words.name(seat);
    styled(node, { "--hue": words.hue(seat) });
    node.classList.toggle("on-turn", seat === position.turn);
    node.classList.toggle("out", seats[seat].out);
    // On a crowded phone, the stake takes the initial's room.
    const staked = plan.narrow && plan.crowded && position.roles.has("stake");
    node.classList.toggle("slim", box.w < 100 || (staked && seat !== position.near));
    node.classList.toggle("notes-aside", seat === plan.notesAside);
    const told = [name, bot && "bot", deals && setting.dealer_title, `${total} ${setting.counts}`];
    if (seat === position.turn) told.push("to play");
    if (clock !== undefined) told.push(`${clock} seconds left`);
    const label = [...told, ...notes].filter(Boolean).join(", ");
    set(node, "role", "img");
    set(node, "aria-label", label);
    set(node, "title", label);
    refill(node, [label, clock, words.initial(seat)], () => [
      clock === undefined
        ? h("span", "avatar", words.initial(seat))
        : h("span", "avatar clock", `${clock}`),
      h("span", "who", h("b", "", name), h("span", `total ${setting.counts}`, total)),
      deals &&
        (setting.dealer_title === "Dealer"
          ? h("span", { class: "dealer", "aria-hidden": "true" }, dealerButton())
          : h("span", "dealer titled", setting.dealer_title)),
      notes.length > 0 && h("span", "seat-notes", ...suited(notes.join(" · "))),
    ]);
  }

  /** @type {(name: string, print: Print) => void} */
  #print(name, print) {
    const { kind, seat, tone, places } = print;
    const node = put(this.#part(`print ${name}`, `print ${kind}`), print);
    const text = seat === undefined ? this.words.say(print.text ?? "") : this.#shelf(seat);
    const hint = this.words.say(print.hint ?? "");
    styled(node, { "--w": `${print.w}px`, "--hue": this.words.hue(seat ?? 0) });
    set(node, "data-tone", tone ?? "");
    set(node, "data-places", places?.join(" ") ?? "");
    set(node, "aria-hidden", places ? "" : "true");
    set(node, "title", hint);
    refill(node, [text, hint], () => [
      kind === "motto" ? motto(text) : text && h("span", "", text),
      hint && h("small", "", hint),
    ]);
  }

  /** @param {number} seat */
  #shelf(seat) {
    return this.words.side(this.words.setting?.sides[seat] ?? seat);
  }

  /** @param {Plan} plan */
  #zones(plan) {
    for (const [id, box] of plan.zones) {
      const zone = plan.position.zones.get(id);
      if (!zone) continue;
      const node = put(this.#part(`zone ${id}`, "zone"), box);
      set(node, "data-places", id);
      set(node, "aria-label", `${this.zoneName(zone)}: ${this.#contents(zone)}`);
    }
  }

  /** @param {Zone} zone */
  zoneName({ label, owner, role, id, outline }) {
    if (label) return this.words.say(label);
    if (owner !== undefined) return this.words.say(`@${owner}'s ${ROLES[role] ?? role}`);
    const name = id.replace(/\.(\d+)/g, (_, n) => ` ${Number(n) + 1}`);
    return outline ? `${name} (${outline})` : name;
  }

  /** @param {Zone} zone */
  #contents(zone) {
    const { cards, note } = zone;
    const seen = (isSquared(zone) ? cards.slice(-1) : cards).filter((card) => card.face);
    const names = (zone.style === "packet" ? [] : seen).map(({ face, by }) => {
      const player = zone.role === "trick" && by != null ? this.words.say(` from @${by}`) : "";
      return this.words.card(face) + player;
    });
    const rest = cards.length - names.length;
    const hidden = rest && `${rest} ${names.length ? "more" : "face down"}`;
    return [...names, hidden, note && this.words.say(note)].filter(Boolean).join(", ") || "empty";
  }

  /** @param {Plan} plan */
  #chips(plan) {
    for (const [id, { x, y, account, kind }] of plan.chips) {
      const { amount, owner, label = "" } = account;
      const node = this.#part(`chips ${id}`, `chips-at ${kind}`);
      const whose = this.words.say(owner === undefined ? label : `@${owner}'s stake`);
      const mark = kind.includes("owned") && owner !== undefined && this.#mark(owner, kind);
      styled(node, { left: `${x}px`, top: `${y}px`, "--hue": this.words.hue(owner ?? 0) });
      set(node, "role", "img");
      set(node, "aria-label", `${whose}: ${amount}`);
      refill(node, [amount, whose, mark], () => [
        h("span", "heap", chipStack(amount)),
        h(
          "span",
          "sum",
          mark && h("i", "", mark),
          kind === "pot" && h("small", "", ...suited(whose)),
          figure(amount),
        ),
      ]);
    }
  }

  /** Your own stake must not be taken for that of a player with the same initial.
   * @type {(seat: number, kind: string) => string} */
  #mark(seat, kind) {
    if (seat !== this.words.you) return this.words.initial(seat);
    return kind.includes("bare") ? "★" : "You";
  }

  /** Slide chips from one account to another.
   * @type {(source: string, target: string, amount: number, time: number, before: Plan | null) => void} */
  slide(source, target, amount, time, before) {
    if (!this.plan || !before || !time) return;
    const house = { x: this.plan.width / 2, y: 0 };
    /** @type {(plan: Plan, id: string) => string} */
    const at = (plan, id) => {
      const { x, y } = plan.position.accounts.get(id)?.role === "house" ? house : plan.anchor(id);
      return `${x}px ${y}px`;
    };
    const node = this.node.appendChild(h("div", "sliding", chipStack(amount)));
    const path = {
      translate: [at(before, source), at(this.plan, target)],
      opacity: [1, 1, 1, 0.3],
    };
    node.animate(path, { duration: time, easing: "ease-in-out" }).onfinish = () => node.remove();
  }

  /** @type {(seat: number, time: number, kind: string, ...said: Child[]) => void} */
  bubble(seat, time, kind, ...said) {
    if (this.plan) this.#speech.say(this.plan, seat, time, kind, said);
  }

  /** @type {(headline: string, sentence: string, time: number) => void} */
  headline(headline, sentence, time) {
    this.node.querySelector(".moment")?.remove();
    const words = [h("strong", "", ...suited(headline)), h("span", "", ...suited(sentence))];
    const node = h("div", { class: "moment", "aria-hidden": "true" }, ...words);
    this.node.append(node);
    setTimeout(() => node.remove(), time);
  }

  /** Riffle a pile. @type {(id: string, time: number) => void} */
  riffle(id, time) {
    [...this.cards.nodes]
      .filter(([card]) => card.zone === id)
      .slice(-6)
      .forEach(([, node], n) => {
        const apart = `${n % 2 ? 38 : -38}px`;
        node.children[0].animate(
          { translate: ["0", apart, "0"] },
          { duration: time / 2, iterations: 2 },
        );
      });
  }

  clearSpeech() {
    for (const node of this.node.querySelectorAll(".bubble, .moment")) node.remove();
  }
}
