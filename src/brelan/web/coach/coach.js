// The coach's buttons and answers. It shows nothing until the table's animation is idle.

import { NOT_SENT } from "../lib/api.js";
import { button, fill, h, set } from "../lib/dom.js";
import { suited } from "../table/words.js";
import { explainAuction, meaningsSheet } from "./calls.js";
import { Lessons } from "./lessons.js";
import { ReviewPane } from "./review.js";

/**
 * @import {Send} from "../lib/api.js"
 * @import {Hint, Lesson, Notes, Roster, Scene, ServerMessage} from "../lib/protocol.js"
 * @import {Child} from "../lib/dom.js"
 * @import {Table} from "../table/table.js"
 */

export const QUESTIONS = ["hint", "outlook", "review"];

export class Coach {
  #answer = h("div", { class: "coach-answer", role: "status" });
  /** Notes arrive just before their scene. @type {Notes | null} */
  #coming = null;
  /** @type {WeakMap<Scene, Notes>} */
  #notes = new WeakMap();
  /** Lessons that the animation has yet to reach, by event number. @type {[number, Lesson[]][]} */
  #due = [];
  /** The scene on show, while the table is idle. @type {Scene | null} */
  #scene = null;
  /** The question that has yet to be answered. */
  #asking = "";
  #table;
  #roster;
  #send;
  #lessons;
  #review;
  #buttons;

