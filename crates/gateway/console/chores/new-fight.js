// The two ways into a fight: a routine, or the form.

import { h } from "../dom.js";
import { form, panel, sheet } from "../widgets.js";
import { BLANK_PLAN, planFields, readPlan } from "./plan.js";
import { summary } from "./routines.js";
import { entry } from "./sheets.js";
import { runningFight } from "./view.js";

/** @import { Hero, Table } from "./view.js" */

/** @param {number} ms */
function wait(ms) {
  const minutes = Math.ceil(ms / 60_000);
  return [minutes >= 60 && `${Math.floor(minutes / 60)} h`, minutes % 60 && `${minutes % 60} min`]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Table} table
 * @param {Hero} hero
 */
export function routinesOnOffer(table, hero) {
  const { routines } = table.view.state;
  // Time passing sends no new view, so the card's own `reason` would still forbid it tomorrow.
  const now = Date.parse(table.view.now) + table.elapsedMs;
  const entries = routines.map((routine) => {
    const readyAt = hero.routines.find(({ id }) => id === routine.id)?.ready_at;
    const leftMs = readyAt ? Date.parse(readyAt) - now : 0;
    const rest = leftMs > 0 ? `Ready again in ${wait(leftMs)}` : null;
    const note = [summary(routine), table.isGm && rest && `${rest} for ${hero.name}`].filter(Boolean).join(" · ");
    return entry({ id: routine.id, icon: "scroll", title: routine.name, note, reason: table.isGm ? null : rest }, () =>
      table.send({ type: "start_fight", actor: hero.id, routine: routine.id }),
    );
  });
  return routines.length > 0 && panel(`Start a routine for ${hero.name}`, entries);
}

/**
 * @param {Table} table
 * @param {Hero} hero
 * @param {() => void} close
 */
export function newFight(table, hero, close) {
  /** @param {Record<string, string>} fields */
  async function start(fields) {
    if (await table.send({ type: "start_fight", actor: hero.id, ...readPlan(fields, table.isGm) })) close();
  }
  const busy = runningFight(hero);
  return sheet(
    { title: `New fight for ${hero.name}`, cy: "new-fight", back: close, problem: table.problem?.message },
    form(
      start,
      planFields(BLANK_PLAN, table.isGm),
      h(
        "p.reason.whole",
        { role: "status" },
        busy && `${hero.name} is fighting ${busy.beast.name}. This one can start when that is over.`,
      ),
      h("button.primary.large", { disabled: Boolean(busy) }, "Fight!"),
    ),
  );
}
