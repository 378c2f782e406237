// Every call that the engine makes of a script. Each gets its own instance of the module, and its own copy of the state.

import { describe, isPlain, toJson } from "./json.js";
import { lockDown } from "./lockdown.js";
import { runDecision } from "./move.js";
import { declaration } from "./shape.js";

/**
 * @typedef {object} Natives
 * @property {() => void} step Throws once the budget is spent.
 * @property {string} spent The message that it throws.
 * @property {(sides: number) => number} roll
 * @property {(text: string) => void} log
 * @property {Record<string, (x: number, y: number) => number>} math
 *
 * @typedef {object} Guard Holds the first error that the script may not recover from.
 * @property {boolean} hasFailed
 * @property {unknown} error
 * @property {Record<string, boolean>} fatal The messages of such errors.
 * @property {(base: any, exponent: any) => number | bigint} pow What `**` becomes.
 * @property {(error: unknown) => void} note
 * @property {(message: string) => never} fail
 *
 * @typedef {{ game: any, guard: Guard, natives: Natives }} Instance
 */

const ENGINE_FAILURES = [
  "Maximum call stack size exceeded",
  "stack overflow",
  "out of memory",
  "out of memory in regexp execution",
];
const ADVICE = "Scripts get the time as `now`, and chance from `roll` and `shuffle`.";

const { parse } = JSON;

/** @type {{ name: string, member: any }} What is running, for an error that does not say where it was. */
let running = { name: "", member: undefined };

/**
 * @param {any} owner
 * @param {string} path
 * @param {string} key
 * @param {unknown[]} values
 */
function run(owner, path, key, ...values) {
  running = { name: path + key, member: owner[key] };
  return owner[key](...values);
}

/**
 * @param {any} owner
 * @param {string} type
 */
function eventOf({ events }, type) {
  if (!Object.hasOwn(events, type)) throw new TypeError(`${describe(type)} is not one of the script's \`events\``);
  return events[type];
}

/**
 * @param {string} expected
 * @param {unknown} value
 */
const wrongResult = (expected, value) => new TypeError(`it must return ${expected}, not ${describe(value)}`);

/** @param {unknown} state */
function stateJson(state) {
  if (typeof state !== "object" || state === null) throw wrongResult("the state, an object", state);
  return toJson(state, "state", true);
}

