// One combatant's sheet: conditions, temporary HP, death saves, and for a GM its numbers.

import { h } from "../dom.js";
import { button, choice, field, form, number, sheet, suggestions, tick } from "../widgets.js";
import { RATINGS } from "./view.js";

/** Suggestions only: any name will do. */
const CONDITIONS =
  "blinded charmed deafened frightened grappled incapacitated invisible paralyzed petrified poisoned prone restrained stunned unconscious";

/**
 * @param {import("./view.js").Table} table
 * @param {import("./view.js").Combatant} it
 * @param {() => void} back
 */
export function combatantSheet(table, it, back) {
  const { combatants } = table.view.state;
  const everyone = combatants.map(({ id, name }) => [id, name]);

  /**
   * @param {string} type
   * @param {object} fields
   */
  const send = async (type, fields = {}) => (await table.send({ type, combatant: it.id, ...fields })) && back();

  /** @param {Record<string, string>} fields */
  const afflict = ({ condition, edge, turn_of, rounds, concentration_of }) =>
    send("add_condition", { condition, concentration_of, until: edge && { edge, turn_of, rounds: number(rounds) } });

  /** @param {Record<string, string>} fields */
  function update({ name, level, cr, max_hp, ac, hidden }) {
    const typed = { name, level: number(level), cr, max_hp: number(max_hp), ac: number(ac), hidden: Boolean(hidden) };
    // Naming a hidden one would stop it taking the next number when it is revealed, so only changes are sent.
    const changes = Object.entries(typed)
      .map(([key, value]) => [key, value ?? null])
      .filter(([key, value]) => Reflect.get(it, `${key}`) !== value);
    return send("update_combatant", Object.fromEntries(changes));
  }

  const concentrates = combatants.some(({ conditions }) => conditions.some((each) => each.concentration_of === it.id));
  return sheet(
    { title: it.name, back, problem: table.problem?.message },
    it.pc &&
      it.health === "down" &&
      form(
        ({ roll }) => send("death_save", { roll: number(roll) }),
        field("The d20, or blank to roll it", "roll", { inputmode: "numeric" }),
        h("button.primary", {}, "Death save"),
      ),
    concentrates && button("End concentration", () => send("end_concentration")),
    form(
      afflict,
      field("Condition", "condition", { required: true, list: "conditions" }),
      suggestions("conditions", CONDITIONS.split(" ")),
      choice(
        "Lasts",
        [
          ["", "Until removed"],
          ["start", "To the start of a turn"],
          ["end", "To the end of a turn"],
        ],
        { name: "edge" },
      ),
      choice("Whose turn", everyone, { name: "turn_of", chosen: it.id }),
      field("Rounds", "rounds", { type: "number" }),
      choice("Concentration of", [["", "Nobody"], ...everyone], { name: "concentration_of" }),
      h("button.primary", {}, "Add condition"),
    ),
    form(
      ({ amount }) => send("grant_temp_hp", { amount }),
      field("Temporary HP", "amount", { required: true }),
      h("button", {}, "Grant"),
    ),
    table.isGm &&
      form(
        update,
        field("Name", "name", { required: true, value: it.name }),
        choice("Challenge", RATINGS, { name: "cr", chosen: it.cr ?? "" }),
        field("Level", "level", { type: "number", value: it.level }),
        field("Max HP", "max_hp", { type: "number", value: it.max_hp }),
        field("AC", "ac", { type: "number", value: it.ac }),
        tick("Hidden from players", { name: "hidden", defaultChecked: it.hidden }),
        h("button", {}, "Save"),
        button("Remove", () => send("remove_combatant")),
      ),
  );
}
