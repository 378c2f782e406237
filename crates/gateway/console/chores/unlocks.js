// The equipment and Powers that each hero was granted. Between fights the view does not tell, so the events do.

import { Problem } from "../skald-client/index.js";

/** @import { Hero, Table } from "./view.js" */

/** @typedef {{ everything: boolean, items: Set<string>, withheld: Set<string>, powers: Set<string> }} Granted */

const PAGE = 1000;
const RETRY_MS = 3000;

export class Unlocks {
  /** @type {Map<string, Granted>} */
  #heroes = new Map();
  #version = 0;
  #isReading = false;
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /**
   * Null until the hero's events have been read.
   * @param {Hero} hero
   */
  of({ id, bag }) {
    const { story, view } = this.#table;
    for (const told of story) if (Number(told.key) === this.#version + 1) this.#apply(this.#version + 1, told);
    if (this.#version < view.version) void this.#read();
    const granted = this.#heroes.get(id);
    if (!granted) return null;
    const { everything, items, withheld, powers } = granted;
    const equipment = bag.filter(({ role }) => role === "effect" || role === "none");
    const isLocked = (/** @type {(typeof bag)[number]} */ { name, role }) =>
      role === "effect" && (everything ? withheld.has(name) : !items.has(name));
    return {
      unlocked: equipment.filter((card) => !isLocked(card)).map(({ name }) => name),
      locked: equipment.filter(isLocked).map(({ name }) => name),
      powers: view.state.compendium.filter((power) => powers.has(power.id)),
    };
  }

  async #read() {
    if (this.#isReading) return;
    this.#isReading = true;
    const table = this.#table;
    let pauseMs = 0;
    try {
      const path = `/v1/games/${table.view.id}/events?after=${this.#version}&limit=${PAGE}`;
      const { events, next } = await table.api.get(path);
      for (const event of events) if (event.version > this.#version) this.#apply(event.version, event);
      this.#version = Math.max(this.#version, next);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (!error.transient) return;
      pauseMs = RETRY_MS;
    }
    setTimeout(() => {
      this.#isReading = false;
      if (!table.problem) table.redraw();
    }, pauseMs);
  }

  /**
   * @param {number} version
   * @param {{ type: string, data: any }} event
   */
  #apply(version, { type, data }) {
    this.#version = version;
    const hero = this.#heroes.get(data.actor);
    if (type === "HeroAdded") {
      const [items, powers] = [new Set(data.items), new Set(data.powers)];
      this.#heroes.set(data.actor, { everything: data.all_unlocked, items, powers, withheld: new Set() });
    } else if (type === "Granted" && hero) {
      for (const item of data.items) hero.items.add(item);
      for (const item of data.items) hero.withheld.delete(item);
      for (const power of data.powers) hero.powers.add(power);
    } else if (type === "TakenBack" && hero) {
      for (const item of data.items) hero.items.delete(item);
      for (const item of data.withheld ?? []) hero.withheld.add(item);
      for (const power of data.powers) hero.powers.delete(power);
    } else if (type === "PowerRemoved") {
      for (const id of data.taken_from ?? []) this.#heroes.get(id)?.powers.delete(data.id);
    }
  }
}
