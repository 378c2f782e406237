// A hero's screen: the arena, the dialog, the menu, and which sheet is open.

import { h } from "../dom.js";
import { followStories } from "../scrolling.js";
import { button, story } from "../widgets.js";
import { arena } from "./arena.js";
import { bag, itemCard } from "./bag.js";
import { cue, soundSwitch } from "./cues.js";
import { newFight, routinesOnOffer } from "./new-fight.js";
import { heroPicker, shownHero } from "./picker.js";
import { approvals, claims, progress } from "./progress.js";
import { purse } from "./purse.js";
import { checklist, confirmCancel, confirmEscape, potions, powers } from "./sheets.js";
import { sheetSlot } from "./slot.js";
import { Stakes, rewardNote } from "./stakes.js";
import { current, runningFight } from "./view.js";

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
 * @property {(command: Command) => Promise<void>} play Closes the sheet, and sends the command for this hero and fight.
 * @property {(hands: string[]) => unknown} equip
 */

const DIALOG_LINES = 4;

/** @type {Record<string, string>} The sheet that each button of the menu opens. */
const OPENS = { attack: "tackle", powers: "powers", item: "bag", "run-away": "escape" };

/** @type {Record<string, (moves: Moves) => import("../dom.js").Child>} */
const LISTS = { potions, powers, escape: confirmEscape, cancel: confirmCancel };

export class Battle {
  /** @type {Sheet & { during?: string } | null} It closes with `during`, the fight that it was opened in. */
  #sheet = null;
  /** The sheets that may hold a draft. They stay open whatever the fight does. */
  #forms;
  #stakes;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.#forms = sheetSlot(table);
    this.#stakes = new Stakes(table);
  }

  /** @param {Told} told */
  hear(told) {
    const isShown = told.data.actor === shownHero(this.table)?.id;
    // The dialog is a few lines high, and a swipe over it was most likely meant for the page.
    if (isShown) followStories();
    if (isShown || (this.table.isGm && told.type === "ChoreClaimed")) cue(told);
  }

  /** @param {Hero} hero */
  #moves(hero) {
    const { table } = this;
    const fight = runningFight(hero)?.id;
    /** @type {Moves} */
    const moves = {
      hero,
      canEquip: table.isGm && !fight,
      show: (shown) => {
        this.#sheet = shown && { ...shown, during: fight };
        table.redraw();
      },
      play: async (command) => {
        moves.show(null);
        // With the fight's id, a tap that is sent late cannot land in the next fight.
        const answer = await table.send({ ...command, actor: hero.id, fight });
        if (answer?.events.some(({ type }) => type === "ChorePickRequested"))
          moves.show({ name: "tackle", recall: command });
      },
      equip: (hands) => table.send({ type: "equip", actor: hero.id, hands }),
    };
    return moves;
  }

  draw() {
    const hero = shownHero(this.table);
    if (!hero || this.#sheet?.during !== runningFight(hero)?.id) this.#sheet = null;
    return [
      this.#toolbar(),
      hero ? this.#battle(this.#moves(hero)) : h("p.panel", {}, this.#whyNoHero()),
      this.#forms.draw() ?? (hero && this.#sheet && this.#drawSheet(this.#sheet, this.#moves(hero))),
    ];
  }

  #whyNoHero() {
    const { actor, isGm, canAct, view } = this.table;
    if (!actor && view.state.heroes.length > 0) return "That hero is not in the household. Choose another.";
    return isGm && canAct ? "No heroes yet. Add one under Heroes." : "The hero has not arrived yet.";
  }

  #toolbar() {
    const { table } = this;
    const { heroes } = table.view.state;
    const waiting = heroes.flatMap(claims).length;
    const approve =
      table.isGm &&
      table.canAct &&
      heroes.some((hero) => hero.fight?.approval) &&
      button(`To approve: ${waiting}`, () => this.#forms.open((close) => approvals(table, close)), {
        icon: "check",
        "data-due": waiting > 0,
      });
    const picker = heroPicker(table);
    return (picker || approve) && h("div.row.household", {}, picker, approve);
  }

  /** @param {Moves} moves */
  #battle(moves) {
    const { table } = this;
    const { hero } = moves;
    const lines = table.story.filter(({ data }) => data.actor === hero.id).slice(-DIALOG_LINES);
    const reward = hero.fight && rewardNote(hero.fight, this.#stakes.of(hero.fight));
    return h(
      "div.battle",
      {},
      arena(hero, { elapsedMs: table.elapsedMs, reward, control: table.canAct && this.#clockSwitch(moves) }),
      h(
        "div.stack",
        {},
        h("div.dialog", {}, story("Dialog", lines)),
        table.canAct && this.#menu(moves),
        progress(table, hero),
        table.canAct && [!runningFight(hero) && routinesOnOffer(table, hero), this.#extras(moves)],
      ),
    );
  }

  /** @param {Moves} moves */
  #menu({ hero, show, play }) {
    const { table } = this;
    if (!runningFight(hero)) {
      const plan = () => this.#forms.open((close) => () => newFight(table, current(table, hero), close));
      const openPurse = () => this.#forms.open((close) => purse(table, hero, close));
      return h(
        "div.menu",
        {},
        button("New fight", plan, { icon: "swords", "data-move": "attack" }),
        button("Goods", () => show({ name: "bag" }), { icon: "backpack", "data-move": "item" }),
        button("Purse and rewards", openPurse, { icon: "sun", "data-move": "purse" }),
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
  #clockSwitch({ hero, play }) {
    const fight = runningFight(hero);
    if (!fight?.chores.some(({ status }) => status === "open")) return null;
    if (!fight.clock.running) return button("Restart the clock", () => play({ type: "resume" }));
    return this.table.isGm && button("Pause", () => play({ type: "pause" }));
  }

  /** @param {Moves} moves */
  #extras({ hero, show, play }) {
    return h(
      "div.row",
      {},
      this.table.isGm &&
        (runningFight(hero)
          ? button("Call off the fight", () => show({ name: "cancel" }), { key: "cancel" })
          : button("Rest", () => play({ type: "rest" }), { key: "rest" })),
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
    if (name === "tackle") return checklist(moves, recall);
    return LISTS[name]?.(moves) ?? bag(moves, this.table.problem?.message);
  }
}
