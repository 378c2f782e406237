// The GM's page of Powers.

import { h } from "../dom.js";
import { button, choice, field, form, idFor, number, panel, sheet } from "../widgets.js";
import { amount } from "./fields.js";
import { removal } from "./removal.js";
import { entry } from "./sheets.js";
import { sheetSlot } from "./slot.js";

/** @import { Power, Table } from "./view.js" */

const SCOPES = [
  ["in-game", "In-game"],
  ["real-life", "Real life"],
];

/**
 * @param {Table} table
 * @param {Partial<Power>} power A new one has no id.
 * @param {() => void} close
 */
function editor(table, power, close) {
  const draft = { scope: power.scope ?? "in-game", effect: power.effect ?? "none" };
  const change = (/** @type {Partial<typeof draft>} */ part) => {
    Object.assign(draft, part);
    table.redraw();
  };
  const effects = [["none", "None"], ...table.view.state.effects.map(({ id, label }) => [id, label])];
  const remover = removal(() => table.redraw());
  const remove = async () => (await table.send({ type: "remove_power", id: power.id })) && close();

  /** @param {Record<string, string>} fields */
  async function save({ name = "", scope, mp, ap, battle_effect }) {
    const id = power.id ?? idFor(name, table.view.state.compendium);
    const command = { type: "save_power", id, name, scope, mp: number(mp), ap: number(ap), battle_effect };
    if (await table.send(command)) close();
  }

  return () =>
    sheet(
      { title: power.id ? "Edit a Power" : "New Power", back: close, problem: table.problem?.message },
      form(
        save,
        field("Name", "name", { required: true, value: power.name }),
        choice("Scope", SCOPES, { name: "scope", chosen: draft.scope, pick: (scope) => change({ scope }) }),
        amount("MP cost", "mp", { required: true, value: power.mp }),
        amount("Unlocks at AP", "ap", { value: power.ap ?? 0 }),
        draft.scope === "in-game"
          ? choice("In battle", effects, {
              name: "battle_effect",
              chosen: draft.effect,
              pick: (effect) => change({ effect }),
            })
          : h("p.hint.whole", {}, "A treat, which a hero redeems from the purse between fights."),
        h("button.primary.large", {}, "Save"),
      ),
      power.id && remover(`Remove ${power.name}? Every hero who has it loses it.`, remove),
    );
}

/** @param {Table} table */
export function openCompendium(table) {
  const sheets = sheetSlot(table);
  const edit = (/** @type {Partial<Power>} */ power) => sheets.open((close) => editor(table, power, close));

  /** @param {Power} power */
  function row(power) {
    const effect = table.view.state.effects.find(({ id }) => id === power.effect)?.label;
    const note = [`${power.mp} MP`, `from ${power.ap} AP`, power.scope === "real-life" ? "real life" : effect]
      .filter(Boolean)
      .join(" · ");
    return entry({ id: power.id, icon: "wand-magic", title: power.name, note }, () => edit(power));
  }

  const draw = () => [
    panel(
      "Compendium",
      h("p.hint", {}, "A fight keeps the Powers that it began with."),
      h("div.entries", {}, table.view.state.compendium.map(row)),
      h(
        "div.row",
        {},
        button("New Power", () => edit({}), { look: "primary" }),
      ),
    ),
    sheets.draw(),
  ];
  return { draw };
}
