// Who has the game open.

import { h } from "../dom.js";
import { newKey } from "../skald-client/index.js";

/** An id for a newcomer, in the form that a code gives. It holds no name, since it is logged. */
export const newPlayerId = () => `player-${newKey().slice(0, 8)}`;

/**
 * What to call an actor: the game's name for them, or else an id that a person chose.
 * @param {Map<string, string>} known By id.
 * @returns {(actor: string) => string | undefined}
 */
export const namer = (known) => (actor) => known.get(actor) ?? (/^player-[0-9a-f]{8}$/.test(actor) ? undefined : actor);

/**
 * @param {string[]} present
 * @param {Map<string, string>} known The names that this viewer knows, by id.
 * @param {string | null} own
 */
export function presence(present, known, own) {
  const others = present.filter((actor) => actor !== own);
  const names = others.flatMap((actor) => namer(known)(actor) ?? []);
  const unnamed = others.length - names.length;
  if (own && present.includes(own)) names.unshift("you");
  if (unnamed > 0) names.push(`${unnamed} ${names.length > 0 ? "more" : unnamed === 1 ? "player" : "players"}`);
  if (names.length === 0) return h("p.hint", {}, "No player is connected.");
  return h("p.hint", {}, h("span.here", {}, "Connected:"), " ", new Intl.ListFormat("en").format(names));
}
