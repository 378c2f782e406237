// The GM's page of Powers.

import { h } from "../dom.js";
import { alert, button, choice, field, form, idFor, number, panel, sheet } from "../widgets.js";

/** @import { Power, Table } from "./view.js" */

const SCOPES = [
  ["in-game", "In-game"],
  ["real-life", "Real life"],
];

/** @param {Table} table */
export function openCompendium(table) {
  /** @type {Partial<Power> | null} The Power in the form. A new one has no id. */
  let draft = null;
  const edit = (/** @type {typeof draft} */ power) => {
    draft = power;
    table.redraw();
  };

  /** @param {Record<string, string>} fields */
  async function save({ name = "", scope, mp, ap, effect }) {
    const id = draft?.id ?? idFor(name, table.view.state.compendium);
    if (
      await table.send({ type: "save_power", id, name, scope, mp: number(mp), ap: number(ap), battle_effect: effect })
    )
      edit(null);
  }

  /** @param {Partial<Power>} power */
  function editor(power) {
    const effects = [["none", "None"], ...table.view.state.effects.map(({ id, label }) => [id, label])];
    const remove = async () => (await table.send({ type: "remove_power", id: power.id })) && edit(null);
    return sheet(
      { title: power.id ? "Edit a Power" : "New Power", back: () => edit(null), problem: table.problem?.message },
      form(
        save,
        field("Name", "name", { required: true, value: power.name }),
        choice("Scope", SCOPES, { name: "scope", chosen: power.scope, pick: (scope) => edit({ ...power, scope }) }),
        field("MP cost", "mp", { type: "number", required: true, value: power.mp }),
        field("Unlocks at AP", "ap", { type: "number", value: power.ap }),
        power.scope === "in-game" && choice("In battle", effects, { name: "effect", chosen: power.effect ?? "none" }),
        h("button.primary.large", {}, "Save"),
      ),
      power.id && button("Remove", remove),
    );
  }

  /** @param {Power} power */
  function row(power) {
    const effect = table.view.state.effects.find(({ id }) => id === power.effect)?.label;
    const note = [`${power.mp} MP`, `from ${power.ap} AP`, power.scope === "real-life" ? "real life" : effect]
      .filter(Boolean)
      .join(" · ");
    return button(h("span", {}, h("strong", {}, power.name), h("small", {}, note)), () => edit(power), {
      key: power.id,
      look: "entry",
      icon: "wand-magic",
    });
  }

  const draw = () => [
    !draft && alert(table.problem?.message),
    panel(
      "Compendium",
      h("p.hint", {}, "A fight keeps the Powers that it began with."),
      h("div.entries", {}, table.view.state.compendium.map(row)),
      h(
        "div.row",
        {},
        button("New Power", () => edit({ scope: "in-game" }), { look: "primary" }),
      ),
    ),
    draft && editor(draft),
  ];
  return { draw };
}
