// The initiative list. It shows nothing of sides.

import { icon } from "../art/icons.js";
import { h } from "../dom.js";
import { bar, button, valueOf } from "../widgets.js";

/** @import { Combatant, Condition, Table } from "./view.js" */

/** A longer list has tighter rows. */
const CROWD = 10;

/** Scrolls the list, and not the page, until whoever is up is in sight. */
function scrollToActive() {
  const row = document.querySelector(".order > [aria-current=true]");
  const list = row?.parentElement;
  if (!row || !list) return;
  const [inner, outer] = [row.getBoundingClientRect(), list.getBoundingClientRect()];
  const [top, bottom] = [Math.max(outer.top, 0), Math.min(outer.bottom, innerHeight)];
  if (inner.top < top || inner.bottom > bottom) list.scrollTop += inner.top - top - Math.max(0, bottom - top) / 4;
}

export class Order {
  /** @type {string | null} Who was up when it was last drawn. */
  #active = null;
  #table;
  #targets;
  #edit;

  /**
   * @param {Table} table
   * @param {import("./damage.js").Targets} targets
   * @param {(combatant: Combatant) => void} edit
   */
  constructor(table, targets, edit) {
    this.#table = table;
    this.#targets = targets;
    this.#edit = edit;
  }

  /**
   * @param {Combatant} bearer
   * @param {Condition} condition
   * @param {boolean} isMine
   */
  #condition(bearer, { name, level, until, concentration_of: caster }, isMine) {
    const nameOf = (/** @type {string} */ id) =>
      this.#table.view.state.combatants.find((other) => other.id === id)?.name ??
      until?.vacancy?.name ??
      "someone gone";
    const notes = [
      level && `level ${level}`,
      until &&
        `to the ${until.edge} of ${nameOf(until.turn_of)}'s turn${until.rounds > 1 ? `, in ${until.rounds} rounds` : ""}`,
      caster && `held by ${nameOf(caster)}`,
    ];
    const remove = () => this.#table.send({ type: "remove_condition", combatant: bearer.id, condition: name });
    return h(
      "span.tag.condition",
      {},
      [name, ...notes].filter(Boolean).join(" · "),
      isMine && button(null, remove, { icon: "cross", "aria-label": `End ${name} on ${bearer.name}` }),
    );
  }

  /**
   * It is sent as typed, so that a slip is refused and does not clear the initiative.
   * @param {Combatant} it
   */
  #initiativeBox({ id, name, initiative }) {
    const onchange = (/** @type {Event} */ event) =>
      this.#table.send({ type: "update_combatant", combatant: id, initiative: valueOf(event).trim() || null });
    return h("input.initiative", {
      inputmode: "decimal",
      autocomplete: "off",
      "aria-label": `Initiative of ${name}`,
      current: initiative,
      onchange,
    });
  }

  /**
   * @param {Combatant} it
   * @param {Combatant | undefined} above
   */
  #tieBreaker(it, above) {
    if (it.initiative === null || it.initiative !== above?.initiative) return null;
    const label = `Move ${it.name} ahead of ${above.name}`;
    const move = () => this.#table.send({ type: "move_combatant", combatant: it.id, before: above.id });
    return button(null, move, { icon: "back", look: "quiet.tie", "aria-label": label, title: label });
  }

  /**
   * @param {Combatant} it
   * @param {Combatant | undefined} above
   */
  #row(it, above) {
    const { canAct, isGm, actor, view } = this.#table;
    const { id, name, hp, max_hp, health, death_saves: saves } = it;
    const isMine = canAct && view.state.status === "running" && (isGm || actor === id);
    return h(
      "li",
      { key: id, "aria-current": id === this.#active, "data-health": health },
      isMine ? this.#initiativeBox(it) : h("span.initiative", {}, it.initiative ?? "–"),
      h(
        "div.who",
        {},
        h(
          "label",
          {},
          isMine && isGm && this.#targets.checkbox(it),
          icon(it.pc ? "person" : "monster"),
          h("strong", {}, name),
        ),
        typeof it.ac === "number" && h("small", {}, `AC ${it.ac}`),
        isMine && isGm && this.#tieBreaker(it, above),
        it.hidden && h("span.tag", {}, "hidden"),
        (health !== "healthy" || hp === undefined) && h("span.tag", { "data-health": health }, health),
        Boolean(it.temp_hp) && h("span.tag", {}, `+${it.temp_hp} temp HP`),
        it.pc && health === "down" && saves && h("span.tag", {}, `${saves.successes} saved, ${saves.failures} failed`),
        it.conditions.map((each) => this.#condition(it, each, isMine)),
      ),
      typeof hp === "number" && bar("HP", name, hp, max_hp ?? hp),
      isMine && button("Edit", () => this.#edit(it), { look: "quiet", "aria-label": `Edit ${name}` }),
    );
  }

  /** @param {string | null} active Who is shown as up. */
  draw(active) {
    const { combatants } = this.#table.view.state;
    if (active !== this.#active) requestAnimationFrame(scrollToActive);
    this.#active = active;
    if (combatants.length === 0) return h("p.hint", {}, "Nobody is here yet.");
    return h(
      "ol.order",
      { "aria-label": "Initiative order", tabindex: 0, "data-crowd": combatants.length > CROWD },
      combatants.map((it, place) => this.#row(it, combatants[place - 1])),
    );
  }
}
