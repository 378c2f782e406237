// Reads a game at evenly spaced versions, and keeps only what the plots need.

import { budgets } from "../encounter/view.js";

/** @import { Named, Playable, Table } from "../table.js" */

/**
 * @typedef {Named & { value: number }} Reading
 * @typedef {{ version: number, now: string, players: Named[], health: Reading[], difficulty: Reading[] }} Sample
 */

const MOST_SAMPLES = 120;
const AT_ONCE = 4;

/** @param {import("../encounter/view.js").Difficulty | undefined} difficulty */
function readDifficulty(difficulty) {
  if (!difficulty) return [];
  const limits = budgets(difficulty).map(([name, value]) => ({ id: `budget ${name}`, name: `${name} budget`, value }));
  return [{ id: "xp", name: "Adjusted XP", value: difficulty.adjusted_xp }, ...limits];
}

/**
 * @param {Playable} kind
 * @param {import("../api.js").View} view A GM's.
 * @returns {Sample}
 */
export function sample(kind, { version, now, state }) {
  const players = kind.players(state).map(({ id, name }) => ({ id, name }));
  const health = (kind.health?.(state) ?? []).map(({ id, name, hp }) => ({ id, name, value: hp }));
  return { version, now, players, health, difficulty: readDifficulty(state.difficulty) };
}

/**
 * @param {Table} table
 * @param {Playable} kind
 * @param {Sample[]} known Those that need not be read again.
 */
export async function readSamples({ api, view }, kind, known) {
  // A power of two, so that a game that grows keeps most of its samples.
  const step = 2 ** Math.max(0, Math.ceil(Math.log2(view.version / MOST_SAMPLES)));
  const wanted = Array.from({ length: Math.ceil((view.version - 1) / step) }, (_, n) => 1 + n * step);
  const samples = [sample(kind, view), ...known.filter(({ version }) => wanted.includes(version))];
  const missing = wanted.filter((version) => !samples.some((each) => each.version === version));
  await Promise.all(
    Array.from({ length: AT_ONCE }, async () => {
      for (let version; (version = missing.pop());)
        samples.push(sample(kind, await api.get(`/v1/games/${view.id}?at=${version}`)));
    }),
  );
  return samples.sort((one, other) => one.version - other.version);
}
