// The GM's page of heroes: adding them, and granting them things.

import { h } from "../dom.js";
import { alert, bar, button, choice, field, form, idFor, number, panel, sheet, suggestions } from "../widgets.js";
import { runningFight } from "./view.js";

/** @import { Hero, Table } from "./view.js" */

/** Suggestions only: the server takes any name, and knows what each does. */
const CLASSES = [
  "Warrior",
  "Knight",
  "Paladin",
  "Monk",
  "Mage",
  "White Mage",
  "Black Mage",
  "Sage",
  "Thief",
  "Ranger",
  "Ninja",
];
const GOODS = ["Health Potion", "Mana Potion", "Ether", "Elixir"];

/** @param {Table} table */
export function openHeroes(table) {
  /** @type {Hero | null} */
  let receiver = null;
  const grantTo = (/** @type {Hero | null} */ hero) => {
    receiver = hero;
    table.redraw();
  };

  /** @param {Record<string, string>} fields */
  const add = ({ name = "", role, hp, mp, locked }) =>
    table.send({
      type: "add_hero",
      id: idFor(name, table.view.state.heroes),
      name,
      class: role,
      max_hp: number(hp),
      max_mp: number(mp),
      items: locked ? [] : undefined,
    });

  /** @param {Record<string, string>} fields */
  async function grant({ item, goods, qty, power, ap }) {
    const gifts = {
      items: item && [item],
      pack: goods && [{ name: goods, qty: number(qty) }],
      powers: power && [power],
      ap: number(ap),
    };
    if (await table.send({ type: "grant", actor: receiver?.id, ...gifts })) grantTo(null);
  }

  /** @param {Hero} hero */
  const card = (hero) =>
    h(
      "section.panel",
      { key: hero.id, "aria-label": hero.name },
      h("h2", {}, hero.name, h("small", {}, [hero.id, hero.class, `${hero.ap} AP`].filter(Boolean).join(" · "))),
      bar("HP", hero.name, hero.hp, hero.max_hp),
      bar("MP", hero.name, hero.mp, hero.max_mp),
      h("p.hint", {}, hero.pack.map(({ name, qty }) => `${name} ×${qty}`).join(", ") || "An empty pack"),
      h(
        "div.row",
        {},
        button("Grant", () => grantTo(hero), { icon: "backpack" }),
        runningFight(hero)
          ? `Fighting ${hero.fight?.beast.name}`
          : button("Rest", () => table.send({ type: "rest", actor: hero.id })),
      ),
    );

  const draw = () => [
    !receiver && alert(table.problem?.message),
    h(
      "div.columns",
      {},
      h("div.stack", {}, table.view.state.heroes.map(card)),
      panel(
        "Add a hero",
        form(
          add,
          field("Name", "name", { required: true }),
          field("Class", "role", { list: "classes" }),
          suggestions("classes", CLASSES),
          field("Max HP", "hp", { type: "number" }),
          field("Max MP", "mp", { type: "number" }),
          choice(
            "Equipment",
            [
              ["", "All unlocked"],
              ["yes", "Locked until granted"],
            ],
            { name: "locked" },
          ),
          h("button.primary", {}, "Add hero"),
        ),
      ),
    ),
    receiver &&
      sheet(
        { title: `Grant to ${receiver.name}`, back: () => grantTo(null), problem: table.problem?.message },
        form(
          grant,
          field("Potion or other goods", "goods", { list: "goods" }),
          suggestions("goods", GOODS),
          field("How many", "qty", { type: "number" }),
          field("Equipment", "item", { list: "items" }),
          suggestions(
            "items",
            receiver.bag.filter(({ role }) => role === "effect").map(({ name }) => name),
          ),
          choice("Power", [["", "None"], ...table.view.state.compendium.map(({ id, name }) => [id, name])], {
            name: "power",
          }),
          field("AP", "ap", { type: "number" }),
          h("button.primary.large", {}, "Give"),
        ),
      ),
  ];
  return { draw };
}
