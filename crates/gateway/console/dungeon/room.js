// What a character sees: the room, its exits, who and what is here, and their own gear.

import { icon } from "../art/icons.js";
import { chamber } from "../art/scenes.js";
import { h } from "../dom.js";
import { bar, button, panel } from "../widgets.js";

/** @import { Composer, Thing } from "./composer.js" */
/** @import { Creature, Item, Room } from "./view.js" */
/** @typedef {((use: (composer: Composer) => void) => void) | null} Hand Null when nothing can be pressed. */

const DIRECTIONS = {
  northwest: "NW",
  north: "N",
  northeast: "NE",
  up: "Up",
  west: "W",
  east: "E",
  southwest: "SW",
  south: "S",
  southeast: "SE",
  down: "Down",
};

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
 * @param {Hand} hand
 * @param {Thing["sort"]} sort
 * @param {{ id: string, name: string, kind?: string, icon: string, note?: string, hostile?: boolean }[]} things
 */
function chips(hand, sort, things) {
  return things.map((thing) => {
    const { id, name, kind, note, hostile } = thing;
    const click = () => hand?.((composer) => composer.click({ sort, name, phrase: `#${id}`, kind }));
    return button([name, note && h("small", {}, ` ${note}`)], click, {
      key: `${sort} ${id}`,
      look: "chip",
      icon: thing.icon,
      disabled: !hand,
      "data-hostile": hostile,
    });
  });
}

/** @param {Item} item */
function described(item) {
  const notes = [item.uses !== undefined && `${item.uses} left`, item.ready_in && `ready in ${item.ready_in}`];
  return { ...item, icon: ICONS[item.kind] ?? "box", note: notes.filter(Boolean).join(", ") };
}

/**
 * @param {string} label
 * @param {import("../dom.js").Part[]} parts
 * @param {string} none
 */
const group = (label, parts, none) =>
  h(
    "div.group",
    { key: label, role: "group", "aria-label": label },
    h("h3", {}, label),
    parts.length > 0 ? parts : h("span.hint", {}, none),
  );

/**
 * @param {Room} room
 * @param {Hand} hand
 */
function compass({ exits }, hand) {
  const point = (/** @type {string[]} */ [direction = "", label]) => {
    const exit = exits[direction];
    const isShut = exit?.door?.open === false;
    const name = exit ? `${direction}: ${isShut ? `${exit.door?.name}, closed` : exit.name}` : direction;
    return button(label, () => hand?.((composer) => composer.go(direction)), {
      "aria-label": `${label}, ${name}`,
      title: name,
      disabled: !exit || !hand,
      "data-way": exit && (isShut ? "shut" : "open"),
      vars: { area: direction },
    });
  };
  return h("div.compass", { role: "group", "aria-label": "Exits" }, Object.entries(DIRECTIONS).map(point), icon("sun"));
}

/**
 * @param {Room} room
 * @param {Creature} you
 * @param {Hand} hand
 */
export function roomPanel(room, you, hand) {
  const living = [
    ...room.characters.filter(({ id }) => id !== you.id).map((other) => ({ ...other, icon: "person" })),
    ...room.monsters.map((monster) => ({ ...monster, icon: "monster" })),
  ].map((it) => ({ ...it, note: `${it.hp}/${it.max_hp}${it.hostile ? ", hostile" : ""}` }));
  const doors = Object.values(room.exits).flatMap(({ door }) =>
    door ? [{ id: door.id, name: door.name, icon: "door", note: door.open ? "open" : "closed" }] : [],
  );
  const corpses = room.corpses.map((corpse) => ({ ...corpse, icon: "skull", note: "corpse" }));
  return h(
    "section.panel.room",
    {},
    chamber(room.name, room),
    h("h2", {}, room.name),
    h("p.prose", {}, room.description),
    h(
      "div.surroundings",
      {},
      compass(room, hand),
      h(
        "div.stack",
        {},
        group("Who is here", [...chips(hand, "creature", living), ...chips(hand, "corpse", corpses)], "Nobody"),
        group(
          "What is here",
          [...chips(hand, "object", room.objects.map(described)), ...chips(hand, "door", doors)],
          "Nothing",
        ),
      ),
    ),
  );
}

/**
 * @param {Creature} you
 * @param {Hand} hand
 */
export function gearPanel(you, hand) {
  return panel(
    you.name,
    h("div.row", {}, bar("HP", you.name, you.hp, you.max_hp), h("span.tag", {}, icon("shield"), `Armor ${you.armor}`)),
    group("Equipped", chips(hand, "held", you.equipped.map(described)), "Bare hands"),
    group("Backpack", chips(hand, "object", (you.backpack ?? []).map(described)), "Empty"),
  );
}
