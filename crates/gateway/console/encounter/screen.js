// The tracker. A GM gets every control, a player those of their own combatant, and a spectator the players' screen.

import { h } from "../dom.js";
import { invite, madeFor } from "../invites.js";
import { alert, button, panel, story } from "../widgets.js";
import { addForm, bestiary } from "./adding.js";
import { combatantSheet } from "./combatant.js";
import { Targets } from "./damage.js";
import { breakdown, indicator } from "./difficulty.js";
import { order } from "./order.js";

/** @import { Table } from "./view.js" */

const SCREEN_LINK = "Link for the players' screen";

export class Tracker {
  /** @type {{ combatant?: string } | null} A combatant's sheet, or else the breakdown. */
  #sheet = null;
  #failure = "";
  #targets;
  #bestiary;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.#targets = new Targets(table);
    this.#bestiary = bestiary(table);
  }

  /** @param {{ combatant?: string } | null} shown */
  #show(shown) {
    this.#sheet = shown;
    this.table.redraw();
  }

  async #openPlayersScreen() {
    const { api, view } = this.table;
    try {
      const known = madeFor(view.id).find(({ label }) => label === SCREEN_LINK);
      open((known ?? (await invite(api, view.id, SCREEN_LINK, { role: "spectator" }))).url, "_blank", "noopener");
      this.#failure = "";
    } catch (error) {
      this.#failure = /** @type {Error} */ (error).message;
    }
    this.table.redraw();
  }

  #toolbar() {
    const { table } = this;
    const { status, round, active, combatants, difficulty } = table.view.state;
    const up = combatants.find(({ id }) => id === active);
    const command = (/** @type {string} */ label, /** @type {string} */ type, options = {}) =>
      button(label, () => table.send({ type }), options);
    return h(
      "div.toolbar",
      {},
      h(
        "h2",
        {},
        status === "ended" ? "The fight is over" : round > 0 ? `Round ${round}` : "Before the fight",
        up && status !== "ended" && h("small", {}, `${up.name} is up`),
      ),
      difficulty && indicator(difficulty, () => this.#show({})),
      table.canAct &&
        h(
          "div.row",
          {},
          table.isGm
            ? [
                command("Next turn", "next_turn", { icon: "next", look: "primary" }),
                command("Roll initiative", "roll_initiative", { icon: "dice" }),
                command("Undo", "undo", { icon: "undo" }),
                command("Redo", "redo", { icon: "redo" }),
              ]
            : active === table.actor && command("End my turn", "next_turn", { icon: "next", look: "primary" }),
        ),
    );
  }

  draw() {
    const { table } = this;
    const { combatants, difficulty } = table.view.state;
    const runs = table.isGm && table.canAct;
    const edited = combatants.find(({ id }) => id === this.#sheet?.combatant);
    if (this.#sheet?.combatant && !edited) this.#sheet = null;
    const back = () => this.#show(null);
    return [
      h(
        "div.columns",
        { "data-audience": !table.isGm },
        h(
          "section.panel",
          {},
          this.#toolbar(),
          order(table, this.#targets, (combatant) => this.#show({ combatant })),
          table.canAct && this.#targets.draw(),
        ),
        h(
          "div.stack",
          {},
          panel("Story", story("Story", table.story)),
          runs && [
            this.#bestiary.draw(),
            addForm(table),
            h(
              "div.row",
              {},
              button("Players' screen", () => this.#openPlayersScreen(), { icon: "eye" }),
              button("End encounter", () => table.send({ type: "end_encounter" })),
            ),
          ],
        ),
      ),
      h("div.notices", {}, !this.#sheet && alert(table.problem?.message ?? this.#failure)),
      edited ? combatantSheet(table, edited, back) : this.#sheet && difficulty && breakdown(table, difficulty, back),
    ];
  }
}