  /** @param {string} id @param {Table} table @param {Roster} roster @param {Send} send */
  constructor(id, table, roster, send) {
    this.#table = table;
    this.#roster = roster;
    this.#send = send;
    this.#lessons = new Lessons(id, table);
    this.#review = new ReviewPane(table.words, send);
    /** @type {(label: string, press: () => void) => HTMLButtonElement} */
    const ask = (label, press) => button({ class: "ask", hidden: true }, press, label);
    this.#buttons = {
      lessons: ask("Lessons", () => this.#lessons.open()),
      calls: ask("Calls", () => this.#showCalls()),
      outlook: ask("Can this still be won?", () => this.#ask("outlook")),
      review: ask("Review", () => this.#review.open()),
      hint: ask("Hint", () => this.#ask("hint")),
    };
    set(this.#buttons.hint, "aria-keyshortcuts", "?");
    set(this.#buttons.calls, "aria-label", "What the calls mean");
    fill(table.coachTools, ...Object.values(this.#buttons));
    fill(table.coachPanel, this.#answer, this.#lessons.node);
    table.root.classList.toggle("learning", roster.learn);
    table.onIdle = (scene) => this.#idle(scene);
  }

  /** Attach pending notes to a scene, before the table gets it.
   * @type {(scene: Scene, isReset: boolean) => void} */
  prepare(scene, isReset) {
    const notes = this.#coming;
    this.#coming = null;
    if (isReset) {
      this.#due = [];
      this.#lessons.forget();
      this.#review.resume();
      this.#showButtons(scene);
    }
    if (!notes) return;
    this.#notes.set(scene, notes);
    if (notes.lessons.length) this.#due.push([scene.next_event, notes.lessons]);
    for (const offer of scene.offers) {
      if (offer.type === "choice" && notes.meanings[offer.move]) {
        offer.hint = [offer.hint, notes.meanings[offer.move]].filter(Boolean).join(" ");
      }
    }
  }

  /** @param {ServerMessage} message */
  receive(message) {
    if (message.type === "notes") this.#coming = message;
    else if (message.type === "reviewing") this.#review.progress(message.done, message.total);
    else if (message.type === "reviewed") this.#review.show(message.review);
    else if (message.type === "hinted" || message.type === "foreseen") {
      if (message.number !== this.#scene?.move_number) return;
      this.#asking = "";
      if (message.type === "hinted") this.#showHint(message.hint);
      else this.#say("Can this still be won?", h("p", "", message.outlook.sentence));
    }
  }

  /** @type {(text: string, about: string) => void} */
  refuse(text, about) {
    if (about === "review") return this.#review.fail(text);
    this.#asking = "";
    this.#say("The coach", h("p", "", text));
  }

  /** @param {Scene | null} scene null while the table is in motion */
  #idle(scene) {
    if (scene !== this.#scene) {
      this.#asking = "";
      fill(this.#answer);
    }
    this.#scene = scene;
    set(this.#buttons.hint, "aria-disabled", scene?.offers.length ? "" : "true");
    set(this.#buttons.outlook, "aria-disabled", scene ? "" : "true");
    if (!scene) return;
    const reached = this.#due.filter(([at]) => at <= scene.next_event);
    this.#due = this.#due.slice(reached.length);
    const fresh = this.#lessons.add(reached.flatMap(([, lessons]) => lessons));
    if (this.#table.root.dataset.state !== "waiting") this.#lessons.pause();
    this.#showButtons(scene);
    explainAuction(this.#table, this.#notes.get(scene)?.calls ?? []);
    if (fresh.at(-1)?.decision && !this.#buttons.hint.hidden) this.#ask("hint");
  }

  /** @param {Scene} scene */
  #showButtons(scene) {
    const { coach, learn, solvable } = this.#roster;
    const seated = scene.seat !== null && !scene.setting.automatic;
    const playing = seated && coach && !scene.outcome && !scene.race;
    const { hint, outlook, review, calls, lessons } = this.#buttons;
    const notes = this.#notes.get(scene);
    hint.hidden = !playing;
    outlook.hidden = !(playing && solvable);
    review.hidden = !(seated && scene.outcome);
    calls.hidden = !(notes?.calls.length || Object.keys(notes?.meanings ?? {}).length);
    lessons.hidden = !learn;
    lessons.classList.add("unrailed");
  }

  /** @param {"hint" | "outlook"} question */
  #ask(question) {
    const scene = this.#scene;
    if (!scene?.offers.length) return this.#table.refuse("It is not your turn yet.");
    if (this.#asking === question) return;
    this.#asking = question;
    this.#say("The coach is thinking…");
    if (!this.#send({ type: question, number: scene.move_number })) {
      this.refuse(NOT_SENT, question);
    }
  }

  /** @type {(title: string, ...body: Child[]) => void} */
  #say(title, ...body) {
    const dismiss = () => {
      fill(this.#answer);
      this.#table.advise([]);
      this.#buttons.hint.focus();
    };
    const close = button(
      { class: "dismiss", "aria-label": "Close the coach's answer" },
      dismiss,
      "×",
    );
    const head = h("h2", "", ...suited(this.#table.words.say(title)));
    fill(this.#answer, h("section", "coach-card", h("header", "", head, close), ...body));
  }

  /** @param {Hint} hint */
  #showHint({ moves, label, reason, options, basis }) {
    const said = (/** @type {string} */ text) => suited(this.#table.words.say(text));
    const rated = () =>
      options.map((option) =>
        h(
          "li",
          "",
          h("span", "", ...said(option.label), " ", option.remark && h("i", "", option.remark)),
          " ",
          h("b", "", option.value.replace("-", "−")),
        ),
      );
    const figures = () =>
      h(
        "div",
        "figures",
        basis && h("p", "basis", basis),
        options.length > 0 &&
          h("ol", { class: "rated", "aria-label": "Moves and values" }, ...rated()),
      );
    this.#say(`Hint: ${label}`, h("p", "", ...said(reason)), figures());
    const explain = () =>
      this.#table.open("The moves compared", h("p", "", ...said(reason)), figures());
    const more = button({ class: "more", "aria-label": "Compare the moves" }, explain, "⋯");
    const follow = button("follow", () => this.#table.followAdvice(), "Do it");
    this.#answer.querySelector("h2")?.after(follow, ...(options.length ? [more] : []));
    this.#table.advise(moves);
  }

  #showCalls() {
    const scene = this.#scene;
    const notes = scene && this.#notes.get(scene);
    if (notes)
      this.#table.open("What the calls mean", meaningsSheet(scene, notes, this.#table.words));
  }
}
