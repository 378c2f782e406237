// The sheet that saves a monster in the game: a new one, a changed one or a copy.

import { h } from "../dom.js";
import { field, sheet } from "../widgets.js";
import { readStats, statFields } from "./stat-fields.js";
import { strictForm } from "./typo.js";

/**
 * @param {import("./view.js").Table} table
 * @param {Partial<import("./view.js").StatBlock>} block What it starts from.
 * @param {() => void} back
 */
export function monsterSheet(table, block, back) {
  /** @param {import("./view.js").Fields} fields */
  async function save(fields) {
    const { name, hit_dice } = fields;
    const { size, speed, condition_immunities } = block;
    const unshown = { size, speed, condition_immunities, formerly: name === block.name ? block.formerly : undefined };
    if (await table.send({ type: "save_monster", name, hit_dice, ...unshown, ...readStats(fields) })) back();
  }
  return sheet(
    { title: "Save a monster", back, problem: table.problem?.message },
    h("p.hint", {}, "It stays in this game's bestiary, in place of any monster of the same name."),
    strictForm(
      save,
      field("Name", "name", { required: true, value: block.name }),
      field("Hit dice", "hit_dice", { value: block.hit_dice, placeholder: "3d8+6" }),
      statFields(block),
      h("div.row.whole.saving", {}, h("button.primary", {}, "Save monster")),
    ),
  );
}
