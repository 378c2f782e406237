// One game, kept up to date through any outage.

import { Emitter } from "./emitter.js";
import { address, currentToken, requestJson } from "./http.js";
import { Outbox } from "./outbox.js";
import { applyPatch } from "./patch.js";
import { Problem, offline, ownProblem } from "./problem.js";
import { Socket } from "./socket.js";
import { GIVE_UP_MS, TIMEOUT_MS, backoffMs, pause, within } from "./waiting.js";

/** @import * as api from "skald-client" */

/** The statuses with which Skald says that access is gone. */
const GONE = [401, 403, 404];

/** @type {typeof api.connect} */
export async function connect({ WebSocket = globalThis.WebSocket, signal, ...options }) {
  if (!WebSocket) throw new TypeError("There is no WebSocket here. Pass the `ws` package's as the `WebSocket` option.");
  if (!options.game || !options.token) throw new TypeError("`game` and `token` are needed.");
  if (options.after !== undefined && !(Number.isSafeInteger(options.after) && options.after >= 0))
    throw new TypeError("`after` must be a version.");
  return /** @type {api.Game<any>} */ (await Game.open(options, WebSocket, signal ?? AbortSignal.timeout(GIVE_UP_MS)));
}

/** @implements {api.Game} */
class Game {
  // `connect` gives the game out only once these two are there.
  view = /** @type {api.View} */ (/** @type {unknown} */ (null));
  receipt = /** @type {api.Receipt} */ (/** @type {unknown} */ (null));
  /** @type {string[]} */
  present = [];
  /** @type {api.Status} */
  status = "reconnecting";
  /** @type {Problem | null} */
  problem = null;

  /** @type {Emitter<api.Notices>} */
  #emitter = new Emitter(["change", "event", "status", "pending", "rewind", "problem"]);
  #closing = new AbortController();
  /** @type {Socket | null} */
  #socket = null;
  /** @type {{ resolve: () => void, reject: (error: unknown) => void } | null} Until the first connection. */
  #opening = null;
  /** @type {(() => void)[] | null} Notices, kept for one tick until the caller of `connect` can have listeners. */
  #held = [];
  /** Connections since one last did any good. */
  #failures = 0;
  #token = "";
  /** The version of the last event that was delivered. */
  #after;
  #options;
  #WebSocket;
  #timeoutMs;
  #path;
  #outbox;

  /**
   * @param {api.ConnectOptions} options
   * @param {new (url: string) => unknown} WebSocket
   */
  constructor(options, WebSocket) {
    this.#options = options;
    this.#WebSocket = WebSocket;
    this.#after = options.after;
    this.#timeoutMs = options.timeoutMs ?? TIMEOUT_MS;
    this.#path = `/v1/games/${encodeURIComponent(options.game)}`;
    this.#outbox = new Outbox(options.retryOn ?? [], () => this.#emitter.emit("pending", this.pending));
  }

