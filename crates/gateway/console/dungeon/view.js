// The view of a `dungeon` game. schemas/dungeon/view.json has every field.

/**
 * @typedef {{ id: string, name: string, kind: string, fixed: boolean, uses?: number, ready_in?: number }} Item
 * @typedef {{ name: string | null, door: { id: string, name: string, open: boolean } | null }} Exit
 *
 * @typedef {object} Creature
 * @property {string} id
 * @property {string} name
 * @property {number} hp
 * @property {number} max_hp
 * @property {number} armor
 * @property {boolean} alive
 * @property {boolean} [hostile]
 * @property {Item[]} equipped
 * @property {Item[]} [backpack]
 *
 * @typedef {object} Room
 * @property {string} id
 * @property {string} name
 * @property {string} description
 * @property {Record<string, Exit>} exits
 * @property {Item[]} objects
 * @property {Creature[]} characters
 * @property {Creature[]} monsters
 * @property {{ id: string, name: string, objects: Item[] }[]} corpses
 *
 * @typedef {object} Dungeon
 * @property {Creature | null} you
 * @property {Room | null} room
 * @property {number} turn_ms
 * @property {string[]} words
 * @property {number} backpack_size
 * @property {Room[]} [rooms]
 * @property {Creature[]} [away]
 *
 * @typedef {import("../table.js").Table<Dungeon>} Table
 */

export {};
