// The view of an `encounter` game. schemas/encounter/view.json has every field.

/**
 * @typedef {import("skald-client").encounter.view.Combatant} Combatant Players get no numbers of a non-PC.
 * @typedef {import("skald-client").encounter.view.Condition} Condition
 * @typedef {import("skald-client").encounter.view.Attack} Attack
 * @typedef {import("skald-client").encounter.view.StatBlock} StatBlock
 * @typedef {import("skald-client").encounter.view.DifficultyRow} Share
 * @typedef {import("skald-client").encounter.view.Breakdown} Difficulty
 * @typedef {import("skald-client").encounter.State} Encounter
 * @typedef {import("../table.js").Table<Encounter>} Table
 * @typedef {Record<string, string>} Fields A form's, less the blank ones.
 */

/** The choices of a CR picker. */
export const RATINGS = [
  ["", "No CR"],
  ...["0", "1/8", "1/4", "1/2", ...Array.from({ length: 30 }, (_, n) => `${n + 1}`)].map((cr) => [cr, `CR ${cr}`]),
];

export const DAMAGE_TYPES =
  "acid bludgeoning cold fire force lightning necrotic piercing poison psychic radiant slashing thunder".split(" ");

export const ABILITIES = {
  str: "Strength",
  dex: "Dexterity",
  con: "Constitution",
  int: "Intelligence",
  wis: "Wisdom",
  cha: "Charisma",
};

export const DEFENCES = /** @type {const} */ ([
  ["resistances", "Resistances"],
  ["immunities", "Immunities"],
  ["vulnerabilities", "Vulnerabilities"],
]);

/**
 * The budgets, the lowest first.
 * @param {Difficulty} difficulty
 */
export const budgets = ({ budget }) => Object.entries(budget).sort(([, one], [, other]) => one - other);

/** @param {Combatant} combatant */
export const takesTurns = ({ pc, health }) => health !== "dead" && (pc || health !== "down");
