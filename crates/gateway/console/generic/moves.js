// What a viewer can send: a button for each legal move, and a form for each command.

import { h } from "../dom.js";
import { SchemaForm } from "../forms/form.js";
import { caption, inWords } from "../forms/schema.js";
import { Problem } from "../skald-client/index.js";
import { alert, button, panel } from "../widgets.js";

/** @import { Command } from "../api.js" */
/** @import { Table } from "../table.js" */
/** @import { CommandType, Rules } from "./rules.js" */

/** How many moves are shown at first, and added by each "Show more". */
const PAGE = 100;

/**
 * "Mark: cell 4".
 * @param {Command} move
 */
function describe({ type, ...fields }) {
  const given = Object.entries(fields).filter(([name]) => name !== "actor");
  const words = given.map(([name, value]) => `${name} ${inWords(value)}`).join(", ");
  return words ? `${caption(type)}: ${words}` : caption(type);
}

const hasFields = (/** @type {CommandType} */ { schema }) => Object.keys(schema.properties).length > 0;

/** One actor's, or the GM's own. */
export class Moves {
  /** @type {WeakMap<CommandType, SchemaForm>} */
  #forms = new WeakMap();
  /** @type {{ panel: string, text: string } | null} Why the last button did nothing. */
  #problem = null;
  #isBusy = false;
  #shown = PAGE;

  /**
   * @param {Table} table
   * @param {Rules} rules
   */
  constructor(table, rules) {
    this.table = table;
    this.rules = rules;
    this.actor = table.actor;
  }

  draw() {
    const { table, actor } = this;
    const moves = table.view.moves ?? [];
    const more = () => {
      this.#shown += PAGE;
      table.redraw();
    };
    const commands = table.canAct ? this.#commands(moves) : [];
    const none = table.canAct && commands.length > 0 ? "No move is listed for now." : "No move for now.";
    return [
      actor &&
        panel(
          `Moves for ${actor}`,
          moves.length === 0
            ? h("p.hint", {}, none)
            : h(
                "div.moves",
                {},
                moves.slice(0, this.#shown).map((move) => this.#button(move, "moves")),
              ),
          moves.length > this.#shown &&
            button(`Show more (${moves.length - this.#shown} left)`, more, { look: "quiet" }),
          this.#alert("moves"),
        ),
      commands.length > 0 &&
        panel(
          "Commands",
          !commands.every(hasFields) &&
            h(
              "div.moves",
              {},
              commands.filter((each) => !hasFields(each)).map(({ type }) => this.#button({ type }, "commands")),
            ),
          this.#alert("commands"),
          commands.filter(hasFields).map((command) => this.#form(command)),
        ),
    ];
  }

  /**
   * Those that this viewer may send, less the ones that a move's button already is.
   * @param {Command[]} moves
   */
  #commands(moves) {
    const may = { anyone: true, actor: this.actor !== null, gm: this.actor === null };
    return this.rules.commands.filter(
      (command) =>
        may[command.sender] &&
        (command.type !== "advance_clock" || this.rules.hasManualClock) &&
        (hasFields(command) || !moves.some(({ type }) => type === command.type)),
    );
  }

  /** @param {string} panel */
  #alert(panel) {
    return this.#problem?.panel === panel && alert(this.#problem.text);
  }

  /**
   * @param {Command} command
   * @param {string} panel
   */
  #button(command, panel) {
    const press = async () => {
      // A second tap while the first is on its way must not be a second move.
      if (this.#isBusy) return;
      this.#isBusy = true;
      await this.#send(command).catch((problem) => (this.#problem = { panel, text: problem.message }));
      this.#isBusy = false;
      this.table.redraw();
    };
    return button(describe(command), press, {
      key: JSON.stringify(command),
      look: panel === "moves" ? "primary" : undefined,
      disabled: !this.table.canAct,
    });
  }

  /** @param {CommandType} command */
  #form(command) {
    const { type, schema } = command;
    const context = { document: this.rules.document, redraw: () => this.table.redraw() };
    const form =
      this.#forms.get(command) ?? new SchemaForm(schema, context, (fields) => this.#send({ ...fields, type }));
    this.#forms.set(command, form);
    return h(
      "details.command",
      { key: `${this.actor} ${type}` },
      h("summary", {}, caption(type)),
      schema.description && h("p.hint", {}, schema.description),
      form.draw(`Send ${caption(type).toLowerCase()}`),
    );
  }

  /** @param {Command} command */
  async #send(command) {
    const { table, actor } = this;
    const isForActor = this.rules.commands.find(({ type }) => type === command.type)?.sender === "actor";
    this.#problem = null;
    if (!(await table.send(isForActor ? { ...command, actor } : command)))
      throw table.problem ?? new Problem({ code: "cancelled", status: 0, detail: "The move was cancelled." });
  }
}
