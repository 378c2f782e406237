// The moves that have no answer yet. They are kept in the tab under their keys, so a reload neither loses nor repeats one.

import { Problem } from "../skald-client/index.js";

/** @import { Game, Pending } from "skald-client" */
/** @import { Answer, Command } from "../api.js" */

const MAX_WAITING = 32;
/** How long an answer may take before it looks as if nothing had happened. */
const STALL_MS = 2000;

export class WaitingMoves {
  /** @type {Game | null} */
  #game = null;
  /** @type {Map<string, Promise<Answer>>} By the command's JSON. */
  #answers = new Map();
  /** @type {string | undefined} The key of the move that the server has been asked. */
  #asked;
  #isSlow = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #shelf;
  #changed;

  /**
   * @param {string} game
   * @param {string} token A key is its token's own.
   * @param {() => void} changed
   */
  constructor(game, token, changed) {
    this.#shelf = `skald.moves ${game} ${token}`;
    this.#changed = changed;
  }

  get list() {
    return this.#game?.pending ?? [];
  }

  /** Whether moves are held up by the connection, and not just by their turn. */
  get isStalled() {
    return this.list.length > 0 && (this.#isSlow || this.#game?.status !== "live");
  }

  /**
   * Sends again what an earlier page left.
   * @param {Game} game
   */
  resume(game) {
    this.#game = game;
    game.on("pending", (pending) => this.#keep(pending));
    /** @type {Pending[]} */
    const kept = JSON.parse(sessionStorage.getItem(this.#shelf) ?? "[]");
    return kept.map((pending) => ({ command: pending.command, answer: this.#add(game, pending.command, pending) }));
  }

  /**
   * The answer to come, if this very move is held up. Whoever repeats it then thinks that it was lost.
   * @param {Command} command
   */
  twinOf(command) {
    return this.isStalled ? this.#answers.get(JSON.stringify(command)) : undefined;
  }

  /** @param {Command} command */
  async send(command) {
    if (!this.#game || this.list.length >= MAX_WAITING)
      throw new Problem({ code: "backlog", status: 0, detail: "Too many moves are waiting." });
    return this.#add(this.#game, command);
  }

  /** @param {string} key */
  cancel(key) {
    this.#game?.cancel(key);
  }

  /**
   * @param {Game} game
   * @param {Command} command
   * @param {Pending} [kept]
   */
  #add(game, command, kept) {
    const [json, answer] = [JSON.stringify(command), game.send(command, kept)];
    const forget = () => this.#answers.get(json) === answer && this.#answers.delete(json);
    this.#answers.set(json, answer);
    answer.then(forget, forget);
    return answer;
  }

  /** @param {Pending[]} pending */
  #keep(pending) {
    try {
      if (pending.length > 0) sessionStorage.setItem(this.#shelf, JSON.stringify(pending));
      else sessionStorage.removeItem(this.#shelf);
    } catch {
      // The storage is full. An older list could bring back a move that was cancelled.
      sessionStorage.removeItem(this.#shelf);
    }
    const asked = pending.find(({ sent }) => sent)?.key;
    if (asked !== this.#asked) {
      clearTimeout(this.#timer);
      [this.#asked, this.#isSlow] = [asked, false];
      if (asked) this.#timer = setTimeout(() => this.#stall(), STALL_MS);
    }
    this.#changed();
  }

  #stall() {
    this.#isSlow = true;
    this.#changed();
  }
}
