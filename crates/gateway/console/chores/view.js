// The view of a `chores` game. schemas/chores/view.json has every field.

/**
 * @typedef {{ name: string, icon: string, role: string, mp: number, effect: string | null, reason: string | null }} BagCard
 * @typedef {{ id: string, name: string, qty: number, icon: string, effect: string, reason: string | null }} PotionCard
 * @typedef {{ id: string, name: string, mp: number, effect: string, reason: string | null }} PowerCard
 * @typedef {{ running: boolean, left_ms: number, frozen_ms: number }} Clock
 * @typedef {{ id: string, name: string, scope: string, mp: number, ap: number, effect: string | null }} Power
 * @typedef {{ xp: number, gp: number, ap: number }} Reward
 * @typedef {{ id: string, name: string, status: "open" | "claimed" | "done" | "recalled" }} Chore
 *
 * @typedef {object} Plan
 * @property {{ name: string, hp: number, attack: number, minutes: number, escape_percent: number }} beast
 * @property {{ id: string, name: string, minutes: number }[]} chores
 * @property {Reward} reward
 * @property {boolean} approval
 *
 * @typedef {Plan & { id: string, name: string }} Routine
 *
 * @typedef {object} Fight
 * @property {string} id
 * @property {"running" | "won" | "lost" | "fled" | "cancelled"} status
 * @property {{ name: string, hp: number, max_hp: number, attack: number }} beast
 * @property {Chore[]} chores
 * @property {boolean} [approval]
 * @property {number} stuns
 * @property {Clock} clock
 *
 * @typedef {object} Hero
 * @property {string} id
 * @property {string} name
 * @property {string | null} class
 * @property {number} hp
 * @property {number} max_hp
 * @property {number} mp
 * @property {number} max_mp
 * @property {number} ap
 * @property {number} xp
 * @property {number} gp
 * @property {string[]} hands
 * @property {{ name: string, qty: number }[]} pack
 * @property {{ id: string, label: string, icon: string }[]} menu
 * @property {BagCard[]} bag
 * @property {PotionCard[]} potions
 * @property {PowerCard[]} powers
 * @property {PowerCard[]} rewards
 * @property {{ id: string, ready_at: string | null }[]} routines
 * @property {Fight | null} fight
 *
 * @typedef {{ heroes: Hero[], compendium: Power[], routines: Routine[], effects: { id: string, label: string }[] }} Household
 * @typedef {import("../table.js").Table<Household>} Table
 */

/** @param {Hero} hero */
export const runningFight = ({ fight }) => (fight?.status === "running" ? fight : null);

/**
 * A hero as the view has them now, or as they were if they have left.
 * @param {Table} table
 * @param {Hero} hero
 */
export const current = (table, hero) => table.view.state.heroes.find(({ id }) => id === hero.id) ?? hero;
