// A few quiet tones, made on the spot.

import { device } from "./storage.js";

/** @satisfies {Record<string, [hertz: number, start: number, seconds: number][]>} */
// prettier-ignore
const TONES = {
  card: [[210, 0, 0.06]],
  trick: [[330, 0.3, 0.1], [262, 0.38, 0.16]],
  cannon: [[82, 0, 0.5], [55, 0.02, 0.6]],
  turn: [[587, 0.1, 0.14], [784, 0.2, 0.26]],
  hurry: [[880, 0, 0.07], [880, 0.16, 0.07]],
  end: [[392, 0, 0.2], [494, 0.14, 0.2], [587, 0.28, 0.45]],
};
const LOUDNESS = 0.07;

/** @type {AudioContext | undefined} */
let audio;

export const sounding = () => device.get("sound") !== "off";

/** @param {boolean} on */
export function setSounding(on) {
  device.set("sound", on ? null : "off");
  wake();
}

/** @param {keyof typeof TONES} name */
export function sound(name) {
  if (!sounding() || audio?.state !== "running") return;
  for (const [frequency, start, seconds] of TONES[name]) {
    const at = audio.currentTime + start;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, at).linearRampToValueAtTime(LOUDNESS, at + 0.008);
    volume.gain.exponentialRampToValueAtTime(0.0005, at + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + seconds);
  }
}

/** A browser lets sound begin only at a tap or a key. */
function wake() {
  if (sounding()) (audio ??= new AudioContext()).resume().catch(() => {});
}

addEventListener("click", wake);
