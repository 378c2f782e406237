// The sheet that renames a game and, for the admin, deletes it.

import { h } from "../dom.js";
import { explain, submittingForm } from "../input/faults.js";
import { link } from "../place.js";
import { Problem } from "../skald-client/index.js";
import { button, field, form, sheet } from "../widgets.js";

/**
 * @param {import("../table.js").Table} table
 * @param {{ name: string, mayDelete: boolean, renamed: (name: string) => void, back: () => void }} options
 * @returns {import("../table.js").Screen}
 */
export function openSettings(table, { name, mayDelete, renamed, back }) {
  const path = `/v1/games/${table.view.id}`;
  let isAsking = false;
  let problem = "";

  /** @param {() => Promise<void>} work */
  async function attempt(work) {
    const origin = submittingForm();
    problem = "";
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      const { text, isShown } = explain(error, origin);
      if (!isShown) problem = text;
    }
    table.redraw();
  }

  /** @param {Record<string, string>} fields */
  const rename = (fields) =>
    attempt(async () => {
      renamed((await table.api.put(`${path}/name`, { name: fields.name ?? "" })).name);
      back();
    });

  const erase = () =>
    attempt(async () => {
      await table.api.fetch("DELETE", path).catch((error) => {
        // An earlier try worked, and its answer was lost.
        if (error.code !== "not_found") throw error;
      });
      location.replace(link({}));
    });

  const ask = (/** @type {boolean} */ asks) => {
    [isAsking, problem] = [asks, ""];
    table.redraw();
  };

  const draw = () =>
    isAsking
      ? sheet(
          { title: "Delete this game?", back: () => ask(false), problem },
          h("p", {}, `“${name}” and its whole story will be erased for everyone. This cannot be undone.`),
          h("p.hint", {}, "To keep a copy, export it from the Timeline first. Its forks stay."),
          button("Delete for good", erase, { look: "danger" }),
        )
      : sheet(
          { title: "This game", back, problem },
          form(rename, field("Name", "name", { required: true, value: name }), h("button.primary", {}, "Rename")),
          mayDelete &&
            h(
              "div.row",
              {},
              button("Delete the game", () => ask(true), { look: "danger" }),
            ),
        );
  return { draw };
}
