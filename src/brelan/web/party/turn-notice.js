// Turn alerts for a player in another tab or window: the title, a chime and a vibration.

import { h } from "../lib/dom.js";
import { store, stored } from "../lib/storage.js";
import { Field } from "../lobby/options-form.js";

const CALL = "● Your turn · ";

/** @type {AudioContext | undefined} */
let audio;

function chime() {
  audio ??= new AudioContext();
  for (const [n, pitch] of [660, 880].entries()) {
    const at = audio.currentTime + n * 0.12;
    const [tone, volume] = [new OscillatorNode(audio, { frequency: pitch }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.12, at).exponentialRampToValueAtTime(0.001, at + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.4);
  }
}

/** @param {boolean} yours */
export function markTitle(yours) {
  document.title = (yours ? CALL : "") + document.title.replace(CALL, "");
}

export function alertPlayer() {
  // Browsers allow neither sound nor vibration before the first touch.
  if (document.hasFocus() || stored("chime") === "off") return;
  if (!navigator.userActivation?.hasBeenActive) return;
  chime();
  navigator.vibrate?.(120);
}

export function chimeControl() {
  const box = h("input", {
    type: "checkbox",
    "data-key": "chime",
    checked: stored("chime") !== "off",
    change: () => store("chime", box.checked ? "on" : "off"),
  });
  return new Field("Chime on my turn", box, "Only while you are in another tab or window.").node;
}
