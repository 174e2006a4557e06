// The form for a table's terms: players, bots and house rules, made from a game's option specs.

import { h, words } from "./dom.js";

/** @typedef {import("./types.js").OptionSpec} OptionSpec */
/** @typedef {import("./types.js").Terms} Terms */

let fields = 0;

/** @type {(values: string[], chosen: string) => HTMLSelectElement} */
function menu(values, chosen) {
  const options = values.map((v) => h("option", { value: v, selected: v === chosen }, words(v)));
  return h("select", {}, ...options);
}

/** A control with its label, its help and a place for its error. */
export class Field {
  /**
   * @param {string} label
   * @param {HTMLInputElement | HTMLSelectElement} control
   * @param {string} [help]
   */
  constructor(label, control, help = "") {
    const id = `field-${fields++}`;
    control.id = id;
    control.setAttribute("aria-describedby", `${id}-help ${id}-error`);
    control.addEventListener("input", () => this.complain(""));
    this.control = control;
    this.error = h("p", { class: "field-error", id: `${id}-error`, role: "alert" });
    const hint = h("p", { class: "field-help", id: `${id}-help` }, help);
    const name = h("label", { for: id }, label);
    this.node = h("div", { class: "field" }, name, control, hint, this.error);
  }

  get value() {
    const control = this.control;
    const box = control instanceof HTMLInputElement && control.type === "checkbox";
    return box ? String(control.checked) : control.value.trim();
  }

  /** @param {string} text empty to withdraw it */
  complain(text) {
    this.error.textContent = text;
    this.control.setAttribute("aria-invalid", String(text !== ""));
    if (!text) return;
    this.control.focus();
    this.node.scrollIntoView({ block: "center" });
  }
}

/** @type {(name: string) => HTMLInputElement} */
export const nameInput = (name) =>
  h("input", { type: "text", value: name, maxlength: 20, autocomplete: "nickname" });

/** @type {(spec: OptionSpec, value: string) => Field} */
function optionField(spec, value) {
  const label = words(spec.name);
  if (spec.kind === "switch" && spec.choices.length === 0) {
    return new Field(label, h("input", { type: "checkbox", checked: value === "true" }), spec.help);
  }
  if (spec.kind === "switch" || spec.kind === "choice") {
    const values = spec.kind === "switch" ? [...spec.choices, "true", "false"] : spec.choices;
    return new Field(label, menu(values, value), spec.help);
  }
  const unset = spec.default === "none";
  const worded = spec.choices.length > (unset ? 1 : 0);
  const input = h("input", {
    type: "text",
    value: unset && value === "none" ? "" : value,
    placeholder: unset ? "Not set" : spec.default,
    inputmode: spec.kind === "whole" && !worded ? "numeric" : "text",
    maxlength: 400,
  });
  return new Field(label, input, worded ? `${spec.help} Takes ${spec.allowed}.` : spec.help);
}

export class TermsForm {
  /**
   * @param {import("./types.js").Game} game
   * @param {Terms} terms
   * @param {string[]} levels
   */
  constructor(game, terms, levels) {
    this.game = game;
    this.players = new Field("Players", menu(game.players.map(String), String(terms.players)));
    this.level = new Field("Bots", menu(levels, terms.level));
    this.players.node.hidden = game.players.length === 1;
    this.level.node.hidden = game.players.every((players) => players === 1);
    this.options = game.options.map((spec) => ({
      spec,
      field: optionField(spec, terms.options[spec.name] ?? spec.default),
    }));
    this.error = h("p", { class: "field-error", role: "alert" });
    this.node = h(
      "div",
      {},
      this.players.node,
      this.level.node,
      h("h3", {}, "House rules"),
      ...this.options.map(({ field }) => field.node),
    );
  }

  /** The terms as filled in. Earlier complaints are withdrawn. @returns {Terms} */
  read() {
    this.error.textContent = "";
    for (const field of [this.players, ...this.options.map((o) => o.field)]) field.complain("");
    const changed = this.options.filter(
      ({ spec, field }) => ![spec.default, ""].includes(field.value),
    );
    return {
      players: Number(this.players.value),
      level: this.level.value,
      options: Object.fromEntries(changed.map(({ spec, field }) => [spec.name, field.value])),
    };
  }

  /** Put the server's refusal beside the field that it is about. @param {string} text */
  complain(text) {
    const [lead, name] = /^Option (\w+) /.exec(text) ?? [];
    const option = this.options.find(({ spec }) => spec.name === name);
    if (option && lead) option.field.complain(text.replace(lead, `${words(option.spec.name)} `));
    else if (text.startsWith(`${this.game.name} seats`) && !this.players.node.hidden) {
      this.players.complain(text);
    } else this.error.textContent = text;
  }
}
