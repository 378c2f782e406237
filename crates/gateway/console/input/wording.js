// Says commands and the API's complaints in a screen's words: labels for field names, and names for ids.

import { caption } from "../forms/schema.js";

/** @type {[RegExp, string][]} */
const PLAIN = [
  [/ is missing\b/, " is needed"],
  [/\bmust be a string\b/, "must be text"],
  [/\bmust be an array\b/, "must be a list"],
  [/, not null\b/, ""],
];

/**
 * `pack[0].qty` is `pack`, `0` and `qty`.
 * @param {string} path
 */
export const stepsOf = (path) => path.split(/[.[\]]+/).filter(Boolean);

/**
 * `chores[1].max_hp` is "Chores 2 max HP".
 * @param {string} path
 */
export const pathInWords = (path) =>
  caption(
    stepsOf(path)
      .map((step) => (/^\d+$/.test(step) ? Number(step) + 1 : step))
      .join(" "),
  ).replace(/\b(hp|mp|ap|xp|gp|ac|cr|dc)\b/gi, (unit) => unit.toUpperCase());

/**
 * The name of everything in a view that has one, by its id.
 * @param {any} value
 * @param {Map<string, string>} names
 */
export function namesIn(value, names = new Map()) {
  if (typeof value !== "object" || value === null) return names;
  if (typeof value.id === "string" && typeof value.name === "string" && !names.has(value.id))
    names.set(value.id, value.name);
  for (const part of Object.values(value)) namesIn(part, names);
  return names;
}

/**
 * @param {string} detail The API's. It has field names in backticks, and values in quotes.
 * @param {(path: string) => string | undefined} labelOf
 * @param {Map<string, string>} names
 */
export function reword(detail, labelOf, names) {
  /** @type {(whole: string, value?: string, path?: string, prose?: string) => string} */
  const replace = (whole, value, path, prose) => {
    if (path) return labelOf(path) ?? pathInWords(path);
    if (prose) return PLAIN.reduce((text, [jargon, plain]) => text.replace(jargon, plain), prose);
    return names.get(value ?? "") ?? whole;
  };
  return detail.replace(/"((?:[^"\\]|\\.)*)"|`([\w.[\]]+)`|([^"`]+)/g, replace);
}

/**
 * "Grant: Wren, AP 5".
 * @param {import("../api.js").Command} command
 * @param {Map<string, string>} names
 */
export function commandInWords({ type, ...fields }, names) {
  /** @type {(entry: [string, unknown]) => string[]} */
  const words = ([name, value]) => {
    if (name === "id" || name === "fight" || !(value || value === 0)) return [];
    if (Array.isArray(value)) return value.flatMap((each) => words([name, each]));
    if (typeof value === "object") return Object.entries(value).flatMap(words);
    if (typeof value === "string")
      return [names.get(value) ?? value.replace(/#(\S+)/g, (id, bare) => names.get(bare) ?? id)];
    return [value === true ? pathInWords(name) : `${pathInWords(name)} ${value}`];
  };
  return [caption(type), Object.entries(fields).flatMap(words).join(", ")].filter(Boolean).join(": ");
}
