// Adding, editing and removing a hero.

import { h } from "../dom.js";
import { choice, field, form, idFor, number, panel, sheet, suggestions } from "../widgets.js";
import { amount } from "./fields.js";
import { removal } from "./removal.js";
import { current, runningFight } from "./view.js";

/** @import { Hero, Table } from "./view.js" */

/** Suggestions only: the server takes any name, and knows what each does. */
const CLASSES = [
  ...["Warrior", "Knight", "Berserker", "Paladin", "Monk", "Mage", "White Mage", "Black Mage", "Sage"],
  ...["Martial Artist", "Thief", "Assassin", "Ranger", "Ninja", "Mystic"],
];
const EQUIPMENT = [
  ["", "All unlocked"],
  ["locked", "Locked until granted"],
];

/** @param {Partial<Hero>} hero */
const heroFields = (hero) => [
  field("Name", "name", { required: true, value: hero.name }),
  field("Class", "class", { list: "classes", value: hero.class }),
  amount("Max HP", "max_hp", { required: true, min: 1, value: hero.max_hp }),
  amount("Max MP", "max_mp", { required: true, value: hero.max_mp }),
];

/** @param {Record<string, string>} fields */
const readHero = (fields) => ({
  name: fields.name ?? "",
  class: fields.class ?? null,
  max_hp: number(fields.max_hp),
  max_mp: number(fields.max_mp),
});

/** @param {Table} table */
export function heroAdder(table) {
  /** @param {Record<string, string>} fields */
  function add(fields) {
    const hero = readHero(fields);
    const id = idFor(hero.name, table.view.state.heroes);
    return table.send({ type: "add_hero", id, ...hero, items: fields.items ? [] : undefined });
  }
  return panel(
    "Add a hero",
    form(
      add,
      heroFields({ max_hp: 100, max_mp: 100 }),
      choice("Equipment", EQUIPMENT, { name: "items" }),
      h("button.primary", {}, "Add hero"),
    ),
    suggestions("classes", CLASSES),
  );
}

/**
 * @param {Table} table
 * @param {Hero} hero As the sheet found them.
 * @param {() => void} close
 */
export function heroEditor(table, hero, close) {
  const remover = removal(() => table.redraw());
  const remove = async () => (await table.send({ type: "remove_hero", actor: hero.id })) && close();

  /** @param {Record<string, string>} fields */
  async function save(fields) {
    // Only what was changed here, so as not to undo another GM's edit.
    const changes = Object.entries(readHero(fields)).filter(([name, value]) => value !== Reflect.get(hero, name));
    const command = { type: "update_hero", actor: hero.id, ...Object.fromEntries(changes) };
    if (changes.length === 0 || (await table.send(command))) close();
  }

  return () => {
    const busy = runningFight(current(table, hero));
    return sheet(
      { title: `Edit ${hero.name}`, back: close, problem: table.problem?.message },
      form(
        save,
        heroFields(hero),
        h(
          "p.reason.whole",
          { role: "status" },
          busy && `${hero.name} is fighting ${busy.beast.name}. Save when that is over.`,
        ),
        h("button.primary.large", { disabled: Boolean(busy) }, "Save"),
      ),
      !busy && remover(`Remove ${hero.name}, with everything earned and granted?`, remove),
    );
  };
}
