// Only its carrier can read an object, and that is where a world keeps its clues and its ending.

/** @import { Told } from "../table.js" */
/** @import { Creature } from "./view.js" */

const ACQUIRING = ["Stashed", "Equipped", "Looted", "Given"];

/** @param {Told} told */
export const isEnding = ({ type, line }) => type === "Looked" && /\bTHE END[.!]?\s*$/.test(line);

/**
 * The objects of no other use that `you` came by in `story`, and have not looked at in it.
 * @param {Creature} you
 * @param {Told[]} story
 */
export function unread(you, story) {
  const acquired = story
    .filter(({ type }) => ACQUIRING.includes(type))
    .flatMap(({ data }) => data.objects ?? [data.object])
    .map(({ id }) => id);
  const looks = story.filter(({ type }) => type === "Looked").map(({ line }) => line);
  // A close look is headed by the object's name.
  const isRead = (/** @type {string} */ name) => looks.some((line) => line === name || line.startsWith(`${name}\n`));
  return [...you.equipped, ...(you.backpack ?? [])].filter(
    ({ id, kind, name }) => kind === "thing" && acquired.includes(id) && !isRead(name),
  );
}
