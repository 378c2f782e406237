// What a fight pays. The view does not hold it, so it is read from the fight's events.

import { Problem } from "../skald-client/index.js";

/** @import { Fight, Reward, Table } from "./view.js" */

const PAGE = 250;
const RETRY_MS = 3000;

/**
 * "40 XP, 10 GP", or nothing for a reward of zeros.
 * @param {Reward} reward
 */
export const inWords = ({ xp, gp, ap }) =>
  [xp && `${xp} XP`, gp && `${gp} GP`, ap && `${ap} AP`].filter(Boolean).join(", ");

export class Stakes {
  /** @type {Map<string, Reward>} By the event's type and the fight's id. */
  #rewards = new Map();
  /** @type {Set<string>} */
  #sought = new Set();
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /**
   * The reward that was set and, after a win, what was paid. Each is undefined until it is known.
   * @param {Fight} fight
   */
  of({ id }) {
    this.#table.story.forEach(this.#note);
    const offered = this.#rewards.get(`FightStarted ${id}`);
    if (!offered && !this.#sought.has(id)) void this.#seek(id);
    return { offered, paid: this.#rewards.get(`FightWon ${id}`) };
  }

  #note = (/** @type {{ type: string, data: any }} */ { type, data }) => {
    if (type === "FightStarted" || type === "FightWon") this.#rewards.set(`${type} ${data.fight}`, data.reward);
  };

  /**
   * Reads back from the present, for a fight that began before the story does.
   * @param {string} fight
   */
  async #seek(fight) {
    const { api, view } = this.#table;
    this.#sought.add(fight);
    try {
      for (let end = view.version; end > 0 && !this.#rewards.has(`FightStarted ${fight}`); end -= PAGE) {
        const { events } = await api.get(`/v1/games/${view.id}/events?after=${Math.max(0, end - PAGE)}&limit=${PAGE}`);
        events.forEach(this.#note);
      }
      if (!this.#table.problem) this.#table.redraw();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      setTimeout(() => this.#sought.delete(fight), RETRY_MS);
    }
  }
}

/**
 * The reward in a sentence, with the reason if it is less than was set.
 * @param {Fight} fight
 * @param {{ offered?: Reward, paid?: Reward }} stakes
 */
export function rewardNote({ status, chores }, { offered, paid }) {
  if (!offered) return null;
  const full = inWords(offered);
  if (!full) return "No reward: none was set for this fight.";
  const kept = chores.filter((chore) => chore.status !== "recalled").length;
  const share = `${kept} of ${chores.length} chores`;
  if (status === "running")
    return kept < chores.length ? `Reward: the share of ${full} for ${share}, rounded down.` : `Reward: ${full}`;
  if (status !== "won") return "No reward: only a win pays.";
  if (!paid) return null;
  const earned = `Earned ${inWords(paid) || "nothing"}`;
  return kept < chores.length ? `${earned}: ${share} were done, and that share of ${full} is rounded down.` : earned;
}
