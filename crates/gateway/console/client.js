// The connection to Skald. It needs nothing else from the console, and knows no kind of game.

/**
 * @typedef {{ version: number, type: string, at: string, data: any, line: string }} GameEvent
 * @typedef {{ type: string, [field: string]: unknown }} Command
 * @typedef {{ version: number, events: GameEvent[] }} Answer
 * @typedef {"connecting" | "online" | "offline" | "closed"} Status
 */

/**
 * @template [State=any]
 * @typedef {object} View
 * @property {string} id
 * @property {string} kind
 * @property {number} version
 * @property {string} now
 * @property {State} state
 * @property {Command[]} moves
 * @property {{ winners: string[] } | null} outcome
 */

/** How long an answer may take before the connection counts as lost. */
const PATIENCE_MS = 10_000;
/** A browser hides pings, so a quiet connection is tested with a read. */
const HEARTBEAT_MS = 20_000;
const MAX_WAITING = 32;
const CLOSED = { error: { code: "closed", status: 409, detail: "The game is closed." } };

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** `crypto.randomUUID` needs HTTPS, which a phone on the home network lacks. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** An error from the server, or `offline`. Branch on `code`, and show `message`. */
export class Problem extends Error {
  /** @param {{ code: string, status: number, detail: string, retry_ms?: number, choices?: string[] }} fields */
  constructor(fields) {
    super(fields.detail);
    this.code = fields.code;
    this.fields = fields;
    /** Whether the same request may work later. */
    this.passing = [0, 429, 502, 503, 504].includes(fields.status);
  }
}

const offline = (status = 0) => new Problem({ code: "offline", status, detail: "The server cannot be reached." });

/** HTTP, with one token. */
export class Api {
  /** @param {string} token */
  constructor(token, origin = location.origin) {
    this.token = token;
    this.origin = origin;
  }

  /**
   * Makes one request. Anything but a success is thrown as a `Problem`.
   * @param {string} method
   * @param {string} path
   * @param {{ body?: BodyInit, key?: string, signal?: AbortSignal }} options
   */
  async fetch(method, path, { body, key, signal } = {}) {
    const headers = { Authorization: `Bearer ${this.token}`, ...(key && { "Idempotency-Key": key }) };
    const answer = await fetch(this.origin + path, { method, headers, body, signal }).catch(() => null);
    if (answer?.ok) return answer;
    const fields = await answer?.json().catch(() => null);
    throw fields?.code ? new Problem(fields) : offline(answer?.status);
  }

  /** @param {string} path */
  async get(path) {
    const answer = await this.fetch("GET", path, { signal: AbortSignal.timeout(PATIENCE_MS) });
    return answer.json().catch(() => Promise.reject(offline()));
  }

  /**
   * @param {string} path
   * @param {unknown} body
   */
  async post(path, body) {
    return (await this.fetch("POST", path, { body: JSON.stringify(body) })).json();
  }
}

/** One game, kept up to date through any outage. */
export class Game {
  /** @type {Status} */
  status = "connecting";
  /** @type {View | null} The latest view. */
  view = null;
  /** @type {string | null} The actor as whom a GM has `view`. */
  viewedAs = null;
  /** @type {Problem | null} Why the status is `closed`. */
  problem = null;
  /** How many commands are not done yet. */
  waiting = 0;

  #api;
  #path;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  /** Ends the current connection. */
  #hangUp = () => {};
  /** @type {number | null} The last version that was pushed. */
  #after = null;
  /** @type {{ frame: string, settle: (reply: any) => void } | null} The one frame that has no answer yet. */
  #asked = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {Promise<void>} */
  #reading = Promise.resolve();
  /** @type {string | null} What `viewedAs` will be after the next read. */
  #as = null;
  #readAt = 0;
  #timeRuns = false;

  /**
   * @param {Api} api
   * @param {string} id
   * @param {object} listener
   * @param {() => void} listener.changed Called when `view`, `status` or `waiting` has changed.
   * @param {(event: GameEvent) => void} listener.event Called for each event, in order and once.
   * @param {number} [listener.history] How many versions before the present to begin.
   */
  constructor(api, id, listener) {
    this.#api = api;
    this.#path = `/v1/games/${encodeURIComponent(id)}`;
    this.#listener = listener;
    void this.#stayConnected();
  }

  /** How much of the game's time has passed since the view's `now`, whatever this device's clock says. */
  get elapsedMs() {
    return this.#timeRuns ? performance.now() - this.#readAt : 0;
  }

