// What leaves the sandbox: JSON that reads back as the same value.

const MAX_DEPTH = 32;
/** More than a mebibyte of JSON can hold. It stops a small value that refers to its parts many times over. */
const MAX_VALUES = 600_000;

/**
 * What `value` is, to follow "is" or "not".
 * @param {unknown} value
 */
export function describe(value) {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 80));
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return "a BigInt";
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return "an array";
  return isPlain(value) ? "an object" : `a ${value.constructor?.name || "class's instance"}`;
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export function isPlain(value) {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/**
 * @param {unknown} root
 * @param {string} name What messages call it.
 * @param {boolean} isLogged What is only shown may have fractions, and fields that are undefined.
 */
export function toJson(root, name, isLogged) {
  let values = 0;

  /**
   * @param {unknown} value
   * @param {number} depth
   * @returns {string | undefined} The path from `value` on, and what is wrong there.
   */
  function fault(value, depth) {
    if (++values > MAX_VALUES) throw new RangeError(`${name} is too large`);
    if (value === null || typeof value === "boolean" || Number.isSafeInteger(value)) return undefined;
    if (typeof value === "string") return value.isWellFormed() ? undefined : " has half of a surrogate pair";
    if (!isLogged && (Number.isFinite(value) || value === undefined)) return undefined;
    if (typeof value === "number") return ` is ${value}, but a number must be whole and within 2^53`;
    if (depth >= MAX_DEPTH) return ` is nested more than ${MAX_DEPTH} deep, or holds itself`;
    if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++) {
        const found = fault(value[index], depth + 1);
        if (found) return `[${index}]${found}`;
      }
      return undefined;
    }
    if (!isPlain(value)) return ` is ${describe(value)}, which is not JSON`;
    for (const key in value) {
      // The reader on the other side gives such keys a meaning of its own.
      if (key.startsWith("$serde_json::")) return ` has the key ${describe(key)}, which Skald cannot store`;
      const found = fault(key, depth) ?? fault(value[key], depth + 1);
      if (found) return `.${key.toWellFormed()}${found}`;
    }
    return undefined;
  }

  const found = fault(root, 0);
  if (found) throw new TypeError(name + found);
  return JSON.stringify(root) ?? "null";
}
