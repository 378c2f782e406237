// Sounds and vibrations. The tunes are made here, so there is no file to load.

import { button } from "../widgets.js";

const MUTED = "skald.muted";
const NOTE_SECONDS = 0.09;

/** @type {Record<string, number[]>} Semitones from A, by an event's `sound` or else its type. */
const TUNES = {
  frost: [24, 19, 22, 27],
  "time-stop": [12, 7, 0, 0],
  stun: [-12, 12, -12],
  recall: [0, 7, 14, 21],
  weaken: [12, 8, 5, 0],
  kindle: [0, 4, 2, 9],
  heal: [3, 7, 10, 15],
  ChoreTackled: [-5, 7],
  BeastStruck: [-17, -22],
  FightWon: [3, 7, 10, 15, 10, 15, 19],
  FightLost: [0, -4, -7, -12],
  Refused: [-14, -14],
};
const SETBACKS = ["Refused", "BeastStruck", "EscapeFailed", "FightLost"];

/** @type {AudioContext | undefined} */
let audio;

/** @param {number[]} tune */
function play(tune) {
  audio ??= new AudioContext();
  for (const [place, semitones] of tune.entries()) {
    const start = audio.currentTime + place * NOTE_SECONDS;
    const [note, volume] = [
      new OscillatorNode(audio, { type: "triangle", frequency: 440 * 2 ** (semitones / 12) }),
      new GainNode(audio),
    ];
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 2 * NOTE_SECONDS);
  }
}

/** @param {import("../table.js").Told} told */
export function cue({ type, data }) {
  // Until the page has been touched, a browser allows neither.
  if (navigator.userActivation?.hasBeenActive === false) return;
  if (!localStorage.getItem(MUTED)) play(TUNES[data.sound] ?? TUNES[type] ?? [7]);
  if (!SETBACKS.includes(type)) navigator.vibrate?.(40);
}

/** @param {() => void} redraw */
export function soundSwitch(redraw) {
  const isOn = !localStorage.getItem(MUTED);
  const flip = () => {
    localStorage.setItem(MUTED, isOn ? "yes" : "");
    redraw();
  };
  return button("Sound", flip, { icon: isOn ? "sound" : "mute", look: "quiet", "aria-pressed": isOn });
}
