// The GM's timeline: the game at any version, through any player's eyes.

import { h } from "../dom.js";
import { saveLog } from "../log-file.js";
import { alert, button, choice, valueOf } from "../widgets.js";
import { ForkSheet } from "./fork.js";
import { clockTime, plot } from "./plot.js";
import { readSamples, sample } from "./samples.js";

/** @import { Api, GameEvent, View } from "../api.js" */
/** @import { Playable, Screen, Table } from "../table.js" */

/** How many versions back the story goes. */
const STORY_VERSIONS = 100;

/**
 * The story up to a version, as one viewer got it.
 * @param {Api} api
 * @param {string} game
 * @param {number} version
 * @param {string} viewer `&as=` and an actor, or nothing for the GM.
 */
async function readStory(api, game, version, viewer) {
  /** @type {GameEvent[]} */
  const story = [];
  for (let after = Math.max(0, version - STORY_VERSIONS); after < version;) {
    const { events, next } = await api.get(`/v1/games/${game}/events?after=${after}&limit=${version - after}${viewer}`);
    story.push(...events);
    if (next <= after) break;
    after = next;
  }
  // A page counts only what its viewer may see, so it can run past the version.
  return story.filter((event) => event.version <= version);
}

/**
 * @param {Table} live
 * @param {Playable} kind
 * @param {boolean} mayFork
 */
export const openTimeline = (live, kind, mayFork) => new Timeline(live, kind, mayFork);

class Timeline {
  /** @type {number | null} Null follows the present. */
  #version = null;
  #actor = "";
  /** @type {{ table: Table, screen: Screen } | null} */
  #past = null;
  /** @type {import("./samples.js").Sample[]} */
  #samples = [];
  /** @type {Record<string, { wanted: string, isBusy: boolean }>} */
  #loads = {};
  /** What happened at the version that is shown, as far as its viewer knows. */
  #line = "";
  /** @type {ForkSheet | null} */
  #fork = null;
  /** @type {Record<string, string>} By what failed. */
  #problems = {};

  /**
   * @param {Table} live
   * @param {Playable} kind
   * @param {boolean} mayFork
   */
  constructor(live, kind, mayFork) {
    this.live = live;
    this.kind = kind;
    this.mayFork = mayFork;
  }

