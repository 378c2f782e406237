// Targets in the next room. A view has no ids for them, so a look finds their names and a number tells them apart.

import { numbered } from "./things.js";

/** @import { Thing } from "./things.js" */
/** @import { Room } from "./view.js" */

/** The order in which the rules count through the exits, for "goblin 2". */
const EXITS = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest", "up", "down"];

/** @param {string} glimpse It ends with "There: A, B and C." if anyone is there. */
function namesIn(glimpse) {
  const list = glimpse.match(/(?:^|\n)There: (.+)\.$/)?.[1];
  return list?.split(/, | and (?!.* and )/) ?? [];
}

/** @param {string} name */
const wordsOf = (name) =>
  name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "")
    .split(/[\s-]+/);

/**
 * Whether the rules could take `typed` for `name`, as they could "Rat" for the Oily Rat.
 * @param {string} typed
 * @param {string} name
 */
function fits(typed, name) {
  const words = wordsOf(name);
  let next = 0;
  return wordsOf(typed).every(
    (start) => (next = words.findIndex((word, at) => at >= next && word.startsWith(start)) + 1),
  );
}

/**
 * Looks through an exit, and first through each open one whose namesakes would be counted before those behind it.
 * @param {Room} room
 * @param {string} direction
 * @param {(sentence: string) => Promise<string | null>} play Resolves to what was seen, or to null if refused.
 * @returns {Promise<Thing[]>}
 */
export async function targetsBeyond(room, direction, play) {
  const ways = EXITS.slice(0, EXITS.indexOf(direction) + 1).filter((way) => room.exits[way]?.name);
  const glimpses = await Promise.all(ways.map((way) => play(`look ${way}`)));
  if (glimpses.includes(null)) return [];
  const rooms = glimpses.map((glimpse) => namesIn(glimpse ?? ""));
  const [targets, earlier] = [rooms.pop() ?? [], rooms.flat()];
  return numbered(
    targets.map((name, at) => {
      const here = room.monsters.filter((monster) => fits(name, monster.name));
      const before = [...earlier, ...targets.slice(0, at)].filter((other) => other === name);
      const place = here.length + before.length + 1;
      const phrase = place > 1 || targets.lastIndexOf(name) > at ? `${name} ${place}` : name;
      return /** @type {Thing} */ ({ sort: "beyond", name, phrase, icon: "bow-arrow", note: direction });
    }),
  );
}
