// Turn alerts for a player in another tab or window: the title, a chime and a vibration.

import { h } from "../lib/dom.js";
import { store, stored } from "../lib/storage.js";
import { Field } from "../lobby/options-form.js";
import { playSound } from "../table/sounds.js";

const CALL = "● Your turn · ";

/** @param {boolean} yours */
export function markTitle(yours) {
  document.title = (yours ? CALL : "") + document.title.replace(CALL, "");
}

export function alertPlayer() {
  if (document.hasFocus() || stored("chime") === "off") return;
  playSound("chime");
  // Browsers allow no vibration before the first touch.
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
}

export function chimeControl() {
  const box = h("input", {
    type: "checkbox",
    "data-key": "chime",
    checked: stored("chime") !== "off",
    change: () => store("chime", box.checked ? "on" : "off"),
  });
  const help = "While you are in another tab or window, and Sounds are on in Settings.";
  return new Field("Chime on my turn", box, help).node;
}
