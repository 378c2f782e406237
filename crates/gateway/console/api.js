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

/**
 * A success that is not JSON is a proxy's page, or was cut short.
 * @param {Response} answer
 */
const jsonOf = (answer) =>
  answer.json().catch(() => {
    throw new Problem({ code: "offline", status: 0, detail: "The server cannot be reached." });
  });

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
    return jsonOf(await this.fetch("GET", path, { signal: AbortSignal.timeout(TIMEOUT_MS) }));
  }

  /**
   * @param {string} path
   * @param {unknown} body
   * @param {string} [key] The idempotency key. With one it is safe to give up waiting, and try again.
   */
  async post(path, body, key) {
    const signal = key ? AbortSignal.timeout(TIMEOUT_MS) : undefined;
    return jsonOf(await this.fetch("POST", path, { body: JSON.stringify(body), key, signal }));
  }

  /**
   * @param {string} path
   * @param {unknown} body
   */
  async put(path, body) {
    return jsonOf(await this.fetch("PUT", path, { body: JSON.stringify(body) }));
  }
}
