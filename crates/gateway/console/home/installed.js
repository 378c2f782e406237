// Lists the kinds that have no demo, and starts a game of one.

import { h } from "../dom.js";
import { SchemaForm } from "../forms/form.js";
import { caption, resolve } from "../forms/schema.js";
import { link } from "../place.js";
import { button, panel, sheet } from "../widgets.js";

/** @import { ListedKind } from "../generic/rules.js" */

/**
 * @param {ListedKind[]} kinds
 * @param {(kind: string) => unknown} start
 */
export function installedKinds(kinds, start) {
  const row = (/** @type {ListedKind} */ { kind, script, seats }) =>
    h(
      "li",
      { key: kind },
      h(
        "div",
        {},
        h("strong", {}, caption(kind)),
        h(
          "small",
          {},
          `${seats ? `Seats: ${seats.join(", ")}` : "Any players"} · ${script ? `script ${script.slice(0, 8)}` : "compiled"}`,
        ),
      ),
      button("New game", () => start(kind), { look: "primary", "aria-label": `New game of ${caption(kind)}` }),
    );
  return kinds.length > 0 && panel("Installed kinds", h("ul.games", {}, kinds.map(row)));
}

/**
 * The sheet that asks for a new game's name and setup.
 * @param {import("../api.js").Api} api
 * @param {string} kind
 * @param {() => void} redraw
 * @param {() => void} back
 * @returns {Promise<import("../table.js").Screen>}
 */
export async function newGame(api, kind, redraw, back) {
  const document = await api.get("/openapi.json");
  const setup = resolve(document.components.schemas[`${kind}.setup`], document);
  const hasSetup = Object.keys(setup.properties ?? {}).length > 0;
  const schema = {
    properties: { name: { type: "string" }, ...(hasSetup && { setup: { ...setup, title: "Setup" } }) },
    required: ["setup"],
  };
  const form = new SchemaForm(schema, { document, redraw }, async (fields) => {
    const { id } = await api.post("/v1/games", { ...fields, kind });
    location.assign(link({ game: id }));
  });
  return { draw: () => sheet({ title: `New game of ${caption(kind)}`, back }, form.draw("Start")) };
}
