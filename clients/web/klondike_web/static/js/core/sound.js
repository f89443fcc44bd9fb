import { preferences } from "./preferences.js";

const NOTES = {
  move: [330],
  draw: [220],
  home: [660],
  refuse: [130],
  go: [523, 784],
  win: [523, 659, 784, 1047],
};
const CHIME = [784, 1047, 784, 1047];

/** @type {AudioContext | undefined} */
let audio;

function awake() {
  audio ??= new AudioContext();
  audio.resume();
  return audio;
}

/** @param {number[]} notes @param {number} loudness */
function play(notes, loudness) {
  const audio = awake();
  for (const [index, frequency] of notes.entries()) {
    const start = audio.currentTime + index * 0.11;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, start + 0.14);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.15);
  }
}

/** @param {keyof typeof NOTES} name */
export function sound(name) {
  if (preferences.sound) play(NOTES[name], 0.06);
}

/** Some browsers let a page sound only if it first did so during a click. */
export function allowChime() {
  if (preferences.chime) awake();
}

/** Call a player back to a hidden tab, with a chime and a title that lasts until they look. @param {string} title */
export function callBack(title) {
  if (!document.hidden) return;
  const before = document.title;
  document.title = title;
  const restore = () => {
    if (document.title === title) document.title = before;
  };
  document.addEventListener("visibilitychange", restore, { once: true });
  if (preferences.chime) play(CHIME, 0.25);
}