/** @type {Record<string, (instance: Instance, ...texts: string[]) => string>} */
const calls = {
  declaration: ({ game }) => declaration(game, (member) => (running = { name: "", member })),
  start: ({ game }, setup) => stateJson(run(game, "", "start", parse(setup))),
  migrate: ({ game }, state) => stateJson(run(game, "", "migrate", parse(state))),
  view: ({ game }, state, viewer, now) =>
    toJson(run(game, "", "view", parse(state), parse(viewer), Number(now)), "view", false),

  decide: (instance, state, type, fields, actor, now) =>
    runDecision(instance, { state: parse(state), actor: actor || null, now: Number(now) }, (move) =>
      run(instance.game.commands[type], `commands.${type}.`, "decide", move, parse(fields)),
    ),

  tick: (instance, state, now) =>
    runDecision(instance, { state: parse(state), actor: null, now: Number(now) }, (move) =>
      run(instance.game, "", "tick", move),
    ),

  evolve({ game }, text, type, data, now) {
    const state = parse(text);
    const returned = run(eventOf(game, type), `events.${type}.`, "evolve", state, parse(data), Number(now));
    const json = stateJson(state);
    // A reducer's habit, which would else do nothing and say nothing.
    const isCopy = isPlain(returned) && returned !== state && json === text && Object.keys(state).length > 0;
    if (isCopy && Object.keys(state).every((key) => key in returned))
      throw new TypeError("it must change `state` in place, not return a new one");
    return json;
  },

  reveal({ game }, type, text, viewer) {
    const [event, path] = [eventOf(game, type), `events.${type}.`];
    const isFiltered = event.reveal && parse(viewer).role !== "gm";
    const data = isFiltered ? run(event, path, "reveal", parse(text), parse(viewer)) : parse(text);
    if (data === null || data === undefined) return "null";
    if (!isPlain(data)) throw wrongResult("an object or null", data);
    const json = toJson(data, "data", false);
    if (!event.line) return `{"data":${json}}`;
    const line = run(event, path, "line", parse(json), parse(viewer));
    if (typeof line !== "string") throw wrongResult("a string", line);
    return `{"data":${json},"line":${toJson(line, "line", false)}}`;
  },

  /** Only to see that it does not fail, so the viewers can share an instance. */
  tryRevealing(instance, type, text, ...viewers) {
    for (const viewer of viewers) calls.reveal(instance, type, text, viewer);
    return "";
  },

  deadline({ game }, state) {
    const due = run(game, "", "deadline", parse(state)) ?? null;
    if (due !== null && !Number.isSafeInteger(due)) throw wrongResult("a whole number or null", due);
    return String(due);
  },

  legal({ game }, state, actor) {
    const moves = run(game, "", "legal", parse(state), actor);
    if (!Array.isArray(moves)) throw wrongResult("an array", moves);
    const wrong = moves.findIndex((move) => !isPlain(move) || !Object.hasOwn(game.commands, move.type));
    if (wrong >= 0) throw new TypeError(`legal[${wrong}] must be an object whose \`type\` is one of the \`commands\``);
    return toJson(moves, "legal", true);
  },

  outcome({ game }, state) {
    const outcome = run(game, "", "outcome", parse(state)) ?? null;
    if (outcome === null) return "null";
    if (!Array.isArray(outcome.winners)) throw wrongResult("null or { winners: [...] }", outcome);
    for (const winner of outcome.winners) {
      const isActor =
        game.seats?.includes(winner) ?? (typeof winner === "string" && /^[a-z0-9][a-z0-9_-]{0,63}$/.test(winner));
      if (!isActor) throw new TypeError(`the winner ${describe(winner)} is not an actor`);
    }
    return toJson({ winners: outcome.winners }, "outcome", true);
  },
};

/** @type {Guard["pow"]} */
const pow = (base, exponent) => (typeof base === "bigint" ? base ** exponent : Math.pow(base, exponent));

/**
 * @param {Guard["fatal"]} fatal
 * @returns {Guard}
 */
const makeGuard = (fatal) => ({
  hasFailed: false,
  error: undefined,
  fatal,
  pow,
  note(error) {
    if (!this.hasFailed) Object.assign(this, { hasFailed: true, error });
  },
  fail(message) {
    this.note(new TypeError(message));
    throw this.error;
  },
});

/** @param {unknown} error */
function inWords(error) {
  if (error === null) return "it ran out of memory, or threw null";
  if (!(error instanceof Error)) return `it threw ${describe(error)}`;
  if (error.message === "interrupted") return "the call has spent its budget of steps";
  const isAmbient = /^(Date|performance|crypto|setTimeout|setInterval) is not defined/.test(error.message);
  return isAmbient ? `${error.message}. ${ADVICE}` : String(error.message);
}

/**
 * @param {(step: () => void, guard: Guard) => unknown} factory Runs the module, and gives its default export.
 * @param {Natives} natives
 */
export function makeHost(factory, natives) {
  const messages = [...ENGINE_FAILURES, natives.spent].map((message) => [message, true]);
  const fatal = Object.freeze(Object.setPrototypeOf(Object.fromEntries(messages), null));
  lockDown(natives);
  return {
    /**
     * @param {string} name
     * @param {string[]} texts
     */
    call(name, ...texts) {
      const guard = makeGuard(fatal);
      running = { name: "", member: undefined };
      try {
        const result = calls[name]({ game: factory(natives.step, guard), guard, natives }, ...texts);
        if (!guard.hasFailed) return result;
      } catch (error) {
        guard.note(error);
      }
      throw guard.error;
    },
    runningLine: () => (typeof running.member === "function" ? running.member.lineNumber : undefined),
    /** @param {unknown} error */
    explain: (error) => `${running.name && `in ${running.name}: `}${inWords(error)}`.toWellFormed(),
  };
}
