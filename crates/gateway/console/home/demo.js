// Offers the ready-made games, and makes one by the same routes as any client.

import { h } from "../dom.js";
import { KINDS } from "../kinds.js";
import { button } from "../widgets.js";

/** @param {(name: string, kind: import("../table.js").Kind) => unknown} start */
export const demos = (start) =>
  h(
    "div.demos",
    {},
    Object.entries(KINDS).map(([name, kind]) =>
      h(
        "section.panel.demo",
        { key: name },
        kind.picture(),
        h("h2", {}, kind.title),
        h("p", {}, kind.pitch),
        button(`Try the ${kind.title.toLowerCase()}`, () => start(name, kind), { look: "primary" }),
      ),
    ),
  );

/**
 * @param {import("../api.js").Api} api
 * @param {string} name The kind's.
 * @param {import("../table.js").Kind} kind
 * @returns {Promise<{ id: string, token?: string }>}
 */
export async function startDemo(api, name, { demo }) {
  const { id } = await api.post("/v1/games", { kind: name, name: demo.name });
  for (const command of demo.commands) await api.post(`/v1/games/${id}/commands`, command);
  if (!demo.player) return { id };
  const { token } = await api.post(`/v1/games/${id}/tokens`, { role: "player", actor: demo.player });
  return { id, token };
}
