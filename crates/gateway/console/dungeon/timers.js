// A guard lapses and a wand recharges with no event, so no new view is pushed for either.

/** @import { Table } from "./view.js" */

/** A guard lasts until the end of the turn after its own. */
const GUARD_TURNS = 2;

/**
 * Whether time alone will change what the player's screen shows.
 * @param {Table} table
 */
export function isTimerRunning({ view, story }) {
  const { you, turn_ms } = view.state;
  if (!you?.alive) return false;
  const guard = story.filter(({ type, data }) => type === "Defended" && data.actor === you.id).at(-1);
  const isGuarding = guard?.at !== undefined && Date.parse(view.now) < Date.parse(guard.at) + GUARD_TURNS * turn_ms;
  return isGuarding || [...you.equipped, ...(you.backpack ?? [])].some(({ ready_in }) => ready_in);
}
