// What a character sees: the room, its exits, who and what is here, and their own gear.

import { icon } from "../art/icons.js";
import { chamber } from "../art/scenes.js";
import { h } from "../dom.js";
import { bar, button, panel } from "../widgets.js";
import { chip } from "./things.js";

/** @import { Hand } from "./controls.js" */
/** @import { Sort, Thing } from "./things.js" */
/** @import { Creature, Room } from "./view.js" */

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

/**
 * @param {Thing[]} things
 * @param {Hand | null} hand Null when nothing can be pressed.
 * @param {Sort[]} sorts
 */
const chips = (things, hand, ...sorts) =>
  things
    .filter(({ sort }) => sorts.includes(sort))
    .map((thing) => chip(thing, hand && (() => hand((composer) => composer.click(thing)))));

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
 * @param {Hand | null} hand
 */
function compass({ exits }, hand) {
  const point = (/** @type {string[]} */ [direction = "", label]) => {
    const exit = exits[direction];
    const isShut = exit?.door?.open === false;
    const name = exit ? `${direction}: ${isShut ? `${exit.door?.name}, closed. Press to open` : exit.name}` : direction;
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
 * @param {Thing[]} things
 * @param {Hand | null} hand
 */
export function roomPanel(room, things, hand) {
  return h(
    "section.panel.room",
    {},
    chamber(room.name, room),
    h("h2", {}, room.name),
    h(
      "div.surroundings",
      {},
      compass(room, hand),
      h(
        "div.stack",
        {},
        group("Who is here", chips(things, hand, "character", "monster", "corpse"), "Nobody"),
        group("What is here", chips(things, hand, "floor", "door"), "Nothing"),
      ),
    ),
    h("p.prose", {}, room.description),
  );
}

/** @param {Creature} you */
export const vitals = (you) =>
  h(
    "div.row.vitals",
    {},
    bar("HP", you.name, you.hp, you.max_hp),
    h("span.tag", {}, icon("shield"), `Armor ${you.armor}`),
  );

/**
 * @param {Creature} you
 * @param {Thing[]} things
 * @param {Hand | null} hand
 */
export function gearPanel(you, things, hand) {
  return panel(
    you.name,
    group("Equipped", chips(things, hand, "held"), "Bare hands"),
    group("Backpack", chips(things, hand, "stashed"), "Empty"),
  );
}
