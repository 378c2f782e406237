// Checks a script's default export, and tells the engine what it declares.

import { describe, isPlain, toJson } from "./json.js";

/** @typedef {{ says: string, fits: (value: any) => boolean, isOptional?: boolean }} Expected */

/** @type {Expected} */
const FUNCTION = { says: "a function", fits: (value) => typeof value === "function" };
/** @type {Expected} */
const OBJECT = { says: "an object", fits: isPlain };
/** @type {Expected} */
const BOOLEAN = { says: "true or false", fits: (value) => typeof value === "boolean" };
const optional = (/** @type {Expected} */ expected) => ({ ...expected, isOptional: true });

const GAME = {
  kind: { says: "a string", fits: (/** @type {unknown} */ value) => typeof value === "string" },
  seats: optional({ says: "an array of ids", fits: Array.isArray }),
  openLog: optional(BOOLEAN),
  setup: optional(OBJECT),
  start: FUNCTION,
  commands: OBJECT,
  events: OBJECT,
  view: optional(FUNCTION),
  deadline: optional(FUNCTION),
  tick: optional(FUNCTION),
  legal: optional(FUNCTION),
  outcome: optional(FUNCTION),
  migrate: optional(FUNCTION),
};
const COMMAND = { fields: optional(OBJECT), gm: optional(BOOLEAN), decide: FUNCTION };
const EVENT = { evolve: FUNCTION, reveal: optional(FUNCTION), line: optional(FUNCTION) };

/**
 * An unknown member is an error, since a misspelt `view` or `reveal` would show every secret.
 * @param {any} value
 * @param {Record<string, Expected>} members
 * @param {string} path With its dot; empty for the export itself.
 * @param {(member: unknown) => void} blame Places the errors that follow at a function.
 */
function check(value, members, path, blame) {
  const name = path ? `\`${path.slice(0, -1)}\`` : "the default export";
  const known = Object.keys(members).join(", ");
  blame(value);
  if (!isPlain(value)) throw new TypeError(`${name} must be an object with ${known}, not ${describe(value)}`);
  const unknown = Object.keys(value).find((key) => !Object.hasOwn(members, key));
  if (unknown !== undefined) {
    blame(value[unknown]);
    throw new TypeError(`\`${path}${unknown}\` is not known. Known: ${known}`);
  }
  for (const [key, { says, fits, isOptional }] of Object.entries(members)) {
    if (value[key] === undefined ? isOptional : fits(value[key])) continue;
    blame(path ? Object.values(value).find(FUNCTION.fits) : undefined);
    throw new TypeError(`\`${path}${key}\` must be ${says}, not ${describe(value[key])}`);
  }
}

/**
 * The `Declaration` of script.rs, as JSON.
 * @param {any} game
 * @param {(member: unknown) => void} blame
 */
export function declaration(game, blame) {
  check(game, GAME, "", blame);
  if (!game.deadline !== !game.tick) throw new TypeError("`deadline` and `tick` need each other");
  const commands = Object.entries(game.commands).map(([type, command]) => {
    check(command, COMMAND, `commands.${type}.`, blame);
    return [type, { fields: command.fields ?? {}, gm: command.gm ?? false }];
  });
  const events = Object.entries(game.events).map(([type, event]) => {
    check(event, EVENT, `events.${type}.`, blame);
    return [type, Object.keys(EVENT).filter((member) => event[member])];
  });
  blame(undefined);
  const declared = {
    kind: game.kind,
    seats: game.seats,
    open_log: game.openLog ?? false,
    setup: game.setup ?? {},
    commands: Object.fromEntries(commands),
    events: Object.fromEntries(events),
    members: Object.keys(GAME).filter((member) => game[member]),
  };
  return toJson(declared, "export", false);
}
