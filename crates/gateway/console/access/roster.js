// A list of things that can be revoked. A row keeps its place, even once it is gone, so none slides under a finger.

import { h } from "../dom.js";
import { Problem } from "../skald-client/index.js";
import { alert, button } from "../widgets.js";

/** @import { Child } from "../dom.js" */

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} title
 * @property {Child} details
 * @property {Child} [badge] Drawn after the title.
 * @property {Child} [extra] Another button, while it is live.
 * @property {string} consequence What revoking it does.
 * @property {{ label: string, path: string }[]} ways Each is a button that confirms, and the path that it deletes.
 *
 * @typedef {{ entry: Entry, isLive: boolean, isAsked?: boolean, isBusy?: boolean, isRevoked?: boolean,
 *   problem?: string }} Row
 */

export class Roster {
  /** @type {Map<string, Row>} In the order in which they were first seen. */
  #rows = new Map();
  #api;
  #changed;
  #redraw;
  #words;

  /**
   * @param {import("../api.js").Api} api
   * @param {{ verb: string, done: string, empty: string }} words Such as "Revoke" and "Revoked".
   * @param {() => void} redraw
   * @param {() => unknown} changed Called once something was revoked.
   */
  constructor(api, words, redraw, changed) {
    this.#api = api;
    this.#words = words;
    this.#redraw = redraw;
    this.#changed = changed;
  }

  /** @param {string} id Whether it was listed, and no longer works. */
  hasEnded(id) {
    return this.#rows.get(id)?.isLive === false;
  }

  /** @param {Entry[] | undefined} entries The live ones, once they are known. */
  draw(entries) {
    if (!entries) return null;
    for (const row of this.#rows.values()) row.isLive = false;
    for (const entry of entries) {
      const row = this.#rows.get(entry.id) ?? { entry, isLive: true };
      this.#rows.set(entry.id, Object.assign(row, { entry, isLive: !row.isRevoked }));
    }
    if (this.#rows.size === 0) return h("p.hint", {}, this.#words.empty);
    return h(
      "ul.roster",
      {},
      [...this.#rows.values()].map((row) => this.#row(row)),
    );
  }

  /** @param {Row} row */
  #row(row) {
    const { entry, isLive, isAsked = false, isRevoked } = row;
    const { verb, done } = this.#words;
    const label = isLive ? verb : isRevoked ? done : "Ended";
    return h(
      "li",
      { key: entry.id, "data-live": `${isLive}` },
      h("div.holder", {}, h("p", {}, h("strong", {}, entry.title), entry.badge), h("small", {}, entry.details)),
      h("div.extra", {}, entry.extra),
      button(label, () => this.#ask(row, true), {
        look: "revoke",
        disabled: !isLive,
        "aria-label": `${label} ${entry.title}`,
        "aria-expanded": isAsked,
      }),
      isAsked && this.#question(row),
    );
  }

  /**
   * It stays open once it is answered, since closing it would pull the next row up.
   * @param {Row} row
   */
  #question(row) {
    const { entry, isLive, isBusy } = row;
    const disabled = !isLive || isBusy;
    return h(
      "div.question",
      { role: "group", "aria-label": `${this.#words.verb} ${entry.title}?` },
      h("p", {}, entry.consequence),
      h(
        "div.row",
        {},
        button("Keep", () => this.#ask(row, false), { disabled }),
        entry.ways.map(({ label, path }) => button(label, () => this.#revoke(row, path), { look: "danger", disabled })),
      ),
      alert(row.problem),
      h("span.unseen", { role: "status" }, row.isRevoked && `${this.#words.done}.`),
    );
  }

  /**
   * @param {Row} row
   * @param {boolean} isAsked
   */
  #ask(row, isAsked) {
    Object.assign(row, { isAsked, problem: "" });
    this.#redraw();
  }

  /**
   * @param {Row} row
   * @param {string} path
   */
  async #revoke(row, path) {
    Object.assign(row, { isBusy: true, problem: "" });
    this.#redraw();
    try {
      await this.#api.fetch("DELETE", path, { signal: AbortSignal.timeout(10_000) });
      row.isRevoked = true;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      // Someone else was first, or an earlier try got through.
      if (error.code === "not_found") row.isRevoked = true;
      else row.problem = `It may still work. ${error.message}`;
    }
    row.isBusy = false;
    this.#redraw();
    this.#changed();
  }
}

/** @param {string} time In RFC 3339. */
export const when = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {(string | false | null | undefined)[]} facts */
export const listed = (...facts) => facts.filter(Boolean).join(" · ");
