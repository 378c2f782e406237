// Figures as people write them at the table, read and printed. Text that cannot be read is a `Typo`, never a guess.

import { Typo } from "./typo.js";
import { ABILITIES, DAMAGE_TYPES } from "./view.js";

/** @import { Attack } from "./view.js" */

const DICE = /^[+-]?\s*(\d*d)?\d+(\s*[+-]\s*(\d*d)?\d+)*$/i;

/** Stat blocks print a minus as a dash. */
const plain = (/** @type {string} */ text) => text.replace(/[−–]/g, "-").trim();

/** @param {string | undefined} text */
const listed = (text = "", separator = /[,;]/) => text.split(separator).map(plain).filter(Boolean);

/** @param {number} bonus */
export const signed = (bonus) => (bonus < 0 ? `${bonus}` : `+${bonus}`);

/**
 * A whole number, such as "+3" or "7 (2d6)". Undefined if the field is blank.
 * @param {import("./view.js").Fields} fields
 * @param {string} name
 */
export function readWhole(fields, name, least = 0, most = 1_000_000) {
  const text = fields[name];
  if (text === undefined) return undefined;
  const whole = Number(/^([+-]?\d+)\s*(\(.*\))?$/.exec(plain(text))?.[1]);
  if (Number.isNaN(whole)) throw new Typo(name, "Type a whole number.");
  if (whole < least) throw new Typo(name, `The least is ${least}.`);
  if (whole > most) throw new Typo(name, `The most is ${most}.`);
  return whole;
}

/**
 * The face of a d20, such as "14" or "nat 20". Undefined if the field is blank.
 * @param {import("./view.js").Fields} fields
 */
export function readD20({ roll }) {
  if (roll === undefined) return undefined;
  const face = Number(/^(?:nat(?:ural)?\.?\s*)?(\d+)$/i.exec(roll)?.[1]);
  if (face >= 1 && face <= 20) return face;
  throw new Typo("roll", "Type what the d20 shows, from 1 to 20, or leave this blank to have it rolled.");
}

/**
 * @param {string} name The field's.
 * @param {string} text
 */
function readDamageType(name, text) {
  const type = text.toLowerCase();
  if (DAMAGE_TYPES.includes(type)) return type;
  throw new Typo(name, `“${text}” is not a type of damage. They are ${DAMAGE_TYPES.join(", ")}.`);
}

/**
 * "fire, cold"
 * @param {import("./view.js").Fields} fields
 * @param {string} name
 */
export const readDamageTypes = (fields, name) => [
  ...new Set(listed(fields[name]).map((text) => readDamageType(name, text))),
];

/** @param {Record<string, number | undefined>} saves */
export const printSaves = (saves = {}) =>
  Object.entries(ABILITIES)
    .flatMap(([key, name]) => (saves[key] === undefined ? [] : `${name.slice(0, 3)} ${signed(saves[key])}`))
    .join(", ");

/**
 * "Dex +2, Wis -1"
 * @param {import("./view.js").Fields} fields
 */
export function readSaves(fields) {
  /** @type {Record<string, number>} */
  const saves = {};
  for (const text of listed(fields.saves)) {
    const [, word = "", bonus] = /^([a-z]{3,})\s*([+-]?\d+)$/.exec(text.toLowerCase()) ?? [];
    const [key, name] = Object.entries(ABILITIES).find(([, each]) => word && each.toLowerCase().startsWith(word)) ?? [];
    if (!key) throw new Typo("saves", `“${text}” is not a save. Write them like this: Dex +2, Wis -1`);
    if (key in saves) throw new Typo("saves", `${name} is there twice.`);
    saves[key] = Number(bonus);
  }
  return saves;
}

/** @param {Attack} attack */
export const printDamage = ({ damage }) => damage.map(({ dice, type }) => (type ? `${dice} ${type}` : `${dice}`));

/** @param {Attack[]} attacks */
export const printAttacks = (attacks = []) =>
  attacks.map((attack) => [`${attack.name}: ${signed(attack.bonus)}`, ...printDamage(attack)].join(", ")).join("\n");

/** @param {string} text "1d6+2 piercing" */
function readDamagePart(text) {
  const [, dice = text, type] = /^(.+?)\s+([a-z]+)$/i.exec(text) ?? [];
  if (!DICE.test(dice)) throw new Typo("attacks", `“${text}” is not damage. Write it like this: 1d6+2 piercing`);
  return {
    dice: /d/i.test(dice) || Number.isNaN(Number(dice)) ? dice : Number(dice),
    type: type && readDamageType("attacks", type),
  };
}

/**
 * A line each: "Bite: +4, 1d6+2 piercing, 1d4 fire"
 * @param {import("./view.js").Fields} fields
 */
export const readAttacks = (fields) =>
  listed(fields.attacks, /\n/).map((line) => {
    const [, name, bonus, damage] = /^(.+):\s*([+-]?\d+)(?:\s+to hit)?\s*(?:,(.*))?$/.exec(line) ?? [];
    if (!name) throw new Typo("attacks", `“${line}” is not an attack. Write it like this: Bite: +4, 1d6+2 piercing`);
    return { name: name.trim(), bonus: Number(bonus), damage: listed(damage).map(readDamagePart) };
  });
