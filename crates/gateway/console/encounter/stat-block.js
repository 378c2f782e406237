// A stat block, whose attacks a GM makes with one press. It follows whoever is up, and a player gets their own.

import { icon } from "../art/icons.js";
import { h } from "../dom.js";
import { button, choice, panel } from "../widgets.js";
import { printDamage, printSaves, readD20, signed } from "./notation.js";
import { figure } from "./stat-fields.js";
import { turnKey } from "./turn.js";
import { Typo, strictForm } from "./typo.js";
import { DEFENCES } from "./view.js";

/** @import { Attack, Combatant, Fields, StatBlock, Table } from "./view.js" */

const ODDS = [
  ["", "Normal"],
  ["advantage", "Advantage"],
  ["disadvantage", "Disadvantage"],
];

/** @param {Combatant} it */
function facts(it) {
  const all = [
    ["Level", it.level],
    ["CR", it.cr],
    ["AC", it.ac],
    ["HP", it.max_hp && `${it.hp} of ${it.max_hp}`],
    ["Initiative", signed(it.initiative_bonus ?? 0)],
    ["Saves", printSaves(it.saves)],
    ...DEFENCES.map(([name, label]) => [label, it[name]?.join(", ")]),
  ];
  const known = all.filter(([, value]) => value || value === 0);
  return h(
    "dl.facts",
    {},
    known.map(([label, value]) => h("div", { key: label }, h("dt", {}, label), h("dd", {}, value))),
  );
}

/** @param {Attack} attack */
const summary = (attack) =>
  h(
    "span",
    {},
    h("strong", {}, attack.name),
    h("small", {}, [`${signed(attack.bonus)} to hit`, ...printDamage(attack)].join(" · ")),
  );

export class StatBlockPanel {
  /** What the GM has picked, and what came of the last attack. It is forgotten when the turn moves. */
  #choices = { turn: "", combatant: "", odds: "", outcome: "" };
  /** @type {Map<string, string>} Each attacker's target. */
  #targets = new Map();
  #table;
  #save;

  /**
   * @param {Table} table
   * @param {(block: Partial<StatBlock>) => void} save Opens the sheet that saves a monster.
   */
  constructor(table, save) {
    this.#table = table;
    this.#save = save;
  }

  /**
   * @param {Combatant} attacker
   * @param {Fields} fields
   */
  async #attack(attacker, fields) {
    const { attack, target, odds } = fields;
    const victim = this.#table.view.state.combatants.find(({ id }) => id === target);
    if (!victim) throw new Typo("target", "Pick whom it attacks.");
    if (victim.ac === null) throw new Typo("target", `${victim.name} has no AC. Give it one under Edit.`);
    const answer = await this.#table.send({
      type: "attack",
      combatant: attacker.id,
      target,
      attack,
      roll: readD20(fields),
      ...(odds && { [odds]: true }),
    });
    if (!answer) return null;
    this.#choices.outcome = answer.events.map(({ line }) => line).join(" ");
    this.#table.redraw();
    return answer;
  }

  /**
   * @param {Combatant} it
   * @param {Attack[]} attacks
   */
  #attackForm(it, attacks) {
    const others = this.#table.view.state.combatants.filter(({ id }) => id !== it.id);
    const picked = (/** @type {(value: string) => unknown} */ keep) => (/** @type {string} */ value) => {
      keep(value);
      this.#table.redraw();
    };
    const [target, { odds }] = [others.find(({ id }) => id === this.#targets.get(it.id))?.id ?? "", this.#choices];
    return strictForm(
      (fields) => this.#attack(it, fields),
      choice("Against", [["", "Pick a target"], ...others.map(({ id, name }) => [id, name])], {
        name: "target",
        chosen: target,
        current: target,
        pick: picked((id) => this.#targets.set(it.id, id)),
      }),
      choice("Roll", ODDS, {
        name: "odds",
        chosen: odds,
        current: odds,
        pick: picked((value) => (this.#choices.odds = value)),
      }),
      figure("Your own d20", "roll", {
        placeholder: "or rolled",
        // Enter would make whichever attack is listed first.
        onkeydown: (/** @type {KeyboardEvent} */ event) => event.key !== "Enter" || attacks.length === 1,
      }),
      attacks.map((attack) =>
        h("button.entry.whole", { name: "attack", value: attack.name }, icon("sword"), summary(attack)),
      ),
      h("p.prose.whole", { role: "status" }, this.#choices.outcome),
    );
  }

  /** @param {Combatant} it */
  #actions(it) {
    const { isGm, canAct, view } = this.#table;
    const { attacks = [] } = it;
    if (attacks.length === 0) return isGm && canAct && h("p.hint", {}, "It has no attacks. Give it some under Edit.");
    if (isGm && canAct && view.state.status === "running") return this.#attackForm(it, attacks);
    return h(
      "ul.attacks",
      {},
      attacks.map((attack) => h("li", {}, summary(attack))),
    );
  }

  draw() {
    const { isGm, canAct, actor, view } = this.#table;
    const { active, combatants } = view.state;
    const turn = turnKey(view.state);
    if (turn !== this.#choices.turn) this.#choices = { turn, combatant: "", odds: "", outcome: "" };
    const find = (/** @type {string | null} */ wanted) => combatants.find(({ id }) => id === wanted);
    const it = isGm ? (find(this.#choices.combatant) ?? find(active) ?? combatants[0]) : find(actor);
    if (!it || !(isGm || it.pc)) return null;
    const pick = (/** @type {string} */ combatant) => {
      this.#choices = { turn, combatant, odds: "", outcome: "" };
      this.#table.redraw();
    };
    const everyone = combatants.map(({ id, name }) => [id, name]);
    const save = () => this.#save({ ...it, name: it.unnumbered?.name ?? it.name.replace(/ \d+$/, "") });
    return panel(
      "Stat block",
      isGm && choice("Showing", everyone, { current: it.id, pick }),
      h(
        "div.stat-block",
        { key: it.id, role: "group", "aria-label": `Stats of ${it.name}` },
        facts(it),
        this.#actions(it),
      ),
      isGm && canAct && !it.pc && button("Save as a monster", save, { look: "quiet" }),
    );
  }
}
