import { preferences } from "./preferences.js";

const NOTES = {
  move: [330],
  draw: [220],
  home: [660],
  refuse: [130],
  go: [523, 784],
  win: [523, 659, 784, 1047],
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof NOTES} name */
export function sound(name) {
  if (!preferences.sound) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [index, frequency] of NOTES[name].entries()) {
    const start = audio.currentTime + index * 0.11;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.06, start).exponentialRampToValueAtTime(0.001, start + 0.14);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.15);
  }
}
