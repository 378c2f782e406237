// Saves a game's log, or anything else, as a file.

/**
 * @param {string} name
 * @param {Blob} file
 */
export function saveFile(name, file) {
  const anchor = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

/** @param {{ id: string, kind: string }} game */
export const logName = ({ id, kind }) => `${kind}-${id}.jsonl`;

/**
 * @param {import("./api.js").Api} api
 * @param {{ id: string, kind: string }} game
 */
export async function saveLog(api, game) {
  saveFile(logName(game), await (await api.fetch("GET", `/v1/games/${game.id}/log`)).blob());
}
