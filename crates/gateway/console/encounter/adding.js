// Adding a combatant by hand.

import { h } from "../dom.js";
import { field, idFor, tick } from "../widgets.js";
import { readWhole } from "./notation.js";
import { figure, readStats, statFields } from "./stat-fields.js";
import { strictForm } from "./typo.js";

/** @param {import("./view.js").Table} table */
export function addForm(table) {
  /** @param {import("./view.js").Fields} fields */
  function add(fields) {
    const { name = "", pc, hidden } = fields;
    return table.send({
      type: "add_combatant",
      id: pc && idFor(name, table.view.state.combatants),
      name,
      pc: Boolean(pc),
      hidden: Boolean(hidden),
      level: readWhole(fields, "level", 1, 20),
      ...readStats(fields),
    });
  }
  return h(
    "details.panel",
    {},
    h("summary", {}, "Add a combatant by hand"),
    strictForm(
      add,
      field("Name", "name", { required: true }),
      h("div.row.whole", {}, tick("Player character", { name: "pc" }), tick("Starts hidden", { name: "hidden" })),
      figure("Level", "level"),
      statFields({}),
      h("button.primary", {}, "Add"),
    ),
  );
}
