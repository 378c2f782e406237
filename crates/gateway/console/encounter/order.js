// The initiative list. It shows nothing of sides.

import { icon } from "../art/icons.js";
import { h } from "../dom.js";
import { bar, button, valueOf } from "../widgets.js";

/** @import { Combatant, Condition, Table } from "./view.js" */

/**
 * @param {Table} table
 * @param {import("./damage.js").Targets} targets
 * @param {(id: string) => void} edit
 */
export function order(table, targets, edit) {
  const { combatants, active } = table.view.state;
  const nameOf = (/** @type {string} */ id) => combatants.find((other) => other.id === id)?.name ?? "someone gone";

  /**
   * @param {Combatant} bearer
   * @param {Condition} condition
   * @param {boolean} isMine
   */
  function condition(bearer, { name, until, concentration_of: caster }, isMine) {
    const notes = [
      until &&
        `to the ${until.edge} of ${nameOf(until.turn_of)}'s turn${until.rounds > 1 ? `, in ${until.rounds} rounds` : ""}`,
      caster && `held by ${nameOf(caster)}`,
    ];
    const remove = () => table.send({ type: "remove_condition", combatant: bearer.id, condition: name });
    return h(
      "span.tag.condition",
      {},
      [name, ...notes].filter(Boolean).join(" · "),
      isMine && button(null, remove, { icon: "cross", "aria-label": `End ${name} on ${bearer.name}` }),
    );
  }

  /** @param {Combatant} it */
  function row(it) {
    const { id, name, hp, max_hp, health, death_saves: saves } = it;
    const isMine = table.canAct && (table.isGm || table.actor === id);
    const onchange = (/** @type {Event} */ event) =>
      table.send({
        type: "update_combatant",
        combatant: id,
        initiative: valueOf(event) ? Number(valueOf(event)) : null,
      });
    return h(
      "li",
      { key: id, "aria-current": id === active, "data-health": health },
      isMine
        ? h("input.initiative", {
            type: "number",
            step: 0.01,
            "aria-label": `Initiative of ${name}`,
            current: it.initiative,
            onchange,
          })
        : h("span.initiative", {}, it.initiative ?? "–"),
      h(
        "div.who",
        {},
        h(
          "label",
          {},
          isMine && table.isGm && targets.checkbox(it),
          icon(it.pc ? "person" : "monster"),
          h("strong", {}, name),
        ),
        typeof it.ac === "number" && h("small", {}, `AC ${it.ac}`),
        it.hidden && h("span.tag", {}, "hidden"),
        (health !== "healthy" || hp === undefined) && h("span.tag", { "data-health": health }, health),
        Boolean(it.temp_hp) && h("span.tag", {}, `+${it.temp_hp} temp HP`),
        it.pc && health === "down" && saves && h("span.tag", {}, `${saves.successes} saved, ${saves.failures} failed`),
        it.conditions.map((each) => condition(it, each, isMine)),
      ),
      typeof hp === "number" && bar("HP", name, hp, max_hp ?? hp),
      isMine && button("Edit", () => edit(id), { look: "quiet", "aria-label": `Edit ${name}` }),
    );
  }

  return combatants.length > 0
    ? h("ol.order", { "aria-label": "Initiative order" }, combatants.map(row))
    : h("p.hint", {}, "Nobody is here yet.");
}
