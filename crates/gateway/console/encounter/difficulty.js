// The difficulty indicator, and the breakdown panel that it opens.

import { h } from "../dom.js";
import { button, choice, select, sheet } from "../widgets.js";
import { RATINGS, budgets } from "./view.js";

/** @import { Difficulty, Share, Table } from "./view.js" */

/**
 * @param {Difficulty} difficulty
 * @param {() => void} open
 */
export function indicator(difficulty, open) {
  const { visible, tier } = difficulty;
  const steps = budgets(difficulty).map(([name]) => name);
  const pips = steps.map((_, place) => h("span", { "data-lit": place <= steps.indexOf(tier ?? "") }));
  return (
    visible &&
    button([h("span.pips", {}, pips), tier ?? "–"], open, {
      look: "indicator",
      "aria-label": `Difficulty: ${tier ?? "none"}`,
      "aria-haspopup": "dialog",
    })
  );
}

/**
 * @param {Table} table
 * @param {Difficulty} difficulty
 * @param {() => void} back
 */
export function breakdown(table, difficulty, back) {
  const { tier, fits, enemy_xp, allied_xp, net_xp, multiplier, adjusted_xp } = difficulty;
  const disabled = !table.canAct;

  /** @param {string} combatant */
  async function toggle(combatant) {
    await table.send({ type: "toggle_side", combatant });
    // The row has moved to the other column, and the keyboard follows it.
    document.getElementById(`side-${combatant}`)?.focus();
  }

  /**
   * @param {string} title
   * @param {Share[]} shares
   * @param {string} other
   */
  const column = (title, shares, other) =>
    h(
      "section",
      { "aria-label": title },
      h("h3", {}, title),
      h(
        "ul",
        {},
        shares.map(({ id, name, level, cr, xp }) =>
          h(
            "li",
            { key: id },
            h(
              "span",
              {},
              h("strong", {}, name),
              h("small", {}, [level && `Level ${level}`, cr && `${xp} XP`].filter(Boolean).join(" · ")),
            ),
            select(RATINGS, {
              "aria-label": `CR of ${name}`,
              current: cr,
              disabled,
              pick: (picked) => table.send({ type: "update_combatant", combatant: id, cr: picked || null }),
            }),
            button(null, () => toggle(id), {
              id: `side-${id}`,
              icon: other === "Enemy" ? "next" : "back",
              "aria-label": `Move ${name} to ${other}`,
              title: `Move to ${other}`,
              disabled,
            }),
          ),
        ),
      ),
    );

  const sum = `${enemy_xp} enemy XP − ${allied_xp} allied XP = ${net_xp}${multiplier === 1 ? "" : `, × ${multiplier} = ${adjusted_xp}`}`;
  return sheet(
    { title: "Difficulty", cy: "breakdown", back, problem: table.problem?.message },
    h(
      "div.row",
      {},
      h(
        "p.verdict",
        { role: "status" },
        h("strong", {}, tier ?? "–"),
        h("small", {}, sum, fits && `, within the ${fits} budget`),
      ),
      choice("Edition", [["2024"], ["2014"]], {
        current: difficulty.edition,
        disabled,
        pick: (edition) => table.send({ type: "set_edition", edition }),
      }),
    ),
    h(
      "dl.budgets",
      {},
      budgets(difficulty).map(([name, xp]) =>
        h("div", { key: name, "data-lit": name === tier }, h("dt", {}, name), h("dd", {}, `${xp} XP`)),
      ),
    ),
    h("p", {}, difficulty.explanation),
    h("div.sides", {}, column("Party", difficulty.party, "Enemy"), column("Enemy", difficulty.enemy, "Party")),
  );
}
