// Everything that a player can click, in one shape.

import { h } from "../dom.js";
import { button } from "../widgets.js";

/** @import { Creature, Item, Room } from "./view.js" */

/**
 * @typedef {"me" | "character" | "monster" | "beyond" | "corpse" | "door" | "floor" | "held" | "stashed" | "all"} Sort
 *
 * @typedef {object} Thing
 * @property {Sort} sort
 * @property {string} name With a number, if it has a namesake of its sort.
 * @property {string} phrase What a sentence calls it: `#` and its id, wherever the view gives one.
 * @property {string} icon
 * @property {string} [note]
 * @property {string} [kind] An object's.
 * @property {boolean} [fixed]
 * @property {boolean} [open]
 * @property {boolean} [hostile]
 */

/** @type {Record<string, string>} */
const ICONS = {
  melee: "sword",
  ranged: "bow-arrow",
  shield: "shield",
  armor: "armor",
  potion: "flask-potion",
  wand: "wand-magic",
};

/**
 * Tells namesakes apart: Goblin 1, Goblin 2.
 * @template {{ name: string }} T
 * @param {T[]} all
 */
export function numbered(all) {
  return all.map((it) => {
    const namesakes = all.filter(({ name }) => name === it.name);
    return namesakes.length > 1 ? { ...it, name: `${it.name} ${namesakes.indexOf(it) + 1}` } : it;
  });
}

/**
 * @template {{ id: string, name: string }} T
 * @param {Sort} sort
 * @param {T[]} all
 * @param {(it: T) => Omit<Thing, "sort" | "name" | "phrase">} describe
 * @returns {Thing[]}
 */
const things = (sort, all, describe) =>
  numbered(all).map((it) => ({ sort, name: it.name, phrase: `#${it.id}`, ...describe(it) }));

/** @param {Item} item */
function object({ kind, fixed, uses, ready_in }) {
  const notes = [uses !== undefined && `${uses} left`, ready_in && `ready in ${ready_in}`];
  return { kind, fixed, icon: ICONS[kind] ?? "box", note: notes.filter(Boolean).join(", ") };
}

/** @param {Creature} it */
const creature = ({ hp, max_hp, hostile }) => ({
  icon: hostile === undefined ? "person" : "monster",
  note: `${hp}/${max_hp}${hostile ? ", hostile" : ""}`,
  hostile,
});

/**
 * @param {Room} room
 * @param {Creature} you
 */
export function inSight(room, you) {
  const others = room.characters.filter(({ id }) => id !== you.id);
  const doors = Object.entries(room.exits).flatMap(([way, { door }]) => (door ? [{ ...door, way }] : []));
  return [
    ...things("me", [{ ...you, name: "Myself" }], creature),
    ...things("character", others, creature),
    ...things("monster", room.monsters, creature),
    ...things("corpse", room.corpses, () => ({ icon: "skull", note: "corpse" })),
    ...things("floor", room.objects, object),
    ...things("door", doors, ({ way, open }) => ({ open, icon: "door", note: `${way}, ${open ? "open" : "closed"}` })),
    ...things("held", you.equipped, object),
    ...things("stashed", you.backpack ?? [], object),
  ];
}

/**
 * @param {Thing} thing
 * @param {((thing: Thing) => unknown) | null} click Null when nothing can be pressed.
 */
export const chip = (thing, click) =>
  button([thing.name, thing.note && h("small", {}, ` ${thing.note}`)], () => click?.(thing), {
    key: `${thing.sort} ${thing.phrase}`,
    look: "chip",
    icon: thing.icon,
    disabled: !click,
    "data-hostile": thing.hostile,
  });
