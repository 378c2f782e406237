// The screen of a kind that has none of its own: the seats, the outcome, the view, the moves and the story.

import { h } from "../dom.js";
import { saveLog } from "../log-file.js";
import { alert, button, field, form, panel, story } from "../widgets.js";
import { Moves } from "./moves.js";
import { Tree } from "./tree.js";

/** @import { Table } from "../table.js" */
/** @import { Rules } from "./rules.js" */

/**
 * @param {string[]} winners
 * @param {string | null} you
 */
function verdict(winners, you) {
  if (winners.length === 0) return "a draw";
  const names = new Intl.ListFormat("en").format(winners.map((each) => (each === you ? `${each} (you)` : each)));
  return `${names} ${winners.length === 1 ? "wins" : "win"}`;
}

export class GenericScreen {
  /** @type {Map<string | null, Moves>} By actor, so that a seat keeps what was typed in it. */
  #moves = new Map();
  /** @type {boolean | null} Null until the game is over and the server has been asked. */
  #mayExport = null;
  #exportProblem = "";
  #tree;

  /**
   * @param {Table} table
   * @param {Rules} rules
   */
  constructor(table, rules) {
    this.table = table;
    this.rules = rules;
    this.#tree = new Tree(() => table.redraw());
  }

  draw() {
    const { table } = this;
    const { actor, view } = table;
    const moves = this.#moves.get(actor) ?? new Moves(table, this.rules);
    this.#moves.set(actor, moves);
    const viewer = actor ?? (table.isGm ? "the game master" : "a spectator");
    return [
      table.isGm && table.sit && this.#seats(),
      view.outcome && this.#outcome(view.outcome.winners),
      h(
        "div.board",
        {},
        h("section.panel.view", {}, h("h2", {}, "View", h("small", {}, `as ${viewer}`)), this.#tree.draw(view.state)),
        h("div.stack", {}, !view.outcome && moves.draw(), panel("Story", story("Story", table.story))),
      ),
    ];
  }

  #seats() {
    const { table, rules } = this;
    const seat = (/** @type {string | null} */ actor) =>
      button(actor ?? "Game master", () => table.sit?.(actor), {
        key: `${actor}`,
        "aria-pressed": actor === table.actor,
      });
    const join = (/** @type {Record<string, string>} */ { actor }) => {
      rules.actors.add(actor);
      table.sit?.(actor);
      return true;
    };
    const id = { required: true, pattern: "[a-z0-9][a-z0-9_\\-]{0,63}", title: "Small letters, digits, - and _" };
    return h(
      "section.panel.seats",
      {},
      h("h2", {}, "Play as"),
      h("div.row", { role: "group", "aria-label": "Play as" }, [null, ...rules.actors].map(seat)),
      !rules.seats &&
        form(join, field("A player's id", "actor", { ...id, autocapitalize: "off" }), h("button", {}, "Take the seat")),
      !table.actor &&
        !table.view.outcome &&
        h("p.hint", {}, "Take a seat to make its moves, or invite a player to it."),
    );
  }

  /** @param {string[]} winners */
  #outcome(winners) {
    const { table } = this;
    // The timeline has a button of its own.
    if (this.#mayExport === null && table.sit) {
      this.#mayExport = false;
      void this.rules.mayExport().then((may) => {
        this.#mayExport = may;
        table.redraw();
      });
    }
    const save = async () => {
      this.#exportProblem = "";
      await saveLog(table.api, table.view).catch((problem) => (this.#exportProblem = problem.message));
      table.redraw();
    };
    return h(
      "section.panel.outcome",
      {},
      h("div", { role: "alert" }, h("h2", {}, `Game over: ${verdict(winners, table.isGm ? null : table.actor)}`)),
      this.#mayExport && button("Export the log", save, { icon: "scroll" }),
      alert(this.#exportProblem),
    );
  }
}
