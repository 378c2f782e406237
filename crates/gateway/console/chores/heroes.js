// The GM's page of heroes: a card for each, with all that they have.

import { h } from "../dom.js";
import { alert, bar, button } from "../widgets.js";
import { transfer } from "./grants.js";
import { heroAdder, heroEditor } from "./hero-forms.js";
import { purse } from "./purse.js";
import { sheetSlot } from "./slot.js";
import { Unlocks } from "./unlocks.js";
import { runningFight } from "./view.js";

/** @import { Hero, Table } from "./view.js" */

/**
 * @param {Hero} hero
 * @param {ReturnType<Unlocks["of"]>} has
 */
function belongings(hero, has) {
  const powers = [...hero.powers, ...hero.rewards, ...(has?.powers ?? [])];
  const lists = {
    Purse: [`${hero.gp} GP`, `${hero.xp} XP`, `${hero.ap} AP`],
    Pack: hero.pack.map(({ name, qty }) => `${name} ×${qty}`),
    Equipment: has?.unlocked ?? ["…"],
    Powers: [...new Map(powers.map(({ id, name }) => [id, name])).values()],
  };
  return h(
    "dl.belongings",
    {},
    Object.entries(lists).map(([title, names]) => [h("dt", {}, title), h("dd", {}, names.join(", ") || "None")]),
  );
}

/** @param {Table} table */
export function openHeroes(table) {
  const unlocks = new Unlocks(table);
  const sheets = sheetSlot(table);

  /** @param {Hero} hero */
  function card(hero) {
    const fight = runningFight(hero);
    const move = (/** @type {"grant" | "take_back"} */ type) =>
      sheets.open((close) => transfer(type, { table, unlocks }, hero, close));
    const note = [hero.class, fight && `Fighting ${fight.beast.name}`].filter(Boolean).join(" · ");
    return h(
      "section.panel",
      { key: hero.id, "aria-label": hero.name },
      h("h2", {}, hero.name, h("small", {}, note)),
      bar("HP", hero.name, hero.hp, hero.max_hp),
      bar("MP", hero.name, hero.mp, hero.max_mp),
      h(
        "div.row",
        {},
        button("Grant", () => move("grant"), { icon: "backpack" }),
        button("Take back", () => move("take_back")),
        button("Purse", () => sheets.open((close) => purse(table, hero, close))),
        button("Edit", () => sheets.open((close) => heroEditor(table, hero, close))),
        button("Rest", () => table.send({ type: "rest", actor: hero.id }), { disabled: Boolean(fight) }),
      ),
      belongings(hero, unlocks.of(hero)),
    );
  }

  function draw() {
    const sheet = sheets.draw();
    return [
      !sheet && alert(table.problem?.message),
      h("div.columns", {}, h("div.stack", {}, table.view.state.heroes.map(card)), heroAdder(table)),
      sheet,
    ];
  }
  return { draw };
}
