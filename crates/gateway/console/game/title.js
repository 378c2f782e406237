// A game's name, as the lists have it.

import { h } from "../dom.js";
import { button } from "../widgets.js";
import { openSettings } from "./settings.js";

/** @import { Screen, Table } from "../table.js" */

export class Title {
  /** @type {string | null} */
  #name = null;
  /** @type {Screen | null} */
  sheet = null;
  #table;
  #id;

  /**
   * @param {Table} table
   * @param {string} id
   */
  constructor(table, id) {
    this.#table = table;
    this.#id = id;
  }

  /** A new name is no event, so it must be asked for. */
  async refresh() {
    this.#name = (await this.#table.api.get(`/v1/games/${encodeURIComponent(this.#id)}/name`)).name;
  }

  /**
   * @param {string} fallback For a game with no name.
   * @param {boolean} mayDelete
   */
  draw(fallback, mayDelete) {
    const name = this.#name ?? fallback;
    const show = (/** @type {Screen | null} */ sheet) => {
      this.sheet = sheet;
      this.#table.redraw();
    };
    const renamed = (/** @type {string} */ given) => void (this.#name = given);
    const open = () => show(openSettings(this.#table, { name, mayDelete, renamed, back: () => show(null) }));
    const label = mayDelete ? "Rename or delete the game" : "Rename the game";
    document.title = `${name} · Skald`;
    return h(
      "div.title",
      {},
      h("h1", {}, name),
      this.#table.isGm && button(null, open, { icon: "quill", "aria-label": label, title: label }),
    );
  }
}
