// Calling back a player who is looking elsewhere when their turn comes.

import { recall, remember } from "./api.js";
import { h } from "./dom.js";
import { Field } from "./terms-form.js";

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

export function callPlayer() {
  // Browsers allow neither sound nor vibration before the first touch.
  if (document.hasFocus() || recall("chime") === "off") return;
  if (!navigator.userActivation?.hasBeenActive) return;
  chime();
  navigator.vibrate?.(120);
}

export function chimeControl() {
  const box = h("input", {
    type: "checkbox",
    "data-key": "chime",
    checked: recall("chime") !== "off",
    change: () => remember("chime", box.checked ? "on" : "off"),
  });
  return new Field("Chime on my turn", box, "Only while you are in another tab or window.").node;
}
