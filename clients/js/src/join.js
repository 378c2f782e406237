// Taking a seat.

import { currentToken, requestJson } from "./http.js";
import { newKey } from "./outbox.js";
import { Problem } from "./problem.js";
import { GIVE_UP_MS, TIMEOUT_MS, backoffMs, pause, within } from "./waiting.js";

/** @type {typeof import("skald-client").join} */
export async function join({ url, code, kind, name, token = "", key = newKey(), signal }) {
  signal ??= AbortSignal.timeout(GIVE_UP_MS);
  const post = { url, path: "/v1/join", method: "POST", body: JSON.stringify({ code, kind, name }), key };
  for (let failures = 0, renew = false; ; failures++) {
    try {
      return await within(TIMEOUT_MS, signal, async (signal) =>
        requestJson({ ...post, token: await currentToken(token, renew), signal }, "token"),
      );
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      renew = error.status === 401 && typeof token === "function" && !renew;
      // Someone who has mistyped too many codes should be told, not kept waiting.
      if (!renew && (!error.transient || error.status === 429)) throw error;
      await pause(backoffMs(failures, error), signal);
      if (signal.aborted) throw error;
    }
  }
}
