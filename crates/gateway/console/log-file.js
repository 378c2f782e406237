// Saves a game's log as a file.

/**
 * @param {import("./api.js").Api} api
 * @param {{ id: string, kind: string }} game
 */
export async function saveLog(api, { id, kind }) {
  const file = await (await api.fetch("GET", `/v1/games/${id}/log`)).blob();
  const anchor = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: `${kind}-${id}.jsonl`,
  });
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}
