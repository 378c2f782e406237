// Damage and healing, for the combatants that are ticked, or for a player's own.

import { h } from "../dom.js";
import { field, form, tick } from "../widgets.js";

/** @import { Combatant, Table } from "./view.js" */

const LISTS = ["half", "resistant", "vulnerable"];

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
   * @param {string[]} combatants
   * @param {Record<string, string>} fields
   */
  async #apply(combatants, { type = "damage", amount, critical, ...ticks }) {
    const lists = Object.fromEntries(LISTS.map((list) => [list, combatants.filter((id) => ticks[`${list} ${id}`])]));
    const answer = await this.table.send({
      type,
      combatants,
      amount,
      ...(type === "damage" && { ...lists, critical: Boolean(critical) }),
    });
    if (answer) {
      for (const id of combatants) this.#ticked.delete(id);
      this.table.redraw();
    }
    return answer;
  }

  draw() {
    const { isGm, actor, view } = this.table;
    const targets = view.state.combatants.filter(({ id }) => (isGm ? this.#ticked.has(id) : id === actor));
    if (targets.length === 0) return isGm && h("p.hint", {}, "Tick combatants to damage or heal them.");
    return h(
      "div.blow",
      {},
      form(
        (fields) =>
          this.#apply(
            targets.map(({ id }) => id),
            fields,
          ),
        targets.map(({ id, name }) =>
          h(
            "div.row.whole",
            { key: id, role: "group", "aria-label": `Damage to ${name}` },
            h("strong", {}, name),
            LISTS.map((list) => tick(list, { name: `${list} ${id}` })),
          ),
        ),
        field("Amount or dice", "amount", { required: true, placeholder: "7 or 2d6+1" }),
        tick("critical", { name: "critical" }),
        h("button.primary", { name: "type", value: "damage" }, "Damage"),
        h("button", { name: "type", value: "heal" }, "Heal"),
      ),
    );
  }
}
