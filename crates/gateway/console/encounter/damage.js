// Damage and healing, for the combatants that are ticked, or for a player's own.

import { h } from "../dom.js";
import { choice, field, tick } from "../widgets.js";
import { readWhole } from "./notation.js";
import { figure } from "./stat-fields.js";
import { Typo, strictForm } from "./typo.js";
import { ABILITIES, DAMAGE_TYPES } from "./view.js";

/** @import { Combatant, Fields, Table } from "./view.js" */

const LISTS = ["half", "resistant", "vulnerable"];

/** @param {Fields} fields */
function readSave(fields) {
  const [{ ability, negates }, dc] = [fields, readWhole(fields, "dc")];
  if (!ability && (dc !== undefined || negates)) throw new Typo("ability", "Pick which save they roll.");
  if (ability && dc === undefined) throw new Typo("dc", "A save needs a DC.");
  return ability && { ability, dc, half: !negates };
}

/**
 * @param {string[]} combatants
 * @param {Fields} fields
 */
function readCommand(combatants, { type = "damage", amount, ...fields }) {
  if (type === "heal") {
    const [unused] = Object.keys(fields);
    if (unused) throw new Typo(unused, "This is only for damage. Clear it to heal.");
    return { type, combatants, amount };
  }
  return {
    type,
    combatants,
    amount,
    ...Object.fromEntries(LISTS.map((list) => [list, combatants.filter((id) => fields[`${list} ${id}`])])),
    critical: Boolean(fields.critical),
    damage_type: fields.damage_type,
    save: readSave(fields),
  };
}

export class Targets {
  /** @type {Set<string>} */
  #ticked = new Set();

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** @param {Combatant} combatant */
  checkbox({ id, name }) {
    const onchange = () => {
      if (!this.#ticked.delete(id)) this.#ticked.add(id);
      this.table.redraw();
    };
    return h("input", { type: "checkbox", "aria-label": `Target ${name}`, checked: this.#ticked.has(id), onchange });
  }

  /**
   * @param {Combatant[]} targets
   * @param {Fields} fields
   */
  async #apply(targets, fields) {
    const combatants = targets.map(({ id }) => id);
    const answer = await this.table.send(readCommand(combatants, fields));
    if (answer) {
      for (const id of combatants) this.#ticked.delete(id);
      this.table.redraw();
    }
    return answer;
  }

  draw() {
    const { isGm, actor, view } = this.table;
    const targets = view.state.combatants.filter(({ id }) => (isGm ? this.#ticked.has(id) : id === actor));
    return [
      isGm && targets.length === 0 && h("p.hint", {}, "Tick combatants to damage or heal them."),
      // It is hidden and not removed, so what was typed outlasts a change of targets.
      h(
        "div.blow",
        { hidden: targets.length === 0 },
        strictForm(
          (fields) => this.#apply(targets, fields),
          field("Amount or dice", "amount", { required: true, placeholder: "7 or 2d6+1" }),
          h("button.primary", { name: "type", value: "damage" }, "Damage"),
          h("button", { name: "type", value: "heal" }, "Heal"),
          h(
            "div.row.whole",
            {},
            choice("Type", [["", "None"], ...DAMAGE_TYPES.map((type) => [type])], { name: "damage_type" }),
            choice("Saving throw", [["", "None"], ...Object.entries(ABILITIES)], { name: "ability" }),
            figure("DC", "dc"),
            tick("a save takes none", { name: "negates" }),
            tick("critical", { name: "critical" }),
          ),
          targets.map(({ id, name }) =>
            h(
              "div.row.whole",
              { key: id, role: "group", "aria-label": `Damage to ${name}` },
              h("strong", {}, name),
              LISTS.map((list) => tick(list, { name: `${list} ${id}` })),
            ),
          ),
        ),
      ),
    ];
  }
}
