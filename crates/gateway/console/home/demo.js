// Makes a ready-made game, by the same routes as any client.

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
