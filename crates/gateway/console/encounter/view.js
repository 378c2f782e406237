// The view of an `encounter` game. schemas/encounter/view.json has every field.

/**
 * @typedef {{ name: string, until: { turn_of: string, edge: string, rounds: number } | null, concentration_of: string | null }} Condition
 *
 * @typedef {object} Combatant Players get no numbers of a non-PC.
 * @property {string} id
 * @property {string} name
 * @property {boolean} pc
 * @property {boolean} hidden
 * @property {string} health
 * @property {number | null} initiative
 * @property {Condition[]} conditions
 * @property {number | null} [level]
 * @property {string | null} [cr]
 * @property {number | null} [hp]
 * @property {number | null} [max_hp]
 * @property {number} [temp_hp]
 * @property {number | null} [ac]
 * @property {{ successes: number, failures: number }} [death_saves]
 *
 * @typedef {{ id: string, name: string, level: number | null, cr: string | null, xp: number }} Share
 *
 * @typedef {object} Difficulty
 * @property {string} edition
 * @property {boolean} visible
 * @property {string | null} tier
 * @property {string | null} fits
 * @property {Record<string, number>} budget
 * @property {number} enemy_xp
 * @property {number} allied_xp
 * @property {number} net_xp
 * @property {number} multiplier
 * @property {number} adjusted_xp
 * @property {Share[]} party
 * @property {Share[]} enemy
 * @property {string} explanation
 *
 * @typedef {{ status: string, round: number, active: string | null, combatants: Combatant[], difficulty?: Difficulty }} Encounter
 * @typedef {import("../table.js").Table<Encounter>} Table
 */

/** The choices of a CR picker. */
export const RATINGS = [
  ["", "No CR"],
  ...["0", "1/8", "1/4", "1/2", ...Array.from({ length: 30 }, (_, n) => `${n + 1}`)].map((cr) => [cr, `CR ${cr}`]),
];

/**
 * The budgets, the lowest first.
 * @param {Difficulty} difficulty
 */
export const budgets = ({ budget }) => Object.entries(budget).sort(([, one], [, other]) => one - other);
