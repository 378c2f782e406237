// This server's HTTP routes, with one token.

import { Problem, request } from "./skald-client/index.js";

/**
 * @typedef {import("skald-client").AnyKind["command"]} Command
 * @typedef {import("skald-client").Answer} Answer
 * @typedef {import("skald-client").GameEvent} GameEvent
 */

/**
 * @template [State=any]
 * @typedef {import("skald-client").View<{ state: State, command: Command }>} View
 */

const TIMEOUT_MS = 10_000;

export class Api {
  /** @param {string} token */
  constructor(token) {
    this.token = token;
  }

  /**
   * Anything but a success is thrown as a `Problem`.
   * @param {string} method
   * @param {string} path
   * @param {{ body?: BodyInit, key?: string, signal?: AbortSignal }} options
   */
  fetch(method, path, options = {}) {
    return request({ url: location.origin, token: this.token, method, path, ...options });
  }

  /** @param {string} path */
  async get(path) {
    const answer = await this.fetch("GET", path, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    return answer.json().catch(() => {
      throw new Problem({ code: "offline", status: 0, detail: "The server cannot be reached." });
    });
  }

  /**
   * @param {string} path
   * @param {unknown} body
   */
  async post(path, body) {
    return (await this.fetch("POST", path, { body: JSON.stringify(body) })).json();
  }
}
