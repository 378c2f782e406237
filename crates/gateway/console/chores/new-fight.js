// The form that sets a beast and its chores. A blank field takes the server's default.

import { h } from "../dom.js";
import { field, form, number } from "../widgets.js";

/**
 * @param {import("./view.js").Table} table
 * @param {import("./view.js").Hero} hero
 */
export function fightForm(table, hero) {
  /** @param {Record<string, string>} fields */
  function start({ name, attack, minutes, chores = "", xp, gp, ap }) {
    const names = chores
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    return table.send({
      type: "start_fight",
      actor: hero.id,
      beast: { name, attack: number(attack), minutes: number(minutes) },
      chores: names.map((chore, place) => ({ id: `c${place + 1}`, name: chore })),
      reward: xp || gp || ap ? { xp: number(xp), gp: number(gp), ap: number(ap) } : undefined,
    });
  }
  return form(
    start,
    field("Beast", "name", { required: true, value: "Dust Bunny" }),
    field("Attack", "attack", { type: "number" }),
    field("Minutes", "minutes", { type: "number" }),
    h("label.field.whole", {}, "Chores, one on each line", h("textarea", { name: "chores", rows: 4, required: true })),
    table.isGm && ["XP", "GP", "AP"].map((unit) => field(`${unit} reward`, unit.toLowerCase(), { type: "number" })),
    h("button.primary.large", {}, "Fight!"),
  );
}
