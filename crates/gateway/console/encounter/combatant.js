// One combatant's sheet: dying, conditions, temporary HP, and for a GM its stat block.

import { h } from "../dom.js";
import { button, choice, field, sheet, suggestions, tick } from "../widgets.js";
import { printAttacks, printSaves, readD20, readWhole } from "./notation.js";
import { figure, readStats, statFields } from "./stat-fields.js";
import { Typo, strictForm } from "./typo.js";

/** @import { Combatant, Fields, Table } from "./view.js" */

/** Suggestions only: any name will do. */
const CONDITIONS =
  "blinded charmed deafened exhaustion frightened grappled incapacitated invisible paralyzed petrified poisoned prone restrained stunned unconscious";

const DURATIONS = [
  ["", "Until removed"],
  ["start", "To the start of a turn"],
  ["end", "To the end of a turn"],
];

/**
 * A field of a combatant as text, by which to tell whether it has changed.
 * @param {string} name
 * @param {any} value
 */
function printed(name, value) {
  if (name === "attacks") return printAttacks(value);
  return name === "saves" ? printSaves(value) : `${value ?? ""}`;
}

/**
 * Rounds, or somebody's turn, mean that a condition is timed.
 * @param {Event} event
 */
function makeTimed(event) {
  const { form, value } = /** @type {HTMLInputElement} */ (event.target);
  const edge = form?.elements.namedItem("edge");
  if (value && edge instanceof HTMLSelectElement) edge.value ||= "end";
}

export class CombatantSheet {
  /** @type {Set<string>} The forms that hold something unsent. */
  #unsent = new Set();
  #table;
  #opened;
  #back;

  /**
   * @param {Table} table
   * @param {Combatant} opened As it was when the sheet opened.
   * @param {() => void} back
   */
  constructor(table, opened, back) {
    this.#table = table;
    this.#opened = opened;
    this.#back = back;
  }

  /**
   * The sheet closes on success, unless that would lose what another form holds.
   * @param {string} type
   * @param {object} fields
   */
  async #send(type, fields = {}) {
    const answer = await this.#table.send({ type, combatant: this.#opened.id, ...fields });
    if (!answer) return null;
    this.#unsent.delete(type);
    if (this.#unsent.size === 0) this.#back();
    else if (type === "update_combatant") {
      this.#opened = this.#present() ?? this.#opened;
      this.#table.redraw();
    }
    return answer;
  }

  #present() {
    return this.#table.view.state.combatants.find(({ id }) => id === this.#opened.id);
  }

  /**
   * @param {string} type The command that it sends.
   * @param {(fields: Fields) => object} read
   * @param {import("../dom.js").Child[]} children
   */
  #form(type, read, ...children) {
    return h(
      "div.part",
      { key: type, oninput: () => void this.#unsent.add(type) },
      strictForm((fields) => this.#send(type, read(fields)), children),
    );
  }

  /** @param {Combatant} it */
  #dying({ pc, health }) {
    if (pc && health === "down")
      return this.#form(
        "death_save",
        (fields) => ({ roll: readD20(fields) }),
        field("The d20, or blank to roll it", "roll"),
        h("button.primary", {}, "Death save"),
        button("Stabilize", () => this.#send("stabilize")),
      );
    return (
      health === "dead" &&
      this.#table.isGm &&
      this.#form(
        "revive",
        (fields) => ({ hp: readWhole(fields, "hp", 1) }),
        figure("Comes back with HP", "hp", { value: 1 }),
        h("button.primary", {}, "Revive"),
      )
    );
  }

  /** @param {Combatant} it */
  #condition(it) {
    const everyone = this.#table.view.state.combatants.map(({ id, name }) => [id, name]);
    /** @param {Fields} fields */
    function read(fields) {
      const { condition, edge, turn_of, concentration_of } = fields;
      const rounds = readWhole(fields, "rounds", 1);
      if (rounds && !edge) throw new Typo("rounds", "“Until removed” counts no rounds. Clear this, or change Lasts.");
      return { condition, concentration_of, until: edge && { edge, turn_of, rounds } };
    }
    return this.#form(
      "add_condition",
      read,
      field("Condition", "condition", { required: true, list: "conditions" }),
      suggestions("conditions", CONDITIONS.split(" ")),
      figure("Rounds", "rounds", { oninput: makeTimed }),
      choice("Lasts", DURATIONS, { name: "edge" }),
      choice("Whose turn", everyone, { name: "turn_of", chosen: it.id, oninput: makeTimed }),
      choice("Concentration of", [["", "Nobody"], ...everyone], { name: "concentration_of" }),
      h("button.primary", {}, "Add condition"),
    );
  }

  #stats() {
    const it = this.#opened;
    /** @param {Fields} fields */
    function read(fields) {
      const [{ name, pc, hidden }, level] = [fields, readWhole(fields, "level", 1, 20)];
      const typed = { name, pc: Boolean(pc), hidden: Boolean(hidden), level, ...readStats(fields) };
      // Naming a hidden one would stop it taking the next number when it is revealed, so only changes are sent.
      const changes = Object.entries(typed).filter(
        ([key, value]) => printed(key, value) !== printed(key, Reflect.get(it, key)),
      );
      return Object.fromEntries(changes.map(([key, value]) => [key, value ?? null]));
    }
    return this.#form(
      "update_combatant",
      read,
      field("Name", "name", { required: true, value: it.name }),
      figure("Level", "level", { value: it.level }),
      h(
        "div.row.whole",
        {},
        tick("Player character", { name: "pc", defaultChecked: it.pc }),
        tick("Hidden from players", { name: "hidden", defaultChecked: it.hidden }),
      ),
      statFields(it),
      h(
        "div.row.whole.saving",
        {},
        h("button.primary", {}, "Save"),
        button("Remove", () => this.#send("remove_combatant")),
      ),
    );
  }

  /** Nothing, once the combatant has left. */
  draw() {
    const it = this.#present();
    if (!it) return null;
    const { isGm, problem, view } = this.#table;
    const held = view.state.combatants.flatMap(({ conditions }) => conditions);
    return sheet(
      { title: it.name, cy: "combatant", back: this.#back, problem: problem?.message },
      this.#dying(it),
      held.some(({ concentration_of }) => concentration_of === it.id) &&
        button("End concentration", () => this.#send("end_concentration")),
      this.#condition(it),
      this.#form(
        "grant_temp_hp",
        ({ amount }) => ({ amount }),
        field("Temporary HP", "amount", { required: true }),
        h("button", {}, "Grant"),
        Boolean(it.temp_hp) && button(`Clear ${it.temp_hp} temp HP`, () => this.#send("clear_temp_hp")),
      ),
      isGm && this.#stats(),
    );
  }
}
