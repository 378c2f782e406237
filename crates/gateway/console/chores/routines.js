// The GM's page of routines.

import { h } from "../dom.js";
import { button, field, form, idFor, panel, sheet } from "../widgets.js";
import { BLANK_PLAN, planFields, readPlan } from "./plan.js";
import { removal } from "./removal.js";
import { entry } from "./sheets.js";
import { sheetSlot } from "./slot.js";
import { inWords } from "./stakes.js";

/** @import { Plan, Routine, Table } from "./view.js" */

/** @param {Plan} plan */
export const summary = ({ chores, reward, approval }) =>
  [chores.length === 1 ? "1 chore" : `${chores.length} chores`, inWords(reward) || "no reward", approval && "approval"]
    .filter(Boolean)
    .join(" · ");

/**
 * @param {Table} table
 * @param {Plan & Partial<Routine>} routine A new one has no id.
 * @param {() => void} close
 */
function editor(table, routine, close) {
  const remover = removal(() => table.redraw());
  const remove = async () => (await table.send({ type: "remove_routine", id: routine.id })) && close();

  /** @param {Record<string, string>} fields */
  async function save(fields) {
    const { name = "" } = fields;
    const id = routine.id ?? idFor(name, table.view.state.routines);
    if (await table.send({ type: "save_routine", id, name, ...readPlan(fields, true) })) close();
  }

  return () =>
    sheet(
      { title: routine.id ? "Edit a routine" : "New routine", back: close, problem: table.problem?.message },
      form(
        save,
        field("Name", "name", { required: true, value: routine.name }),
        planFields(routine, true),
        h("button.primary.large", {}, "Save"),
      ),
      routine.id && remover(`Remove ${routine.name}? A fight that has begun goes on.`, remove),
    );
}

/** @param {Table} table */
export function openRoutines(table) {
  const sheets = sheetSlot(table);
  const edit = (/** @type {Plan} */ routine) => sheets.open((close) => editor(table, routine, close));
  const row = (/** @type {Routine} */ routine) =>
    entry({ id: routine.id, icon: "scroll", title: routine.name, note: summary(routine) }, () => edit(routine));

  const draw = () => [
    panel(
      "Routines",
      h("p.hint", {}, "A routine is a fight that you keep. Each hero can start it once in 20 hours, for its reward."),
      h("div.entries", {}, table.view.state.routines.map(row)),
      h(
        "div.row",
        {},
        button("New routine", () => edit(BLANK_PLAN), { look: "primary" }),
      ),
    ),
    sheets.draw(),
  ];
  return { draw };
}
