// A game's story as one viewer has it.

/** @import { Api, GameEvent } from "../api.js" */
/** @import { Told } from "../table.js" */

export const STORY_LINES = 300;
/** How many of each actor's lines are kept, however much the others have done since. */
const ACTOR_LINES = 8;
const PAGE_VERSIONS = 1000;
/** How far back a story is read for more lines, once it has any. */
const SEARCH_VERSIONS = 5000;

/** @param {GameEvent} event */
export const toldOf = (event) => ({ key: `${event.version}`, ...event });

export class Story {
  /** @type {(Told & { version?: number })[]} */
  lines = [];
  /** @type {number | null} The version that `catchUp` has reached. */
  #reached = null;
  #isReading = false;
  #api;
  #path;

  /**
   * @param {Api} api
   * @param {string} game
   * @param {string | null} actor For a GM, whose story it is.
   */
  constructor(api, game, actor = null) {
    this.#api = api;
    this.actor = actor;
    const query = new URLSearchParams(actor === null ? {} : { as: actor });
    this.#path = `/v1/games/${encodeURIComponent(game)}/events?${query}${actor === null ? "" : "&"}`;
  }

  /** @param {Told} told */
  add(told) {
    this.#keep([...this.lines, told]);
  }

  /**
   * Forgets what the server has lost, as after a restore.
   * @param {number} last
   */
  rewind(last) {
    this.lines = this.lines.filter(({ version = 0 }) => version <= last);
    this.#reached &&= Math.min(this.#reached, last);
  }

  /**
   * Reads back from a version, since those after it may all be hidden from this viewer or be about others.
   * @param {number} from
   * @param {string[]} actors Those who should have a line each.
   */
  async recall(from, actors) {
    const isShort = () =>
      this.lines.length < ACTOR_LINES || actors.some((id) => !this.lines.some(({ data }) => data?.actor === id));
    for (let last = from; last > 0; last -= PAGE_VERSIONS) {
      if (this.lines.length > 0 && (!isShort() || from - last >= SEARCH_VERSIONS)) return;
      const older = await this.#read(Math.max(0, last - PAGE_VERSIONS), last);
      const known = new Set(this.lines.map(({ key }) => key));
      this.#keep([...older.filter(({ key }) => !known.has(key)), ...this.lines]);
    }
  }

  /**
   * Reads on to a version, for a story that no socket pushes. Resolves to whether it did.
   * @param {number} version
   */
  async catchUp(version) {
    if (this.#isReading || (this.#reached ?? 0) >= version) return false;
    this.#isReading = true;
    try {
      if (this.#reached === null) await this.recall(version, []);
      else for (const told of await this.#read(this.#reached, version)) this.add(told);
      this.#reached = version;
      return true;
    } finally {
      this.#isReading = false;
    }
  }

  /**
   * @param {number} after
   * @param {number} last
   */
  async #read(after, last) {
    /** @type {GameEvent[]} */
    const events = [];
    while (after < last) {
      const page = await this.#api.get(`${this.#path}after=${after}&limit=${Math.min(last - after, PAGE_VERSIONS)}`);
      events.push(...page.events);
      if (page.next <= after) break;
      after = page.next;
    }
    return events.filter(({ version }) => version <= last).map(toldOf);
  }

  /** @param {Told[]} lines */
  #keep(lines) {
    /** @type {Map<unknown, number>} */
    const counts = new Map();
    const isKept = (/** @type {Told} */ { data }, /** @type {number} */ age) => {
      const count = (counts.get(data?.actor) ?? 0) + 1;
      counts.set(data?.actor, count);
      return (
        age < STORY_LINES || (typeof data?.actor === "string" && count <= ACTOR_LINES && counts.size <= STORY_LINES)
      );
    };
    this.lines = lines.toReversed().filter(isKept).reverse();
  }
}
