// The pictures of the dungeon and of the encounter.

import { h } from "../dom.js";
import { BONE, GOLD, INK, byName, oval, picture, shape, stroke, wash } from "./paint.js";

export const lighthouse = () =>
  picture(
    wash("#24405c", "M0 0h360v200H0z"),
    wash(
      BONE,
      [
        [40, 30],
        [90, 96],
        [250, 18],
        [320, 110],
        [300, 30],
        [24, 110],
      ]
        .map(([x = 0, y = 0]) => oval(x, y, 1.5))
        .join(""),
    ),
    wash("#f0a93b55", "M150 48L360 6v92zM150 48L0 26v50z"),
    wash("#2f7180", "M0 160q30-10 60 0t60 0 60 0 60 0 60 0 60 0v40H0z"),
    shape("#55607a", "M62 204l26-46 30-10h72l34 16 26 40z"),
    shape(BONE, "M128 150l8-88h28l8 88z"),
    shape("#c8503c", "M133 98l2-18h30l2 18zM130 134l1-18h38l1 18zM134 36l16-16 16 16z"),
    shape(GOLD, "M138 36h24v26h-24z"),
    stroke("M130 62h40"),
    shape(INK, "M168 202v-12a16 16 0 0 1 32 0v12z"),
    wash(GOLD, oval(179, 189, 2) + oval(190, 189, 2)),
    shape(BONE, "M292 150v-30l20 30z"),
    shape("#8d4a3a", "M278 155h40l-8 10h-25z"),
  );

export const tabletop = () =>
  picture(
    wash("#8d4a3a", "M0 0h360v200H0z"),
    shape("#f3dc9a", "M22 30l316-12 8 160-330 8z"),
    h("path", {
      d: "M70 28v156M120 26v156M170 24v156M220 22v158M270 20v160M320 20v158M20 70l320-10M18 110l324-10M17 150l327-10",
      stroke: "#d4b56a",
      "stroke-width": 2,
    }),
    [
      [72, 128, "#2f7180"],
      [112, 96, "#2f7180"],
      [276, 132, "#c8503c"],
    ].map(([x, y, fill]) => [
      shape(`${fill}`, `M${x} ${y}m-16 26q0-10 9-26h14q9 16 9 26z`),
      shape(`${fill}`, oval(Number(x), Number(y) - 8, 11)),
    ]),
    shape(BONE, "M268 116l-6-16 12 12zM284 116l6-16-12 12z"),
    shape("#c8503c", "M190 44l50 29v58l-50 29-50-29V73z"),
    shape("#e2703a", "M190 68l32 56h-64z"),
    stroke("M190 44v24l50 5-18 51 18 7M190 68l-50 5 18 51-18 7M158 124l32 36 32-36"),
    h("text", { x: 190, y: 116, "text-anchor": "middle", "font-size": 22, "font-weight": 700, fill: BONE }, "20"),
  );

const WALLS = [
  ["#3d4a63", "#4b5a76"],
  ["#4a3f55", "#5b4e69"],
  ["#35524f", "#436561"],
  ["#57453c", "#6b564a"],
];

/**
 * A chamber with its people in it.
 * @param {string} name
 * @param {{ characters: unknown[], monsters: { hostile?: boolean }[], objects: unknown[] }} room
 */
export function chamber(name, { characters, monsters, objects }) {
  const [wall = INK, stone = INK] = byName(name, WALLS);
  const at = (/** @type {number} */ x, /** @type {import("../dom.js").Child[]} */ ...parts) =>
    h("g", { transform: `translate(${x} 190)` }, parts);
  const torch = (/** @type {number} */ x) =>
    at(
      x,
      wash("#f0a93b2e", oval(0, -62, 26)),
      shape("#8d4a3a", "M-3-54h6l-1 18h-4z"),
      shape(GOLD, "M0-76q12 14 5 21h-10q-7-7 5-21z"),
    );
  const hero = [
    shape("#2f8896", "M-15 0q0-28 15-30 15 2 15 30z"),
    shape("#f0c9a0", oval(0, -38, 11)),
    shape("#aeb7c6", "M-12-41a12 12 0 0 1 24 0z"),
    wash(INK, oval(0, -36, 1.5) + oval(6, -36, 1.5)),
  ];
  const stranger = [
    shape("#7a5fb0", "M-17 0q0-40 17-52 17 12 17 52z"),
    shape("#f0c9a0", oval(-1, -29, 9)),
    wash(INK, oval(-5, -30, 1.5) + oval(1, -30, 1.5)),
  ];
  const foe = [
    shape(BONE, "M-13-34l-5-16 12 10zM13-34l5-16-12 10z"),
    shape("#c8503c", "M-19 0q-3-42 19-42t19 42z"),
    wash(BONE, oval(-8, -26, 4) + oval(5, -26, 4)),
    wash(INK, oval(-9, -26, 2) + oval(4, -26, 2)),
    stroke("M-9-12l4-4 4 4 4-4 4 4"),
  ];
  return picture(
    wash(wall, "M0 0h360v200H0z"),
    wash(
      stone,
      Array.from(
        { length: 40 },
        (_, n) => `M${(n % 8) * 50 - (Math.floor(n / 8) % 2) * 25} ${70 + Math.floor(n / 8) * 21}h46v17h-46z`,
      ).join(""),
    ),
    shape("#141c26", "M154 176v-34a26 26 0 0 1 52 0v34z"),
    shape("#2a3342", "M-4 174h368v30H-4z"),
    torch(28),
    torch(332),
    objects.length > 0 && at(180, shape("#b07a3c", "M-14 2v-12q0-7 7-7H7q7 0 7 7V2z"), stroke("M-14-9h28M0-9v4")),
    characters.slice(0, 3).map((_, n) => at(122 - n * 32, hero)),
    monsters.slice(0, 3).map(({ hostile }, n) => at(236 + n * 36, hostile ? foe : stranger)),
  );
}
