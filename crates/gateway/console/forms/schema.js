// Reads a JSON Schema, as far as a form needs it. The server is the judge of what fits.

/** @typedef {{ [keyword: string]: any }} Schema */

/**
 * `play_card` and `playCard` are "Play card".
 * @param {string} name
 */
export function caption(name) {
  const words = name.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replace(/[_-]+/g, " ");
  return words.trim().replace(/^./, (letter) => letter.toUpperCase()) || name;
}

/**
 * A value in a line of text.
 * @param {unknown} value
 */
export const inWords = (value) => (typeof value === "string" && value.trim() ? value : JSON.stringify(value));

/**
 * The schema with its `$ref` followed, and "this or null" as this.
 * @param {Schema | boolean | undefined} given
 * @param {Schema} document What a `$ref` points into.
 * @returns {Schema}
 */
export function resolve(given, document) {
  if (typeof given !== "object") return {};
  const { $ref, "x-default": preset, ...schema } = given;
  // The OpenAPI document's word for it.
  if (preset !== undefined) schema.default = preset;
  if ($ref) {
    const steps = /** @type {string} */ ($ref).split("/").slice(1);
    const target = steps.reduce((part, step) => part?.[step], document);
    return { ...resolve(target, document), title: undefined, ...schema };
  }
  const { anyOf, oneOf, ...rest } = schema;
  /** @type {Schema[]} */
  const branches = anyOf ?? oneOf ?? [];
  const others = branches.filter(({ type }) => type !== "null");
  if (others.length === 1) return { ...resolve(others[0], document), ...rest, nullable: branches.length > 1 };
  const types = [schema.type ?? []].flat().filter((type) => type !== "null");
  if (types.length !== 1) return schema;
  return { ...schema, type: types[0], nullable: [schema.type].flat().includes("null") };
}

/**
 * Every value that it allows, if it lists them.
 * @param {Schema} schema
 * @returns {unknown[] | null}
 */
export function choicesOf(schema) {
  if ("const" in schema) return [schema.const];
  if (schema.enum) return schema.enum;
  /** @type {(unknown[] | null)[] | undefined} */
  const lists = (schema.oneOf ?? schema.anyOf)?.map((/** @type {Schema} */ branch) => choicesOf(Object(branch)));
  return lists?.every(Boolean) ? lists.flat() : null;
}

/**
 * What is said under a field: its description, its bounds and its default.
 * @param {Schema} schema
 * @param {boolean} isRequired
 */
export function hintFor(schema, isRequired) {
  const hasDefault = (schema.default ?? null) !== null;
  return [
    schema.description,
    bounds(schema.minimum, schema.maximum, ""),
    bounds(schema.minLength || undefined, schema.maxLength, "Length: "),
    bounds(schema.minItems || undefined, schema.maxItems, "Items: "),
    hasDefault ? `Default: ${inWords(schema.default)}.` : !isRequired && "Optional.",
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {number | undefined} least
 * @param {number | undefined} most
 * @param {string} lead
 */
function bounds(least, most, lead) {
  if (least === undefined) return most !== undefined && `${lead}${most} at most.`;
  if (most === undefined) return `${lead}${least} or more.`;
  return least === most ? `${lead}${least}.` : `${lead}${least} to ${most}.`;
}
