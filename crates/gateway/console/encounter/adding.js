// Adding combatants: from the bestiary, or by hand.

import { h } from "../dom.js";
import { button, choice, field, form, idFor, number, panel, tick, valueOf } from "../widgets.js";
import { RATINGS } from "./view.js";

/** @import { Table } from "./view.js" */

const MOST_SHOWN = 6;

/** @param {Table} table */
export function bestiary(table) {
  /** @type {{ name: string, cr: string, max_hp: number, ac: number }[]} */
  let found = [];
  let [query, note, count, hidden] = ["", "", 1, false];

  /** @param {Event} event */
  async function search(event) {
    const asked = (query = valueOf(event).trim());
    const answer = asked
      ? await table.api.get(`/v1/bestiary?${new URLSearchParams({ q: asked })}`).catch((error) => ({ error }))
      : {};
    if (asked !== query) return;
    found = answer.monsters ?? [];
    note = answer.error?.message ?? (asked && `${found.length} found`);
    table.redraw();
  }

  const draw = () =>
    panel(
      "Bestiary",
      h(
        "div.row",
        {},
        field("Search", "q", { type: "search", oninput: search, placeholder: "goblin, dragon…" }),
        field("How many", "count", {
          type: "number",
          value: 1,
          oninput: (/** @type {Event} */ event) => void (count = number(valueOf(event)) ?? 1),
        }),
        tick("Add hidden", { onchange: () => void (hidden = !hidden) }),
      ),
      h("p.hint", { role: "status" }, note),
      found
        .slice(0, MOST_SHOWN)
        .map(({ name, cr, max_hp, ac }) =>
          button(
            h("span", {}, h("strong", {}, `Add ${name}`), h("small", {}, `CR ${cr} · ${max_hp} HP · AC ${ac}`)),
            () => table.send({ type: "add_combatant", monster: name, count, hidden }),
            { key: name, look: "entry", icon: "monster" },
          ),
        ),
    );
  return { draw };
}

/** @param {Table} table */
export function addForm(table) {
  /** @param {Record<string, string>} fields */
  const add = ({ name = "", pc, level, cr, max_hp, ac }) =>
    table.send({
      type: "add_combatant",
      id: pc && idFor(name, table.view.state.combatants),
      name,
      pc: Boolean(pc),
      level: number(level),
      cr,
      max_hp: number(max_hp),
      ac: number(ac),
    });
  return h(
    "details.panel",
    {},
    h("summary", {}, "Add a combatant by hand"),
    form(
      add,
      field("Name", "name", { required: true }),
      tick("Player character", { name: "pc" }),
      field("Level", "level", { type: "number" }),
      field("Max HP", "max_hp", { type: "number" }),
      field("AC", "ac", { type: "number" }),
      choice("Challenge", RATINGS, { name: "cr" }),
      h("button.primary", {}, "Add"),
    ),
  );
}
