// A hero's screen: the arena, the dialog, the menu, and which sheet is open.

import { h } from "../dom.js";
import { button, choice, sheet, story } from "../widgets.js";
import { arena } from "./arena.js";
import { bag, itemCard } from "./bag.js";
import { cue, soundSwitch } from "./cues.js";
import { fightForm } from "./new-fight.js";
import { checklist, confirmEscape, potions, powers } from "./sheets.js";
import { ignoreSecondTaps } from "./taps.js";
import { runningFight } from "./view.js";

/** @import { Command } from "../api.js" */
/** @import { Told } from "../table.js" */
/** @import { Hero, Table } from "./view.js" */

/**
 * @typedef {{ name: string, item?: string, recall?: Command }} Sheet
 *
 * @typedef {object} Moves What a sheet may do.
 * @property {Hero} hero
 * @property {boolean} canEquip
 * @property {(sheet: Sheet | null) => void} show
 * @property {(command: Command) => Promise<void>} play Closes the sheet, and sends the command for this hero.
 * @property {(hands: string[]) => unknown} equip
 */

const DIALOG_LINES = 4;

/** @type {Record<string, string>} The sheet that each button of the menu opens. */
const OPENS = { attack: "tackle", powers: "powers", item: "bag", "run-away": "escape" };

export class Battle {
  /** @type {Sheet & { during?: string } | null} `during` is the fight that it was opened in. */
  #sheet = null;
  /** @type {string | null} */
  #chosen = null;
  /** @type {Set<string>} The commands on their way. Pressing again while nothing seems to happen is no second move. */
  #pending = new Set();

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    ignoreSecondTaps();
  }

  get #hero() {
    const { heroes } = this.table.view.state;
    const id = this.table.actor ?? this.#chosen;
    return id ? heroes.find((hero) => hero.id === id) : heroes[0];
  }

  /** @param {Told} told */
  hear(told) {
    if (told.data.actor === this.#hero?.id) cue(told);
  }

  /** @param {Hero} hero */
  #moves(hero) {
    /** @type {Moves} */
    const moves = {
      hero,
      canEquip: this.table.isGm && !runningFight(hero),
      show: (shown) => {
        this.#sheet = shown && { ...shown, during: runningFight(hero)?.id };
        this.table.redraw();
      },
      play: async (command) => {
        moves.show(null);
        // A tap that is sent late must not land in the next fight.
        const sent = {
          ...command,
          actor: hero.id,
          fight: command.type === "rest" ? undefined : runningFight(hero)?.id,
        };
        const move = JSON.stringify(sent);
        if (this.#pending.has(move)) return;
        this.#pending.add(move);
        const answer = await this.table.send(sent);
        this.#pending.delete(move);
        if (answer?.events.some(({ type }) => type === "ChorePickRequested"))
          moves.show({ name: "tackle", recall: command });
      },
      equip: (hands) => this.table.send({ type: "equip", actor: hero.id, hands }),
    };
    return moves;
  }

  draw() {
    const { table } = this;
    const hero = this.#hero;
    if (!hero)
      return h(
        "p.panel",
        {},
        table.isGm && table.canAct ? "No heroes yet. Add one under Heroes." : "The hero has not arrived yet.",
      );
    const moves = this.#moves(hero);
    if (this.#sheet?.during !== runningFight(hero)?.id) this.#sheet = null;
    const lines = table.story.filter(({ data }) => data.actor === hero.id).slice(-DIALOG_LINES);
    return [
      this.#picker(hero),
      h(
        "div.battle",
        {},
        arena(hero, table.elapsedMs),
        h(
          "div.stack",
          {},
          h("div.dialog", {}, story("Dialog", lines)),
          table.canAct && [this.#menu(moves), this.#extras(moves)],
        ),
      ),
      this.#sheet && this.#drawSheet(this.#sheet, moves),
    ];
  }

  /** @param {Hero} hero */
  #picker(hero) {
    const { heroes } = this.table.view.state;
    const pick = (/** @type {string} */ id) => {
      this.#chosen = id;
      this.table.redraw();
    };
    return (
      !this.table.actor &&
      heroes.length > 1 &&
      choice(
        "Hero",
        heroes.map(({ id, name }) => [id, name]),
        { current: hero.id, pick },
      )
    );
  }

  /** @param {Moves} moves */
  #menu({ hero, show, play }) {
    if (!runningFight(hero)) {
      return h(
        "div.menu",
        {},
        button("New fight", () => show({ name: "fight" }), { icon: "swords", "data-move": "attack" }),
        button("Goods", () => show({ name: "bag" }), { icon: "backpack", "data-move": "item" }),
      );
    }
    return h(
      "div.menu",
      { role: "group", "aria-label": "Fight menu" },
      hero.menu.map(({ id, label, icon }) =>
        button(label, () => (OPENS[id] ? show({ name: OPENS[id] }) : play({ type: id })), {
          key: id,
          icon,
          "data-move": id,
        }),
      ),
    );
  }

  /** @param {Moves} moves */
  #extras({ hero, play }) {
    const clock = runningFight(hero)?.clock;
    return h(
      "div.row",
      {},
      clock?.running === false && button("Restart the clock", () => play({ type: "resume" }), { icon: "clock" }),
      clock?.running && this.table.isGm && button("Pause", () => play({ type: "pause" }), { icon: "clock" }),
      !clock && this.table.isGm && button("Rest", () => play({ type: "rest" })),
      soundSwitch(() => this.table.redraw()),
    );
  }

  /**
   * @param {Sheet} shown
   * @param {Moves} moves
   */
  #drawSheet({ name, item, recall }, moves) {
    const card = moves.hero.bag.find((each) => each.name === item);
    if (card) return itemCard(card, moves);
    switch (name) {
      case "tackle":
        return checklist(moves, recall);
      case "potions":
        return potions(moves);
      case "powers":
        return powers(moves);
      case "escape":
        return confirmEscape(moves);
      case "fight":
        return sheet(
          { title: "New fight", back: () => moves.show(null), problem: this.table.problem?.message },
          fightForm(this.table, moves.hero),
        );
      default:
        return bag(moves, this.table.problem?.message);
    }
  }
}
