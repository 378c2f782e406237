// The tracker. A GM gets every control, a player those of their own combatant, and a spectator the players' screen.

import { h } from "../dom.js";
import { invite, madeFor } from "../invites.js";
import { alert, button, panel, story } from "../widgets.js";
import { addForm } from "./adding.js";
import { award } from "./award.js";
import { Bestiary } from "./bestiary.js";
import { CombatantSheet } from "./combatant.js";
import { Targets } from "./damage.js";
import { breakdown, indicator } from "./difficulty.js";
import { monsterSheet } from "./monster.js";
import { Order } from "./order.js";
import { StatBlockPanel } from "./stat-block.js";
import { endTurn, mayEndTurn, shownTurn } from "./turn.js";

/** @import { Screen } from "../table.js" */
/** @import { StatBlock, Table } from "./view.js" */

const SCREEN_LINK = "Link for the players' screen";

export class Tracker {
  /** @type {Screen | null} */
  #sheet = null;
  #failure = "";
  #targets;
  #order;
  #bestiary;
  #statBlock;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    const saveMonster = (/** @type {Partial<StatBlock>} */ block) =>
      this.#show({ draw: () => monsterSheet(table, block, this.#back) });
    this.#targets = new Targets(table);
    this.#order = new Order(table, this.#targets, (it) => this.#show(new CombatantSheet(table, it, this.#back)));
    this.#bestiary = new Bestiary(table, saveMonster);
    this.#statBlock = new StatBlockPanel(table, saveMonster);
  }

  #back = () => this.#show(null);

  /** @param {Screen | null} sheet */
  #show(sheet) {
    this.#sheet = sheet;
    this.table.redraw();
  }

  #breakdown() {
    const { difficulty } = this.table.view.state;
    return difficulty && breakdown(this.table, difficulty, this.#back);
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

  async #end() {
    if (!(await this.table.send({ type: "end_encounter" }))) return;
    // The award is at the other end of the page.
    requestAnimationFrame(() => document.getElementById("award")?.focus());
  }

  #commands() {
    const { table } = this;
    const isRunning = table.view.state.status === "running";
    if (!table.isGm)
      return (
        isRunning && mayEndTurn(table) && button("End my turn", () => endTurn(table), { icon: "next", look: "primary" })
      );
    const command = (/** @type {string} */ label, /** @type {string} */ type, options = {}) =>
      button(label, () => table.send({ type }), options);
    return [
      command("Next turn", "next_turn", { icon: "next", look: "primary", disabled: !isRunning }),
      command("Roll initiative", "roll_initiative", { icon: "dice", disabled: !isRunning }),
      command("Undo", "undo", { icon: "undo" }),
      command("Redo", "redo", { icon: "redo" }),
    ];
  }

  /** @param {{ active: string | null, round: number }} turn */
  #toolbar({ active, round }) {
    const { encounter, status, combatants, difficulty } = this.table.view.state;
    const up = status === "running" && combatants.find(({ id }) => id === active);
    const notes = [encounter > 1 && `Encounter ${encounter}`, up && `${up.name} is up${up.hidden ? ", unseen" : ""}`];
    return h(
      "div.toolbar",
      {},
      h(
        "h2",
        {},
        status === "ended" ? "The fight is over" : round > 0 ? `Round ${round}` : "Before the fight",
        h("small", {}, notes.filter(Boolean).join(" · ")),
      ),
      difficulty && indicator(difficulty, () => this.#show({ draw: () => this.#breakdown() })),
      this.table.canAct && h("div.row", {}, this.#commands()),
    );
  }

  draw() {
    const { table } = this;
    const hasEnded = table.view.state.status === "ended";
    const turn = shownTurn(table);
    const sheet = this.#sheet?.draw();
    if (!sheet) this.#sheet = null;
    return [
      hasEnded && table.isGm && award(table),
      h(
        "div.columns",
        { "data-audience": !table.isGm },
        h(
          "section.panel",
          {},
          this.#toolbar(turn),
          this.#order.draw(hasEnded ? null : turn.active),
          table.canAct && !hasEnded && this.#targets.draw(),
        ),
        h(
          "div.stack",
          {},
          this.#statBlock.draw(),
          panel("Story", story("Story", turn.story)),
          table.isGm &&
            table.canAct && [
              this.#bestiary.draw(),
              addForm(table),
              h(
                "div.row",
                {},
                button("Players' screen", () => this.#openPlayersScreen(), { icon: "eye" }),
                button("End encounter", () => this.#end(), { disabled: hasEnded }),
              ),
            ],
        ),
      ),
      h("div.notices", {}, !sheet && alert(table.problem?.message ?? this.#failure)),
      sheet,
    ];
  }
}
