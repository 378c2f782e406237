// The beasts of the chore battle, and the moor that they stand on.

import { h } from "../dom.js";
import { BONE, GOLD, INK, byName, oval, picture, shape, stroke, wash } from "./paint.js";

/** @typedef {"calm" | "stunned" | "beaten"} Mood */

/**
 * @param {Mood} mood
 * @param {number} y
 */
function face(mood, y) {
  const eye = (/** @type {number} */ x, /** @type {number} */ side) =>
    ({
      calm: [
        shape(BONE, oval(x, y, 12)),
        wash(INK, oval(x - side * 2, y + 2, 5)),
        stroke(`M${x + side * 14} ${y - 19}l${-side * 24} 9`),
      ],
      stunned: [shape(BONE, oval(x, y, 12)), stroke(`M${x} ${y}a2 2 0 0 1 4 0a5 5 0 0 1-10 0a7 7 0 0 1 9-6`)],
      beaten: stroke(`M${x - 7} ${y - 7}l14 14m0-14l-14 14`),
    })[mood];
  const grin = [
    shape("#7a2435", `M156 ${y + 21}q24 7 48 0q-4 22-24 22t-24-22z`),
    wash(BONE, `M162 ${y + 24}l5 10 6-8zM198 ${y + 24}l-5 10-6-8z`),
  ];
  return [eye(160, -1), eye(200, 1), mood === "calm" ? grin : stroke(`M162 ${y + 30}q6-7 12 0t12 0 12 0`)];
}

/** A ring of tufts around the middle of the picture. */
function fluff() {
  const point = (/** @type {number} */ n) =>
    `${180 + 60 * Math.cos((n * Math.PI) / 7)} ${124 + 51 * Math.sin((n * Math.PI) / 7)}`;
  return `M${point(0)}${Array.from({ length: 14 }, (_, n) => `A15 15 0 0 1 ${point(n + 1)}`).join("")}z`;
}

const bunny = () => [
  shape("#b9b3cc", "M150 84C120 40 132 16 146 18s26 34 24 62zM192 80c0-36 18-62 38-54s18 26 10 32l-12-10q-6 20-16 38z"),
  wash("#e9a0a6", "M155 72c-14-24-15-42-9-42s15 22 15 41z"),
  shape("#b9b3cc", oval(146, 178, 21, 9) + oval(214, 178, 21, 9)),
  shape("#cfc9de", fluff()),
  stroke("M132 132l-24-5M132 141l-22 5M228 132l24-5M228 141l22 5"),
];

const dragon = () => [
  shape(
    "#e2703a",
    "M134 116Q104 48 62 60q14 16 8 36 18-2 22 18 18-6 34 22zM226 116q30-68 72-56-14 16-8 36-18-2-22 18-18-6-34 22z",
  ),
  shape("#5aa06b", "M222 172q52 8 58-26l10 4-8-26-20 18 8 2q-12 16-44 6z"),
  shape(BONE, "M146 78q-16-22-6-42 8 18 26 28zM214 78q16-22 6-42-8 18-26 28z"),
  shape("#6cb87b", "M180 60c40 0 54 34 58 76 3 30-4 48-22 48h-72c-18 0-25-18-22-48 4-42 18-76 58-76z"),
  shape("#f3dc9a", "M150 184q2-24 30-24t30 24z"),
];

const slime = () => [
  shape(
    "#58b7c4",
    "M104 184c-14-10 8-16 12-34 6-50 22-88 62-90q-4-18 14-22-2 14 10 26c30 12 40 50 44 86 4 18 26 24 10 34z",
  ),
  wash("#b5ecf0", `${oval(146, 84, 6, 9)}${oval(228, 160, 6)}${oval(132, 166, 4)}`),
  shape("#b5ecf0", `${oval(258, 84, 10)}${oval(274, 56, 6)}${oval(102, 102, 7)}`),
];

const troll = () => [
  shape("#c98a5b", "M130 100L94 78q0 36 32 44zM230 100l36-22q0 36-32 44z"),
  shape("#8d4a3a", "M148 72l-6-28 20 14 8-28 12 24 16-22 4 28 20-12-8 28z"),
  shape("#dca273", "M126 110q0-46 54-46t54 46l8 50q2 24-26 24h-72q-28 0-26-24z"),
  shape("#b8453a", "M122 164q58 12 116 0 4 20-22 20h-72q-26 0-22-20z"),
];

/** @type {[RegExp, () => import("../dom.js").Child][]} */
const BODIES = [
  [/bunny|dust/i, bunny],
  [/dragon|wyrm/i, dragon],
  [/slime|blob|sud/i, slime],
  [/troll|goblin|ogre/i, troll],
];

const moor = () => [
  wash("var(--sky)", "M0 0h360v200H0z"),
  wash("var(--orb)", oval(298, 48, 22)),
  wash("var(--far)", "M0 130l44-58 30 34 24-20 52 56 70-30 34 14 46-42 60 54v62H0z"),
  wash("var(--near)", "M0 160q80-22 180-8t180-8v56H0z"),
  wash(
    "var(--pine)",
    "M14 166l16-26h-9l14-22h-7l12-24 12 24h-7l14 22h-9l16 26zM304 160l12-20h-7l15-32 15 32h-7l12 20z",
  ),
];

/**
 * @param {string | null} name Null for the moor alone.
 * @param {Mood} mood
 * @param {number} hurts A new value makes the beast flinch.
 */
export function beastScene(name, mood = "calm", hurts = 0) {
  if (name === null) return picture(moor());
  const [, body] = BODIES.find(([pattern]) => pattern.test(name)) ?? byName(name, BODIES);
  const stars =
    mood === "stunned" && shape(GOLD, [112, 236].map((x) => `M${x} 44l4 9 9 4-9 4-4 9-4-9-9-4 9-4z`).join(""));
  return picture(
    moor(),
    wash("var(--pine)", oval(180, 184, 84, 9)),
    h("g.flinch", { key: hurts }, h("g.beast", { "data-mood": mood }, body(), face(mood, 112), stars)),
  );
}
