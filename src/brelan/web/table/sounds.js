// The table's sounds, synthesised with Web Audio.

/**
 * @import {Settings} from "./settings.js"
 * @typedef {object} Voice
 * @property {number} rest the least time between two of these, in seconds
 * @property {(audio: AudioContext, at: number) => void} sound
 */

/** @satisfies {Record<string, Voice>} */
const VOICES = {
  card: { rest: 0.09, sound: (audio, at) => rustle(audio, at, 1900, 0.16, 0.07) },
  shuffle: {
    rest: 0.6,
    sound(audio, at) {
      for (let n = 0; n < 9; n++) rustle(audio, at + n * 0.035, 2400 + n * 90, 0.06, 0.04);
    },
  },
  chips: {
    rest: 0.25,
    sound(audio, at) {
      for (const [n, pitch] of [3100, 2650, 3400].entries()) {
        tone(audio, at + n * 0.05, pitch, 0.035, 0.04);
      }
    },
  },
  turn: { rest: 1.5, sound: (audio, at) => tone(audio, at, 784, 0.04, 0.3) },
  // Louder, for a player who is looking elsewhere.
  chime: {
    rest: 1.5,
    sound(audio, at) {
      for (const [n, pitch] of [660, 880].entries()) tone(audio, at + n * 0.12, pitch, 0.12, 0.4);
    },
  },
};

/** @typedef {keyof typeof VOICES} Sound */

/** @type {AudioContext | undefined} */
let context;
/** @type {AudioBuffer | undefined} */
let noise;
/** @type {Settings | undefined} */
let settings;
/** When each sound may next start, on the context's clock. @type {Map<Sound, number>} */
const free = new Map();

/** Obey these settings' switch, and start audio at the next tap or key. @param {Settings} given */
export function enableSounds(given) {
  settings = given;
  given.addEventListener("change", changed);
  // Now, since opening the device can take longer than a tap may.
  wake();
  // WebKit starts audio only within a gesture, and stops it again for a call or a locked screen.
  for (const type of ["click", "pointerup", "keydown"]) addEventListener(type, wake, true);
}

/** Play a sound, unless it comes too soon after the last of its kind.
 * @param {Sound} name @param {number} [delay] in milliseconds */
export function playSound(name, delay = 0) {
  // A stopped context would save its sounds up, and play them all at once.
  if (!settings?.sound || context?.state !== "running") return;
  const at = context.currentTime + delay / 1000;
  if (at < (free.get(name) ?? 0)) return;
  free.set(name, at + VOICES[name].rest);
  VOICES[name].sound(context, at);
}

/** A review's table has settings of its own. @this {Settings} */
function changed() {
  settings = this;
  wake();
}

function wake() {
  if (!settings?.sound) return void context?.suspend();
  // WebKit's Lockdown Mode has no Web Audio.
  if (!("AudioContext" in globalThis)) return;
  context ??= new AudioContext();
  // It is refused where there is no device, and the game goes on in silence.
  if (context.state !== "running") context.resume().catch(() => {});
}

/** A burst of filtered noise: card on cloth.
 * @type {(audio: AudioContext, at: number, pitch: number, level: number, length: number) => void} */
function rustle(audio, at, pitch, level, length) {
  if (!noise) {
    noise = audio.createBuffer(1, audio.sampleRate / 10, audio.sampleRate);
    const samples = noise.getChannelData(0);
    for (let n = 0; n < samples.length; n++) samples[n] = Math.random() * 2 - 1;
  }
  const source = new AudioBufferSourceNode(audio, { buffer: noise });
  // No two cards sound quite alike.
  const frequency = pitch * (0.85 + Math.random() * 0.3);
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 0.8 });
  source.connect(filter).connect(fade(audio, at, level, length));
  source.start(at);
  source.stop(at + length);
}

/** @type {(audio: AudioContext, at: number, pitch: number, level: number, length: number) => void} */
function tone(audio, at, frequency, level, length) {
  const source = new OscillatorNode(audio, { frequency });
  source.connect(fade(audio, at, level, length));
  source.start(at);
  source.stop(at + length);
}

/** @type {(audio: AudioContext, at: number, level: number, length: number) => GainNode} */
function fade(audio, at, level, length) {
  const volume = new GainNode(audio, { gain: 0 });
  // A short rise, or the sound would start with a click.
  volume.gain.setValueAtTime(0, at).linearRampToValueAtTime(level, at + 0.004);
  volume.gain.exponentialRampToValueAtTime(0.001, at + length);
  volume.connect(audio.destination);
  return volume;
}
