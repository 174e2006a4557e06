// What a dialog shows when a pile, the boards or the last trick are looked into.

import { h } from "../lib/dom.js";
import { drawLastTrick, drawWidget, widgetsWorthShowing } from "./widgets.js";

/**
 * @import {Child} from "../lib/dom.js"
 * @import {Scene} from "../lib/protocol.js"
 * @import {Zone} from "./position.js"
 * @import {Words} from "./words.js"
 * @typedef {[title: string, ...body: Child[]]} Leaf
 */

/** Some zones' cards; with no zones, the boards.
 * @type {(zones: Zone[], scene: Scene | undefined, words: Words) => Leaf} */
export function zonesLeaf(zones, scene, words) {
  if (!zones.length) {
    const widgets = widgetsWorthShowing(scene?.widgets ?? []);
    return ["The boards", ...widgets.map((widget) => drawWidget(widget, words))];
  }
  const spreads = [...new Set(zones.map((zone) => zone.group))].flatMap((group) => {
    const some = zones.filter((zone) => zone.group === group);
    const cards = words.small(some.flatMap((zone) => zone.cards.map((card) => card.face)));
    const order = some[0].style === "pile" ? ["From the bottom to the top."] : [];
    const notes = [...some.flatMap((zone) => zone.note || []), ...order].join(" ");
    return [h("div", "spread", cards), notes && h("p", "", words.say(notes))];
  });
  return [words.zone(zones[0]), ...spreads];
}

/** @type {(scene: Scene | undefined, words: Words) => Leaf} */
export function lastTrickLeaf(scene, words) {
  const trick = scene?.last_trick;
  const none = h("p", "", "No trick has been taken yet.");
  return ["Last trick", trick ? drawLastTrick(trick, words) : none];
}
