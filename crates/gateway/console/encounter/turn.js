// Whose turn a page shows. While a hidden combatant is up, a player's view stays on their own turn. So that
// End my turn does the same whoever follows, the page of one who has pressed it moves on to the next in sight.

import { takesTurns } from "./view.js";

/** @import { Table } from "./view.js" */

/**
 * The tab keeps the turn that was ended, so that a reload does not bring it back.
 * @param {Table} table
 */
const storageKey = ({ view, actor }) => `skald.ended.${view.id}.${actor}`;

/** @param {import("./view.js").Encounter} state */
export const turnKey = ({ encounter, round, active }) => `${encounter} ${round} ${active}`;

/** @param {Table} table A player's. */
export async function endTurn(table) {
  const ended = turnKey(table.view.state);
  if (!(await table.send({ type: "next_turn" }))) return;
  sessionStorage.setItem(storageKey(table), ended);
  table.redraw();
}

/**
 * @param {Table} table
 * @returns {{ active: string | null, round: number, story: Table["story"] }}
 */
export function shownTurn(table) {
  const { state } = table.view;
  const { active, round, combatants } = state;
  const viewed = { active, round, story: table.story };
  if (table.isGm || !table.canAct) return viewed;
  if (sessionStorage.getItem(storageKey(table)) !== turnKey(state)) {
    sessionStorage.removeItem(storageKey(table));
    return viewed;
  }
  const later = combatants.slice(combatants.findIndex(({ id }) => id === active) + 1).find(takesTurns);
  const next = later ?? combatants.find(takesTurns);
  if (!next || state.status === "ended") return viewed;
  const nextRound = later ? round : round + 1;
  const told = { key: "turn", type: "TurnStarted", line: `Round ${nextRound}: ${next.name} is up.`, data: {} };
  return { active: next.id, round: nextRound, story: [...table.story, told] };
}

/**
 * Whether the page offers End my turn.
 * @param {Table} table
 */
export const mayEndTurn = (table) =>
  table.view.state.active === table.actor && sessionStorage.getItem(storageKey(table)) !== turnKey(table.view.state);
