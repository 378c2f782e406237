// The end of an encounter: what its XP is for, who gets it, and the way on to the next.

import { h } from "../dom.js";
import { button } from "../widgets.js";

/**
 * @param {string} title
 * @param {{ name: string, xp: number }[]} rows
 */
const ledger = (title, rows) =>
  h(
    "section",
    { "aria-label": title },
    h("h3", {}, title),
    rows.length === 0
      ? h("p.hint", {}, "Nobody")
      : h(
          "ul",
          {},
          rows.map(({ name, xp }) => h("li", {}, h("span", {}, name, " "), h("strong", {}, `${xp} XP`))),
        ),
  );

/** @param {import("./view.js").Table} table A GM's, once the encounter has ended. */
export function award(table) {
  /** @type {{ xp: number, share: number, defeated?: { name: string, xp: number }[] } | undefined} */
  const paid = table.story.findLast(({ type }) => type === "EncounterEnded")?.data;
  const party = table.view.state.combatants.filter(({ pc }) => pc);
  return h(
    "section.panel.award",
    { id: "award", "aria-label": "XP award", tabindex: -1 },
    h("h2", {}, paid ? `${paid.xp} XP earned` : "XP award"),
    paid &&
      h(
        "div.sides",
        {},
        paid.defeated && ledger("Defeated", paid.defeated),
        ledger(
          "Goes to",
          party.map(({ name }) => ({ name, xp: paid.share })),
        ),
      ),
    table.canAct &&
      h(
        "div.row",
        {},
        button("Next encounter", () => table.send({ type: "next_encounter" }), { icon: "swords", look: "primary" }),
        h("span.hint", {}, "The party and its allies stay as they are. The enemies leave."),
      ),
  );
}
