// The commands that have no answer yet. They go one at a time, so that none overtakes one that must be repeated.

import { Problem, ownProblem } from "./problem.js";
import { backoffMs } from "./waiting.js";

/** @import { AnyKind, Answer, Pending, ProblemFields, SendOptions } from "skald-client" */
/** @import { Socket } from "./socket.js" */

/**
 * @typedef {{ pending: Pending, resolve: (answer: Answer) => void, reject: (problem: Problem) => void }} Entry
 * @typedef {Answer & { ref: unknown, error?: ProblemFields }} Reply
 */

const MAX_PENDING = 1024;
/** The server hangs up on a larger frame, so sending it again would never end. */
const MAX_FRAME_BYTES = 256 * 1024;

/** 128 random bits. `crypto.randomUUID` needs HTTPS, which a phone on a home network lacks. */
export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {Pending} pending */
const frameOf = ({ command, key, nonce, ifVersion }) =>
  JSON.stringify({ ref: key, command, key, nonce, if_version: ifVersion, receipt: true });

export class Outbox {
  /** @type {Entry[]} */
  #entries = [];
  /** @type {Socket | null} */
  #socket = null;
  /** Whether the first entry is under way on this socket. */
  #isAsking = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} Set while the first entry waits to be repeated. */
  #rest;
  #failures = 0;
  /** @type {Problem | null} */
  #ending = null;
  #retryOn;
  #changed;

  /**
   * @param {string[]} retryOn
   * @param {() => void} changed
   */
  constructor(retryOn, changed) {
    this.#retryOn = retryOn;
    this.#changed = changed;
  }

  get pending() {
    return this.#entries.map(({ pending }) => pending);
  }

  /**
   * A repeat keeps its nonce as well as its key. Otherwise a server could roll again by dropping the connection.
   * @param {AnyKind["command"]} command
   * @param {SendOptions} options
   * @returns {Promise<Answer>}
   */
  add(command, { key = newKey(), nonce = newKey(), ifVersion, sent = false }) {
    return new Promise((resolve, reject) => {
      if (this.#ending) throw this.#ending;
      if (this.#entries.length >= MAX_PENDING) throw ownProblem("backlog", "Too many commands are waiting.");
      const frame = frameOf({ command, key, nonce, ifVersion, sent });
      if (new TextEncoder().encode(frame).length > MAX_FRAME_BYTES)
        throw new Problem({ code: "too_large", status: 413, detail: "The command is too large." });
      // A copy, so that a repeat is the same command whatever the caller does with theirs.
      const pending = { command: JSON.parse(frame).command, key, nonce, ifVersion, sent };
      this.#entries.push({ pending, resolve, reject });
      this.#advance();
    });
  }

  /** @param {string} key */
  cancel(key) {
    const place = this.#entries.findIndex(({ pending }) => pending.key === key && !pending.sent);
    if (place < 0) return false;
    this.#remove(place).reject(ownProblem("cancelled", "The command was cancelled."));
    this.#advance();
    return true;
  }

  /** @param {Socket | null} socket The live one, if any. */
  use(socket) {
    this.#socket = socket;
    this.#isAsking = false;
    if (socket && this.#entries.length > 0) this.#advance();
  }

  /** @param {Reply} reply */
  receive({ ref, error, ...answer }) {
    const [first] = this.#entries;
    // A frame that the server could not read is answered with a null `ref`.
    if (!this.#isAsking || (ref !== null && ref !== first.pending.key)) return;
    const problem = error && new Problem(error);
    // The token may only need renewing. The next connection tells.
    if (problem?.status === 401) return this.#socket?.drop();
    this.#socket?.answered();
    this.#isAsking = false;
    if (!problem) this.#remove(0).resolve(answer);
    else if (problem.transient) this.#repeatIn(backoffMs(this.#failures++, problem));
    else if (this.#retryOn.includes(problem.code) && problem.fields.retry_ms !== undefined) {
      // A refusal has used its key up. An outage has not, and may hide a commit.
      first.pending = { ...first.pending, key: newKey(), nonce: newKey(), sent: false };
      this.#repeatIn(problem.fields.retry_ms);
    } else this.#remove(0).reject(problem);
    this.#advance();
  }

  /** @param {Problem} problem What every command is rejected with from now on. */
  close(problem) {
    this.#ending = problem;
    this.#socket = null;
    clearTimeout(this.#rest);
    for (const { reject } of this.#entries) reject(problem);
  }

  /** @param {number} place */
  #remove(place) {
    if (place === 0) {
      clearTimeout(this.#rest);
      this.#rest = undefined;
      this.#failures = 0;
    }
    return this.#entries.splice(place, 1)[0];
  }

  /** @param {number} ms */
  #repeatIn(ms) {
    this.#rest = setTimeout(() => {
      this.#rest = undefined;
      this.#advance();
    }, ms);
  }

  /** Listeners are told before the frame leaves, so that what they store is never behind the server. */
  #advance() {
    const [first] = this.#entries;
    const socket = first && !this.#isAsking && this.#rest === undefined ? this.#socket : null;
    if (socket) {
      this.#isAsking = true;
      first.pending = { ...first.pending, sent: true };
    }
    this.#changed();
    socket?.ask(frameOf(first.pending));
  }
}
