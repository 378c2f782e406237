// The view that a page draws: the live one, or one that is read because no socket pushes it.

/** @import { Api, View } from "./api.js" */

export class Viewpoint {
  /** @type {View | null} */
  view = null;
  /** @type {string | null} The actor as whom a GM has `view`. */
  actor = null;
  /** @type {string | null} What `actor` will be after the next read. */
  #wanted = null;
  /** @type {Promise<unknown>} */
  #reading = Promise.resolve();
  #shownAt = 0;
  #timeRuns = false;
  #api;
  #path;

  /**
   * @param {Api} api
   * @param {string} game
   */
  constructor(api, game) {
    this.#api = api;
    this.#path = `/v1/games/${encodeURIComponent(game)}`;
  }

  /** How much of the game's time has passed since the view's `now`, whatever this device's clock says. */
  get elapsedMs() {
    return this.#timeRuns ? performance.now() - this.#shownAt : 0;
  }

  /**
   * Takes in the live view.
   * @param {View} live
   */
  async follow(live) {
    if (this.#wanted !== null) return this.#read(live.version);
    this.#show(live, null);
    // Time stands still on a manual clock and in a sleeping import. A second look tells.
    if (!this.#timeRuns) await this.refresh();
  }

  /** Time alone changes some views, with nothing pushed. */
  refresh() {
    return this.#read(Infinity);
  }

  /** @param {string | null} actor Whose view a GM gets from now on. Null is the GM's own. */
  sit(actor) {
    this.#wanted = actor;
    return this.refresh();
  }

  /**
   * Reads the view unless it has reached `version` by then, so a burst of changes costs one read.
   * @param {number} version
   */
  #read(version) {
    const read = this.#reading.then(async () => {
      const [actor, before] = [this.#wanted, this.view];
      if (before && before.version >= version) return;
      const view = await this.#api.get(actor === null ? this.#path : `${this.#path}?as=${encodeURIComponent(actor)}`);
      if (this.view === before || view.version >= (this.view?.version ?? 0)) this.#show(view, actor);
    });
    this.#reading = read.catch(() => {});
    return read;
  }

  /**
   * @param {View} view
   * @param {string | null} actor
   */
  #show(view, actor) {
    this.#timeRuns ||= view.version === this.view?.version && view.now !== this.view.now;
    this.view = view;
    this.actor = actor;
    this.#shownAt = performance.now();
  }
}
