// A page's use of `skald-client`: it opens at once, and stops at a fault that a person must mend.

import { WaitingMoves } from "./game/waiting.js";
import { Problem, connect } from "./skald-client/index.js";
import { Viewpoint } from "./viewpoint.js";

/** @import { Game, GameEvent } from "skald-client" */
/** @import { Answer, Api, Command } from "./api.js" */

/**
 * @typedef {object} Listener
 * @property {() => void} changed Called when the view, `status` or `waiting` has changed.
 * @property {(event: GameEvent) => void} event
 * @property {(version: number) => void} rewound Called when the server has lost the events past `version`.
 * @property {(command: Command, answer: Promise<Answer>) => void} resumed Called for each move kept over a reload.
 * @property {number} history How many versions before the present to begin.
 */

const RETRY_MS = 1000;

export class Session {
  /** @type {Game | null} Null until the first connection. */
  live = null;
  /** @type {Problem | null} Why the status is `closed`. */
  problem = null;
  /** The version past which `event` is called. */
  after = 0;
  viewpoint;
  waiting;
  #closing = new AbortController();
  #listener;

  /**
   * @param {Api} api
   * @param {string} id
   * @param {Listener} listener
   */
  constructor(api, id, listener) {
    this.viewpoint = new Viewpoint(api, id);
    this.waiting = new WaitingMoves(id, api.token, listener.changed);
    this.#listener = listener;
    void this.#open(api, id);
  }

  get status() {
    return this.#closing.signal.aborted ? "closed" : (this.live?.status ?? "connecting");
  }

  /** When it resolves, the viewpoint shows every command that has been answered. */
  async catchUp() {
    if (this.live && this.viewpoint.actor !== null) await this.#show(this.viewpoint.follow(this.live.view));
  }

  refresh() {
    return this.#show(this.viewpoint.refresh());
  }

  /** @param {string | null} actor */
  sit(actor) {
    return this.#show(this.viewpoint.sit(actor));
  }

  /** @param {Problem | null} problem */
  close(problem = null) {
    if (this.#closing.signal.aborted) return;
    this.#closing.abort();
    this.problem = problem;
    this.live?.close();
    this.#listener.changed();
  }

  /**
   * @param {Api} api
   * @param {string} id
   */
  async #open(api, id) {
    const { signal } = this.#closing;
    if (signal.aborted) return;
    try {
      await this.viewpoint.refresh();
      const after = Math.max(0, (this.viewpoint.view?.version ?? 0) - this.#listener.history);
      const { token } = api;
      this.after = after;
      this.#follow(await connect({ url: location.origin, game: id, token, after, retryOn: ["too_early"], signal }));
    } catch (error) {
      this.#stopAt(error);
      setTimeout(() => this.#open(api, id), RETRY_MS);
    }
  }

  /** @param {Game} game */
  #follow(game) {
    this.live = game;
    let followed = /** @type {unknown} */ (null);
    const follow = () => {
      // A change of presence brings no new view, and must not set the countdowns back.
      if (followed !== game.view) void this.#show(this.viewpoint.follow((followed = game.view)));
      this.#listener.changed();
    };
    game.on("change", follow);
    game.on("event", this.#listener.event);
    game.on("rewind", this.#listener.rewound);
    game.on("problem", (problem) => this.#stopAt(problem));
    game.on("status", (status) => (status === "closed" ? this.close(game.problem) : this.#listener.changed()));
    follow();
    for (const { command, answer } of this.waiting.resume(game)) this.#listener.resumed(command, answer);
  }

  /** @param {Promise<void>} read */
  async #show(read) {
    await read.then(this.#listener.changed, (error) => this.#stopAt(error));
  }

  /** @param {unknown} error */
  #stopAt(error) {
    if (!(error instanceof Problem)) throw error;
    if (!error.transient) this.close(error);
  }
}
