// The fields of a stat block, which a new combatant, an edited one and a saved monster share.

import { h } from "../dom.js";
import { choice, field } from "../widgets.js";
import { printAttacks, printSaves, readAttacks, readDamageTypes, readSaves, readWhole } from "./notation.js";
import { DEFENCES, RATINGS } from "./view.js";

/** @import { Fields, StatBlock } from "./view.js" */

/**
 * A short box for a number. It takes any text, since `type=number` drops the letters typed into it.
 * @param {string} label
 * @param {string} name
 * @param {import("../dom.js").Props} props
 */
export const figure = (label, name, props = {}) => ({
  ...field(label, name, { inputmode: "numeric", ...props }),
  selector: "label.field.short",
});

/** @param {Partial<StatBlock>} block */
export const statFields = (block) => [
  figure("Max HP", "max_hp", { value: block.max_hp }),
  figure("AC", "ac", { value: block.ac }),
  figure("Initiative bonus", "initiative_bonus", { value: block.initiative_bonus, inputmode: "text" }),
  choice("Challenge", RATINGS, { name: "cr", chosen: `${block.cr ?? ""}` }),
  figure("XP, if not its CR's", "xp", { value: block.xp }),
  h(
    "label.field.whole",
    {},
    "Attacks, one on each line",
    h("textarea", { name: "attacks", rows: 3, placeholder: "Bite: +4, 1d6+2 piercing" }, printAttacks(block.attacks)),
  ),
  field("Saves", "saves", { value: printSaves(block.saves), placeholder: "Dex +2, Wis -1" }),
  DEFENCES.map(([name, label]) => field(label, name, { value: block[name]?.join(", "), placeholder: "fire, cold" })),
];

/**
 * What `statFields` hold, as a command takes it.
 * @param {Fields} fields
 */
export const readStats = (fields) => ({
  max_hp: readWhole(fields, "max_hp", 1),
  ac: readWhole(fields, "ac"),
  initiative_bonus: readWhole(fields, "initiative_bonus", -1_000_000),
  cr: fields.cr,
  xp: readWhole(fields, "xp"),
  attacks: readAttacks(fields),
  saves: readSaves(fields),
  ...Object.fromEntries(DEFENCES.map(([name]) => [name, readDamageTypes(fields, name)])),
});
