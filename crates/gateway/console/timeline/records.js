// Finds where a game's records begin and end. Only its log says, since events do not name their record.

/**
 * @param {ReadableStream<string>} text
 * @returns {AsyncGenerator<string>}
 */
async function* linesOf(text) {
  const reader = text.getReader();
  try {
    for (let rest = "", read; !(read = await reader.read()).done;) {
      const lines = (rest + read.value).split("\n");
      rest = lines.pop() ?? "";
      yield* lines;
    }
  } finally {
    await reader.cancel();
  }
}

/**
 * The game's version before and after the record that holds `version`. It reads no more of the log than that.
 * @param {import("../api.js").Api} api
 * @param {string} game
 * @param {number} version
 * @param {AbortSignal} signal
 */
export async function recordAround(api, game, version, signal) {
  const { body } = await api.fetch("GET", `/v1/games/${game}/log`, { signal });
  let before = 0;
  if (body)
    for await (const line of linesOf(body.pipeThrough(new TextDecoderStream()))) {
      const after = before + (JSON.parse(line).events?.length ?? 0);
      if (after >= version) return { before, after };
      before = after;
    }
  throw new Error("The game's history was cut short.");
}