  /**
   * @param {api.ConnectOptions} options
   * @param {new (url: string) => unknown} WebSocket
   * @param {AbortSignal} signal
   */
  static async open(options, WebSocket, signal) {
    const game = new Game(options, WebSocket);
    const giveUp = () => game.#opening && game.#end(game.problem ?? offline(signal.reason));
    signal.addEventListener("abort", giveUp);
    try {
      await new Promise((resolve, reject) => {
        game.#opening = { resolve: () => resolve(null), reject };
        if (signal.aborted) giveUp();
        else void game.#stayConnected();
      });
    } finally {
      signal.removeEventListener("abort", giveUp);
    }
    setTimeout(() => game.#release());
    return game;
  }

  get state() {
    return this.view.state;
  }

  get moves() {
    return this.view.moves;
  }

  get outcome() {
    return this.view.outcome;
  }

  get version() {
    return this.view.version;
  }

  get pending() {
    return this.#outbox.pending;
  }

  /** @type {api.Game["send"]} */
  send = (command, options = {}) => this.#outbox.add(command, options);

  /** @type {api.Game["cancel"]} */
  cancel = (key) => this.#outbox.cancel(key);

  /** @type {api.Game["on"]} */
  on = (name, listener) => this.#emitter.on(name, listener);

  close = () => this.#end(null);

  /** @param {Problem | null} problem */
  #end(problem) {
    if (this.#closing.signal.aborted) return;
    this.#closing.abort();
    this.problem = problem;
    this.#opening?.reject(problem);
    this.#socket?.close();
    this.#outbox.close(problem ?? ownProblem("closed", "The game is closed."));
    this.status = "closed";
    this.#emitter.emit("status", "closed");
  }

  async #stayConnected() {
    const { signal } = this.#closing;
    for (let renew = false; !signal.aborted; this.#failures++) {
      try {
        await this.#prepare(renew);
        renew = false;
        if (!signal.aborted) await this.#listen();
      } catch (error) {
        if (signal.aborted) return;
        // Later, a `token` function that fails is one more outage.
        if (!(error instanceof Problem)) this.#opening?.reject(error);
        const problem = error instanceof Problem ? error : offline(error);
        if (problem.status === 401 && typeof this.#options.token === "function" && !renew) renew = true;
        else if (GONE.includes(problem.status) || (this.#opening && (problem !== error || !problem.transient)))
          return this.#end(problem);
        this.#emitter.emit("problem", (this.problem = problem));
      }
      await pause(backoffMs(this.#failures, this.problem), signal);
    }
  }

  /**
   * A browser hides why a handshake was refused, so what could refuse it is asked by HTTP first.
   * @param {boolean} renew
   */
  async #prepare(renew) {
    this.#token = await within(this.#timeoutMs, this.#closing.signal, () => currentToken(this.#options.token, renew));
    const { version } = await this.#get("", "state");
    // It binds the server to its dice before it sees a nonce.
    this.receipt ??= await this.#get("/receipt", "signature");
    this.#after ??= version;
    if (version >= Math.max(this.#after ?? 0, this.view?.version ?? 0)) return;
    // The handshake would be 409 `ahead`.
    this.#after = Math.min(this.#after ?? 0, version);
    this.#notify("rewind", version);
  }

  /** Resolves when a socket that was live is lost, and throws if it never was. */
  async #listen() {
    const query = new URLSearchParams({ view: "true", presence: "true", after: `${this.#after}`, token: this.#token });
    const awaited = new Set(["view", "present"]);
    const socket = new Socket(address(this.#options.url, `${this.#path}/ws?${query}`).replace(/^http/, "ws"), {
      WebSocket: this.#WebSocket,
      timeoutMs: this.#timeoutMs,
      isBehind: () => this.#isBehind(),
      receive: (frame) => {
        this.#receive(frame);
        if (Object.keys(frame).some((name) => awaited.delete(name)) && awaited.size === 0) this.#goLive(socket);
      },
    });
    this.#socket = socket;
    const began = performance.now();
    const cause = await socket.ended;
    if (this.status !== "live") throw offline(cause);
    if (performance.now() - began > this.#timeoutMs) this.#failures = 0;
    this.#outbox.use(null);
    this.#emitter.emit("status", (this.status = "reconnecting"));
  }

  /** @param {Socket} socket */
  #goLive(socket) {
    if (this.#closing.signal.aborted) return;
    socket.answered();
    this.problem = null;
    this.status = "live";
    this.#opening?.resolve();
    this.#opening = null;
    this.#outbox.use(socket);
    if (this.status === "live") this.#emitter.emit("status", "live");
  }

  /** @param {any} frame */
  #receive(frame) {
    if (frame.event) {
      if (frame.event.version <= (this.#after ?? 0)) return;
      this.#after = frame.event.version;
      this.#failures = 0;
      this.#notify("event", frame.event);
    } else if ("ref" in frame) {
      const receipt = frame.receipt ?? frame.error?.receipt;
      // A repeat is answered with its first record's receipt, which may be an old one.
      if (receipt?.receipt.seq > this.receipt.receipt.seq) this.receipt = receipt;
      if (receipt) this.#failures = 0;
      this.#outbox.receive(frame);
    } else if (frame.view || frame.patch || frame.present) {
      this.view = frame.patch ? applyPatch(this.view, frame.patch) : (frame.view ?? this.view);
      this.present = frame.present ?? this.present;
      this.#emitter.emit("change", this.view);
    }
  }

  async #isBehind() {
    try {
      const [{ version }, { present }] = await Promise.all([this.#get("", "state"), this.#get("/presence", "present")]);
      return version !== this.view?.version || `${present}` !== `${this.present}`;
    } catch (error) {
      // A busy server says nothing of the socket.
      return !(error instanceof Problem && error.transient && error.status !== 0);
    }
  }

  /**
   * @param {string} route
   * @param {string} field
   */
  #get(route, field) {
    const options = { url: this.#options.url, path: this.#path + route, token: this.#token };
    return within(this.#timeoutMs, this.#closing.signal, (signal) => requestJson({ ...options, signal }, field));
  }

  /**
   * @template {"event" | "rewind"} Name
   * @param {Name} name
   * @param {api.Notices[Name]} value
   */
  #notify(name, value) {
    const emit = () => this.#closing.signal.aborted || this.#emitter.emit(name, value);
    if (this.#held) this.#held.push(emit);
    else emit();
  }

  #release() {
    const held = this.#held ?? [];
    this.#held = null;
    for (const emit of held) emit();
  }
}
