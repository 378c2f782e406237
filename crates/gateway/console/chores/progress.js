// A fight's chores as they stand, and a GM's say over them: approving, sending back and reopening.

import { icon } from "../art/icons.js";
import { h } from "../dom.js";
import { button, panel, sheet } from "../widgets.js";
import { runningFight } from "./view.js";

/** @import { Chore, Fight, Hero, Table } from "./view.js" */

const STATUSES = {
  open: { icon: "swords", words: "To do" },
  claimed: { icon: "clock", words: "Waiting for approval" },
  done: { icon: "check", words: "Done" },
  recalled: { icon: "undo", words: "Back on the board" },
};

/** @type {Record<string, [string, string][]>} A GM's commands and their labels, by the chore's status. */
const VERDICTS = {
  claimed: [
    ["reject", "Not yet"],
    ["approve", "Approve"],
  ],
  done: [["reopen_chore", "Reopen"]],
};

/**
 * @param {Table} table
 * @param {Hero} hero
 * @param {Fight} fight
 * @param {Chore} chore
 */
function choreRow(table, hero, fight, { id, name, status }) {
  const canJudge = table.isGm && table.canAct && fight.status === "running";
  const verdict = (/** @type {[string, string]} */ [type, label]) =>
    button(label, () => table.send({ type, actor: hero.id, fight: fight.id, chore: id }), {
      key: type,
      look: type === "approve" ? "primary" : undefined,
      "aria-label": `${label}: ${name}`,
    });
  return h(
    "li.chore",
    { key: id, "data-status": status },
    icon(STATUSES[status].icon),
    h("span", {}, h("strong", {}, name), h("small", {}, STATUSES[status].words)),
    canJudge && VERDICTS[status]?.map(verdict),
  );
}

/**
 * @param {Table} table
 * @param {Hero} hero
 */
export function progress(table, hero) {
  const fight = runningFight(hero);
  const rows = fight?.chores.map((chore) => choreRow(table, hero, fight, chore));
  return rows && panel("Chores", h("ul", {}, rows));
}

/** @param {Hero} hero */
export const claims = (hero) => runningFight(hero)?.chores.filter(({ status }) => status === "claimed") ?? [];

/**
 * Every hero's claims. One that is settled keeps its row, so the next does not slide under the finger.
 * @param {Table} table
 * @param {() => void} close
 */
export function approvals(table, close) {
  /** @type {Set<string>} */
  const listed = new Set();

  /** @param {Hero} hero */
  function section(hero) {
    const { fight } = hero;
    if (!fight) return null;
    for (const { id } of claims(hero)) listed.add(`${fight.id} ${id}`);
    const chores = fight.chores.filter(({ id }) => listed.has(`${fight.id} ${id}`));
    const rows = chores.map((chore) => choreRow(table, hero, fight, chore));
    const title = fight.status === "won" ? `${hero.name} has won` : hero.name;
    return rows.length > 0 && h("section", { key: hero.id }, h("h3", {}, title), h("ul", {}, rows));
  }

  return () => {
    const sections = table.view.state.heroes.map(section).filter(Boolean);
    return sheet(
      { title: "To approve", back: close, problem: table.problem?.message },
      sections.length > 0 ? sections : h("p", {}, "No chore is waiting for you."),
    );
  };
}
