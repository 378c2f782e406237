// The `move` that a decision gets.

import { describe, isPlain, toJson } from "./json.js";

const MAX_EVENTS = 1000;
const MAX_EVENT_CHARS = 4 * 1024 * 1024;
const MAX_DETAIL_CHARS = 4000;
const MAX_SIDES = 2 ** 32 - 1;
const CODE = /^[a-z][a-z0-9_]{0,63}$/;
const REFUSED = Object.freeze(new Error("The command is refused."));

/**
 * The log sorts the keys of an event's data.
 * @param {string} _
 * @param {unknown} value
 */
const withSortedKeys = (_, value) =>
  isPlain(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/**
 * Gives each place that shares an object a copy of its own, as it has once the state has been JSON.
 * @param {any} holder
 * @param {Set<unknown>} seen
 */
function separate(holder, seen) {
  seen.add(holder);
  for (const key in holder) {
    const value = holder[key];
    if (seen.has(value)) holder[key] = JSON.parse(toJson(value, `state's ${key}`, true));
    else if (typeof value === "object" && value !== null) separate(value, seen);
  }
}

/**
 * Runs `decide`, and gives the events or the refusal as JSON.
 *
 * `state` is a working copy, which `emit` keeps up to date. The real one is folded afterwards from the events alone.
 * @param {import("./host.js").Instance} instance
 * @param {{ state: unknown, actor: string | null, now: number }} facts
 * @param {(move: object) => unknown} decide
 */
export function runDecision({ game, guard, natives }, { state, actor, now }, decide) {
  /** @type {string[]} */
  const events = [];
  let chars = 0;
  /** @type {string | undefined} */
  let refusal;

  /**
   * @param {string} type
   * @param {unknown} data
   */
  function emit(type, data = {}) {
    if (refusal) throw REFUSED;
    try {
      if (typeof type !== "string" || !Object.hasOwn(game.events, type))
        throw new TypeError(`${describe(type)} is not one of the script's \`events\``);
      if (!isPlain(data)) throw new TypeError(`the data of ${type} must be an object, not ${describe(data)}`);
      const json = toJson(data, `${type}: data`, true);
      events.push(`{"type":"${type}","data":${json}}`);
      chars += json.length;
      if (events.length > MAX_EVENTS) throw new RangeError(`a decision may have at most ${MAX_EVENTS} events`);
      if (chars > MAX_EVENT_CHARS) throw new RangeError("a decision's events may have at most 4 MiB");
      game.events[type].evolve(state, JSON.parse(json, withSortedKeys), now);
      separate(state, new Set());
    } catch (error) {
      guard.note(error);
      throw error;
    }
  }

  /**
   * @param {string} code
   * @param {string} detail
   */
  function refuse(code, detail = "The rules do not allow that.") {
    if (typeof code !== "string" || !CODE.test(code))
      guard.fail(`a refusal's code is in snake_case, like "not_your_turn", and not ${describe(code)}`);
    if (typeof detail !== "string" || detail.length > MAX_DETAIL_CHARS)
      guard.fail(`a refusal's detail is a string of up to ${MAX_DETAIL_CHARS} characters, not ${describe(detail)}`);
    refusal ??= toJson({ code, detail }, "refusal", true);
    throw REFUSED;
  }

  /** @param {number} sides */
  function roll(sides) {
    if (!Number.isInteger(sides) || sides < 1 || sides > MAX_SIDES)
      guard.fail(`\`roll\` takes a whole number from 1 to ${MAX_SIDES}, not ${describe(sides)}`);
    natives.step();
    return natives.roll(sides);
  }

  /** @param {unknown[]} items */
  function shuffle(items) {
    if (!Array.isArray(items)) guard.fail(`\`shuffle\` takes an array, not ${describe(items)}`);
    const copy = [...items];
    for (let last = copy.length - 1; last > 0; last--) {
      const other = roll(last + 1) - 1;
      [copy[last], copy[other]] = [copy[other], copy[last]];
    }
    return copy;
  }

  try {
    decide({ state, actor, now, emit, refuse, roll, shuffle });
  } catch (error) {
    if (error !== REFUSED) throw error;
  }
  return refusal ? `{"events":[],"refused":${refusal}}` : `{"events":[${events.join()}]}`;
}