  /**
   * @param {string} name
   * @param {() => Promise<unknown>} work
   */
  async #attempt(name, work) {
    this.#problems[name] = await work().then(
      () => "",
      (error) => error.message,
    );
    this.live.redraw();
  }

  /**
   * Runs `load` when what is `wanted` has changed, one at a time, so a drag skips what it has passed.
   * @param {string} name
   * @param {string} wanted
   * @param {() => Promise<unknown>} load
   */
  #keepUp(name, wanted, load) {
    const last = this.#loads[name];
    if (last?.isBusy || last?.wanted === wanted) return;
    const state = { wanted, isBusy: true };
    this.#loads[name] = state;
    void this.#attempt(name, () => load().finally(() => (state.isBusy = false)));
  }

  /**
   * @param {number} version
   * @param {string} actor
   */
  async #visit(version, actor) {
    const {
      api,
      view: { id },
    } = this.live;
    const viewer = actor && `&as=${encodeURIComponent(actor)}`;
    /** @type {[View, GameEvent[]]} */
    const [view, events] = await Promise.all([
      api.get(`/v1/games/${id}?at=${version}${viewer}`),
      readStory(api, id, version, viewer),
    ]);
    this.#line = events.at(-1)?.line ?? "";
    const seen = { view, story: events.map((event) => ({ key: `${event.version}`, ...event })) };
    if (this.#past?.table.actor === (actor || null)) return void Object.assign(this.#past.table, seen);
    /** @type {Table} */
    const table = {
      ...seen,
      api,
      actor: actor || null,
      isGm: !actor,
      canAct: false,
      tab: "",
      elapsedMs: 0,
      problem: null,
      send: async () => null,
      redraw: () => this.live.redraw(),
    };
    this.#past = { table, screen: this.kind.open(table) };
  }

  /** The past on show. While another viewer's is on its way there is none, so no secret lingers. */
  get #shown() {
    return this.#past?.table.actor === (this.#actor || null) ? this.#past : null;
  }

  /** @param {number | null} at Null closes the sheet. */
  #offerFork(at) {
    this.#fork = at === null ? null : new ForkSheet(this.live, at, () => this.#offerFork(null));
    this.live.redraw();
  }

  /** They are read as the GM, so they are no part of a player's past. */
  #plots() {
    const view = this.#shown?.table.view;
    if (!view || this.#actor) return null;
    const cursor = sample(this.kind, view);
    const plots = [
      plot("Hit points", this.#samples, ({ health }) => health, cursor),
      plot("Difficulty against its budgets", this.#samples, ({ difficulty }) => difficulty, cursor),
    ];
    return (
      plots.some(Boolean) &&
      h(
        "section.panel",
        { "aria-label": "Plots" },
        h("div.plots", {}, plots),
        this.#samples.length < (this.#samples.at(-1)?.version ?? 0) &&
          h("p.hint", {}, `Plotted from ${this.#samples.length} evenly spaced versions.`),
      )
    );
  }

  /**
   * @param {number} version
   * @param {number} last
   */
  #controls(version, last) {
    const go = (/** @type {number} */ to) => {
      this.#version = to >= last ? null : Math.max(1, to);
      this.live.redraw();
    };
    const pick = (/** @type {string} */ actor) => {
      this.#actor = actor;
      this.live.redraw();
    };
    const everyone = this.kind.health
      ? this.#samples.flatMap(({ players }) => players)
      : this.kind.players(this.live.view.state);
    const players = new Map(everyone.map(({ id, name }) => [id, name]));
    const shown = this.#shown?.table.view;
    const problem = Object.values(this.#problems).find(Boolean);
    return h(
      "section.panel.scrubber",
      {},
      h("h2", {}, `Version ${shown?.version ?? version} of ${last}`, shown && h("small", {}, clockTime(shown.now))),
      h(
        "div.slider",
        {},
        button(null, () => go(version - 1), { icon: "back", "aria-label": "One version back", "data-repeats": true }),
        h("input", {
          type: "range",
          min: 1,
          max: last,
          current: version,
          "aria-label": "Version",
          oninput: (/** @type {Event} */ event) => go(Number(valueOf(event))),
        }),
        button(null, () => go(version + 1), { icon: "next", "aria-label": "One version on", "data-repeats": true }),
      ),
      h("p.prose", { role: "status" }, shown && this.#line),
      h(
        "div.row",
        {},
        choice("As seen by", [["", "The game master"], ...players], { pick }),
        button("Export the log", () => this.#attempt("button", () => saveLog(this.live.api, this.live.view)), {
          icon: "scroll",
        }),
        this.mayFork
          ? button("Fork from here", () => this.#offerFork(version), { icon: "redo" })
          : h("span.hint", {}, "A fork needs the admin key."),
      ),
      problem &&
        h(
          "div.row",
          {},
          alert(problem),
          button("Try again", () => this.#attempt("button", async () => (this.#loads = {}))),
        ),
    );
  }

  draw() {
    const last = this.live.view.version;
    const version = this.#version ?? last;
    this.#keepUp("view", `${version} ${this.#actor}`, () => this.#visit(version, this.#actor));
    if (this.kind.health)
      this.#keepUp(
        "samples",
        `${last}`,
        async () => (this.#samples = await readSamples(this.live, this.kind, this.#samples)),
      );
    return [
      this.#controls(version, last),
      this.#plots(),
      h(
        `section.past.${this.kind.look ?? this.live.view.kind}`,
        { key: this.#actor, "aria-label": "The game as it was" },
        this.#shown?.screen.draw(),
      ),
      this.#fork?.draw(),
    ];
  }
}