  /**
   * Applies a command exactly once and after those sent before it, however often the connection breaks. When it
   * resolves, `view` shows the result.
   * @param {Command} command
   * @returns {Promise<Answer>}
   */
  async send(command) {
    if (this.waiting >= MAX_WAITING)
      throw new Problem({ code: "backlog", status: 409, detail: "Too many moves are waiting." });
    this.waiting++;
    this.#listener.changed();
    const applied = this.#queue.then(() => this.#apply(command));
    this.#queue = applied.catch(() => {});
    try {
      const answer = await applied;
      await this.#catchUp(answer.version);
      return answer;
    } finally {
      this.waiting--;
      this.#listener.changed();
    }
  }

  /** Reads the view again. Time, or an event that is hidden from this viewer, changes it with nothing pushed. */
  refresh() {
    return this.#catchUp(Infinity);
  }

  /** @param {string | null} actor Whose view a GM gets from now on. Null is the GM's own. */
  viewAs(actor) {
    this.#as = actor;
    return this.refresh();
  }

  /** @param {Problem | null} problem */
  close(problem = null) {
    this.problem = problem;
    this.#setStatus("closed");
    this.#hangUp();
    this.#asked?.settle(CLOSED);
  }

  /** @param {Command} command */
  async #apply(command) {
    for (let key = newKey(); ;) {
      const reply = this.#isClosed() ? CLOSED : await this.#ask(JSON.stringify({ ref: key, key, command }));
      if (!reply.error) return reply;
      const problem = new Problem(reply.error);
      // A refusal has used its key up. An outage has not, and may hide a commit.
      if (problem.code === "too_early") key = newKey();
      else if (!problem.passing) throw problem;
      await pause(problem.fields.retry_ms ?? 1000);
    }
  }

  /** @param {string} frame */
  #ask(frame) {
    const reply = new Promise((settle) => (this.#asked = { frame, settle }));
    this.#socket?.send(frame);
    const watch = setInterval(() => this.#socket && this.#hangUp(), PATIENCE_MS);
    return reply.finally(() => {
      clearInterval(watch);
      this.#asked = null;
    });
  }

  async #stayConnected() {
    for (let failures = 0; !this.#isClosed(); failures++) {
      try {
        // A failed handshake tells a page nothing, so this read is what finds a revoked token.
        await this.#read();
        if (!this.#isClosed() && (await this.#listen())) failures = 0;
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        if (!error.passing) return this.close(error);
      }
      this.#setStatus("offline");
      await pause(Math.min(200 * 2 ** failures, 4000) * (0.5 + Math.random()));
    }
  }

  /** Resolves when the socket is lost, to whether it ever opened. */
  #listen() {
    this.#after ??= Math.max(0, (this.view?.version ?? 0) - (this.#listener.history ?? 0));
    const query = new URLSearchParams({ after: `${this.#after}`, token: this.#api.token });
    const socket = new WebSocket(`${this.#api.origin.replace(/^http/, "ws")}${this.#path}/ws?${query}`);
    const heartbeat = setInterval(() => (this.#socket ? this.refresh() : this.#hangUp()), HEARTBEAT_MS);
    socket.onopen = () => {
      this.#socket = socket;
      if (this.#asked) socket.send(this.#asked.frame);
      this.#setStatus("online");
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    return new Promise((resolve) => {
      socket.onclose = this.#hangUp = () => {
        resolve(this.#socket === socket);
        clearInterval(heartbeat);
        this.#socket = socket.onopen = socket.onmessage = socket.onclose = null;
        socket.close();
      };
    });
  }

  /** @param {{ event?: GameEvent }} message */
  #receive(message) {
    if (!message.event) return this.#asked?.settle(message);
    this.#after = message.event.version;
    this.#listener.event(message.event);
    void this.#catchUp(message.event.version);
  }

  /**
   * Reads the view unless it has reached `version` by then, so a burst of events costs one read.
   * @param {number} version
   */
  #catchUp(version) {
    const read = () => ((this.view?.version ?? 0) < version ? this.#read() : undefined);
    this.#reading = this.#reading.then(read).catch(() => this.#hangUp());
    return this.#reading;
  }

  async #read() {
    const as = this.#as;
    const path = as === null ? this.#path : `${this.#path}?as=${encodeURIComponent(as)}`;
    /** @type {View} */
    let view = await this.#api.get(path);
    // Time stands still on a manual clock and in a sleeping import. A second look tells.
    if (!this.#timeRuns) {
      const first = view;
      view = await pause(5).then(() => this.#api.get(path));
      this.#timeRuns = view.version === first.version && view.now !== first.now;
    }
    if (view.version < (this.view?.version ?? 0) && this.#socket) return;
    this.view = view;
    this.viewedAs = as;
    this.#readAt = performance.now();
    // Only a restore from a backup takes a game back.
    if (this.#after !== null && !this.#socket) this.#after = Math.min(this.#after, view.version);
    this.#listener.changed();
  }

  #isClosed() {
    return this.status === "closed";
  }

  /** @param {Status} status */
  #setStatus(status) {
    if (this.#isClosed()) return;
    this.status = status;
    this.#listener.changed();
  }
}
