// Takes away the built-ins that differ between runs, and freezes the rest, so that no call leaves a trace.

import { toJson } from "./json.js";

const KEPT = `AggregateError Array ArrayBuffer BigInt BigInt64Array BigUint64Array Boolean DataView Error EvalError
  Float32Array Float64Array Function Infinity Int16Array Int32Array Int8Array Iterator JSON Map Math NaN Number Object
  Proxy RangeError ReferenceError Reflect RegExp Set String Symbol SyntaxError TypeError URIError Uint16Array
  Uint32Array Uint8Array Uint8ClampedArray WeakMap WeakSet console decodeURI decodeURIComponent encodeURI
  encodeURIComponent globalThis isFinite isNaN parseFloat parseInt structuredClone undefined`.split(/\s+/);

const LOG_CHARS = 1000;
/** The most pairs of characters that one search may have to compare, and the most places in an array. */
const MAX_COMPARISONS = 2 ** 29;
const MAX_LENGTH = 2 ** 23;

/** Values that lead to the prototypes which no global names. */
const samples = () => [
  function* () {},
  async function () {},
  async function* () {},
  Promise,
  Reflect.get(globalThis, "InternalError"),
  [].values(),
  [].values().drop(0),
  Iterator.from({ next: () => ({ done: true, value: undefined }) }),
  Reflect.get(Iterator, "concat")?.(),
  Reflect.get(Iterator, "zip")?.([]),
  ""[Symbol.iterator](),
  "".matchAll(/x/g),
  new Map().values(),
  new Set().values(),
];

/** Code that is made at run time would count no steps. */
function forbidCompiling() {
  for (const sample of [function () {}, function* () {}, async function () {}, async function* () {}]) {
    const prototype = Object.getPrototypeOf(sample);
    const value = function () {
      throw new TypeError("a script cannot compile code");
    };
    Object.defineProperty(value, "prototype", { value: prototype });
    Object.defineProperty(prototype, "constructor", { value });
  }
  Reflect.set(globalThis, "Function", (() => {}).constructor);
}

/**
 * Once `prototype` is frozen, `error.name = ...` or `counts.constructor = ...` would throw.
 * @param {object} prototype
 * @returns {unknown[]} The values that only its getters now hold.
 */
function allowShadowing(prototype) {
  return Object.entries(Object.getOwnPropertyDescriptors(prototype)).map(([key, { value, writable }]) => {
    if (!writable) return undefined;
    Object.defineProperty(prototype, key, {
      get: () => value,
      set(own) {
        Object.defineProperty(this, key, { value: own, writable: true, enumerable: true, configurable: true });
      },
    });
    return value;
  });
}

/**
 * Nothing can interrupt these built-ins, and their time is not bounded by the memory that they take.
 * @param {string} spent
 * @returns {unknown[]} The functions that they were.
 */
function limitLongCalls(spent) {
  /**
   * @param {any} prototype
   * @param {string} names
   * @param {(receiver: any, first: any) => boolean} isTooLong
   */
  const limit = (prototype, names, isTooLong) =>
    names.split(" ").map((name) => {
      const original = prototype[name];
      prototype[name] = function (/** @type {unknown[]} */ ...values) {
        if (isTooLong(this, values[0])) throw new RangeError(spent);
        return Reflect.apply(original, this, values);
      };
      return original;
    });
  return [
    ...limit(
      String.prototype,
      "includes indexOf lastIndexOf replace replaceAll split",
      (text, part) => (text?.length - part?.length) * part?.length > MAX_COMPARISONS,
    ),
    ...limit(
      Array.prototype,
      "concat copyWithin flat flatMap join reverse shift slice sort splice unshift",
      (items, other) => items?.length > MAX_LENGTH || other?.length > MAX_LENGTH,
    ),
  ];
}

/** @param {unknown[]} roots */
function freezeAll(roots) {
  const found = new Set(roots);
  for (const value of found) {
    if (Object(value) !== value) continue;
    found.add(Object.getPrototypeOf(Object.freeze(value)));
    for (const key of Reflect.ownKeys(Object(value))) {
      const property = Object.getOwnPropertyDescriptor(value, key);
      found.add(property?.value).add(property?.get).add(property?.set);
    }
  }
}

/** @param {import("./host.js").Natives} natives */
export function lockDown({ math, log, step, spent }) {
  const hidden = samples();
  for (const [name, native] of Object.entries(math)) {
    Reflect.set(Math, name, (/** @type {unknown} */ x, /** @type {unknown} */ y) => native(Number(x), Number(y)));
  }
  Math.hypot = (...sides) => sides.reduce((sum, side) => math.hypot(sum, Number(side)), 0);
  Reflect.deleteProperty(Math, "random");
  for (const setting of ["stackTraceLimit", "prepareStackTrace"]) Reflect.deleteProperty(Error, setting);

  const show = (/** @type {unknown} */ part) =>
    typeof part === "object" ? JSON.stringify(part, (_, it) => (typeof it === "bigint" ? `${it}` : it)) : String(part);
  const print = (/** @type {unknown[]} */ ...parts) =>
    log(parts.map(show).join(" ").slice(0, LOG_CHARS).toWellFormed());
  Reflect.set(globalThis, "console", { log: print, info: print, warn: print, error: print, debug: print });
  const clone = (/** @type {unknown} */ value) => JSON.parse(toJson(value, "structuredClone: value", false));
  Reflect.set(globalThis, "structuredClone", clone);

  const limited = limitLongCalls(spent);
  forbidCompiling();
  for (const key of Object.getOwnPropertyNames(globalThis))
    if (!KEPT.includes(key)) Reflect.deleteProperty(globalThis, key);
  const shadowed = [Object, Function, Error, RangeError, TypeError].flatMap(({ prototype }) =>
    allowShadowing(prototype),
  );
  freezeAll([globalThis, step, ...hidden, ...shadowed, ...limited]);
}
