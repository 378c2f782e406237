// The sheet that makes a fork. A fork takes whole records, so it says where it will start before it is made.

import { h } from "../dom.js";
import { link } from "../place.js";
import { field, form, sheet } from "../widgets.js";
import { recordAround } from "./records.js";

const LONGEST_NAME = 100;

/**
 * @param {string | null} parent
 * @param {number} version
 */
function forkName(parent, version) {
  if (!parent) return `Fork from version ${version}`;
  const suffix = ` (fork from version ${version})`;
  return [...parent].slice(0, LONGEST_NAME - suffix.length).join("") + suffix;
}

export class ForkSheet {
  /** @type {{ parent: string | null, starts: number[] } | null} The versions that it can start at, once known. */
  #plan = null;
  #problem = "";
  #closing = new AbortController();
  #live;
  #version;
  #back;

  /**
   * @param {import("../table.js").Table} live
   * @param {number} version
   * @param {() => void} back
   */
  constructor(live, version, back) {
    this.#live = live;
    this.#version = version;
    this.#back = back;
    void this.#attempt(() => this.#prepare());
  }

  /** @param {() => Promise<void>} work */
  async #attempt(work) {
    this.#problem = await work().then(
      () => "",
      (error) => error.message,
    );
    this.#live.redraw();
  }

  async #prepare() {
    const { api, view } = this.#live;
    const [{ name }, { before, after }] = await Promise.all([
      api.get(`/v1/games/${view.id}/name`),
      recordAround(api, view.id, this.#version, this.#closing.signal),
    ]);
    this.#plan = { parent: name, starts: after === this.#version || before === 0 ? [after] : [before, after] };
  }

  /**
   * @param {number} at
   * @param {string} name
   */
  async #fork(at, name) {
    const { id } = await this.#live.api.post(`/v1/games/${this.#live.view.id}/forks`, { at, name });
    location.assign(link({ game: id }));
  }

  /** @param {{ parent: string | null, starts: number[] }} plan */
  #form({ parent, starts }) {
    const isWhole = starts[0] === this.#version;
    const label = (/** @type {number} */ at) =>
      isWhole ? "Make the fork" : `Fork ${at < this.#version ? "before" : "after"} it, at version ${at}`;
    return [
      h(
        "p",
        {},
        isWhole
          ? `A new game will go on from version ${this.#version}. This one stays as it is.`
          : `Version ${this.#version} is in the middle of one move, and a fork cannot split a move.`,
      ),
      form(
        ({ at, name }) => this.#attempt(() => this.#fork(Number(at), name ?? forkName(parent, Number(at)))),
        field("Name of the fork", "name", {
          [isWhole ? "value" : "placeholder"]: forkName(parent, starts[0] ?? this.#version),
        }),
        h(
          "div.row.whole",
          {},
          starts.map((at) => h("button.primary", { name: "at", value: at }, label(at))),
        ),
      ),
    ];
  }

  draw() {
    const back = () => {
      this.#closing.abort();
      this.#back();
    };
    return sheet(
      { title: "Fork the game", back, problem: this.#problem },
      this.#plan ? this.#form(this.#plan) : !this.#problem && h("p.hint", { role: "status" }, "Reading the history…"),
    );
  }
}
