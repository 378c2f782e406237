// What the server says of one game's kind: its seats, its commands and its script.

import { resolve } from "../forms/schema.js";
import { newKey } from "../skald-client/index.js";

/** @import { Api } from "../api.js" */
/** @import { Schema } from "../forms/schema.js" */

/**
 * @typedef {{ kind: string, script: string | null, seats: string[] | null }} ListedKind
 *
 * @typedef {object} CommandType
 * @property {string} type
 * @property {Schema} schema Of the fields that a person fills in, so without `type` and `actor`.
 * @property {"gm" | "actor" | "anyone"} sender A compiled kind does not mark a GM's, so they are anyone's here.
 */

export class Rules {
  /** @type {ListedKind & { commands: Schema }} */
  #own = { kind: "", script: null, seats: null, commands: {} };
  /** @type {string | null} The script that a new game would get. Only the admin is told. */
  #installed = null;
  #api;
  #path;
  /** @type {CommandType[]} A new list after each upgrade. */
  commands = [];
  /** @type {Set<string>} The seats or, in a kind that has none, those whom the GM has played as. */
  actors = new Set();
  hasManualClock = false;
  /** Whether the game may have moved to another script since it was read. */
  isStale = true;

  /**
   * @param {Api} api
   * @param {string} game
   */
  constructor(api, game) {
    this.#api = api;
    this.#path = `/v1/games/${encodeURIComponent(game)}`;
  }

  get kind() {
    return this.#own.kind;
  }

  get seats() {
    return this.#own.seats;
  }

  /** What a `$ref` in a command's schema points into. */
  get document() {
    return this.#own.commands;
  }

  get isOutdated() {
    return this.#installed !== null && this.#installed !== this.#own.script;
  }

  /** @param {boolean} isAdmin */
  async refresh(isAdmin) {
    if (this.isStale) await this.#read();
    if (!isAdmin || !this.#own.script) return;
    /** @type {{ kinds: ListedKind[] }} */
    const { kinds } = await this.#api.get("/v1/kinds");
    this.#installed = kinds.find(({ kind }) => kind === this.kind)?.script ?? null;
  }

  async upgrade() {
    const body = JSON.stringify({ type: "upgrade_rules" });
    await this.#api.fetch("POST", `${this.#path}/commands`, { body, key: newKey() });
    await this.#read();
  }

  /** Whether this token may export the log now. The scripts have the same guard, and cost less to ask for. */
  mayExport() {
    return this.#api.get(`${this.#path}/scripts`).then(
      () => true,
      (problem) => Boolean(problem.transient),
    );
  }

  async #read() {
    this.isStale = false;
    const own = await this.#api.get(`${this.#path}/kind`).catch((problem) => {
      this.isStale = true;
      throw problem;
    });
    if (own.kind === this.kind && own.script === this.#own.script) return;
    this.#own = own;
    if (own.seats) this.actors = new Set(own.seats);
    this.commands = /** @type {Schema[]} */ (own.commands.oneOf ?? [])
      .map((variant) => commandType(resolve(variant, own.commands)))
      .filter(({ type }) => type !== "upgrade_rules");
  }
}

/**
 * @param {Schema} variant
 * @returns {CommandType}
 */
function commandType(variant) {
  const { type, ...fields } = variant.properties;
  const { actor, ...own } = fields;
  const isForGm = variant["x-gm"] || type.const === "advance_clock";
  return {
    type: type.const,
    schema: { ...variant, properties: isForGm ? fields : own },
    sender: isForGm ? "gm" : actor ? "actor" : "anyone",
  };
}
