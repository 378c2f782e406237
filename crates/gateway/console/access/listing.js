// A list from the server that is read again after a failure, for as long as it is on show.

import { h } from "../dom.js";
import { Problem } from "../skald-client/index.js";
import { alert, button } from "../widgets.js";

const RETRY_MS = 2000;

/** @template Value */
export class Listing {
  /** @type {Value | null} The last that was read. */
  value = null;
  /** @type {Problem | null} Why the last read failed. */
  problem = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #reads = 0;
  #isReading = false;
  #read;
  #redraw;
  #everyMs;

  /**
   * @param {() => Promise<Value>} read
   * @param {() => void} redraw
   * @param {number} [everyMs] How often to read it while all is well. Without it, once.
   */
  constructor(read, redraw, everyMs) {
    this.#read = read;
    this.#redraw = redraw;
    this.#everyMs = everyMs;
    void this.refresh();
  }

  /** Whether the first read has ended, either way. */
  get isSettled() {
    return this.value !== null || this.problem !== null;
  }

  async refresh() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#isReading = true;
    const turn = ++this.#reads;
    const outcome = await this.#read().then(
      (value) => ({ value, problem: null }),
      (problem) => (problem instanceof Problem ? { problem } : Promise.reject(problem)),
    );
    if (turn !== this.#reads) return;
    Object.assign(this, outcome);
    this.#isReading = false;
    this.#redraw();
  }

  /**
   * Says what is amiss. Drawing this is what sets up the next read, so a list that is no longer drawn falls quiet.
   * @param {string} what Such as "The games".
   */
  notice(what) {
    const mayMend = this.problem && (this.problem.transient || this.problem.status >= 500);
    const waitMs = this.problem ? mayMend && Math.max(RETRY_MS, this.problem.fields.retry_ms ?? 0) : this.#everyMs;
    if (waitMs && !this.#isReading) this.#timer ??= setTimeout(() => this.refresh(), waitMs);
    if (!this.problem) return !this.isSettled && h("p.hint", {}, "Loading…");
    return h(
      "div.row",
      { key: what },
      alert(`${what} could not be loaded. ${this.problem.message}${mayMend ? " Trying again…" : ""}`),
      button("Try now", () => this.refresh()),
    );
  }
}

/**
 * Every entry of a list that the API gives a page at a time.
 * @param {import("../api.js").Api} api
 * @param {string} path
 * @param {string} field The one that holds a page's entries.
 * @returns {Promise<any[]>}
 */
export async function everyPage(api, path, field) {
  const entries = [];
  for (let query = ""; ;) {
    const page = await api.get(`${path}?limit=1000${query}`);
    entries.push(...page[field]);
    if (!page.next) return entries;
    query = `&cursor=${page.next}`;
  }
}
