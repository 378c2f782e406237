// Pauses and deadlines. None leaves a timer behind, so Node can exit once a game is closed.

import { offline } from "./problem.js";

/** @import { Problem } from "./problem.js" */

/** How long an answer may take. */
export const TIMEOUT_MS = 10_000;
/** How long `connect` and `join` go on trying. */
export const GIVE_UP_MS = 30_000;
const FIRST_BACKOFF_MS = 100;
const MAX_BACKOFF_MS = 4000;

/**
 * The wait before another try. It is random, so that a restarted server does not meet every client at once.
 * @param {number} failures
 * @param {Problem | null} problem
 */
export const backoffMs = (failures, problem) =>
  (problem?.fields.retry_ms ?? 0) + Math.min(FIRST_BACKOFF_MS * 2 ** failures, MAX_BACKOFF_MS) * (0.5 + Math.random());

/**
 * Resolves after `ms`, or as soon as `signal` aborts.
 * @param {number} ms
 * @param {AbortSignal} signal
 */
export const pause = (ms, signal) => within(ms, signal, () => new Promise(() => {})).catch(() => {});

/**
 * Runs `work`, and rejects as `offline` after `ms` or when `signal` aborts.
 * @template T
 * @param {number} ms
 * @param {AbortSignal} signal
 * @param {(signal: AbortSignal) => Promise<T>} work
 * @returns {Promise<T>}
 */
export async function within(ms, signal, work) {
  if (signal.aborted) throw offline(signal.reason);
  const inner = new AbortController();
  const abort = () => inner.abort();
  const timer = setTimeout(abort, ms);
  signal.addEventListener("abort", abort);
  try {
    return await new Promise((resolve, reject) => {
      inner.signal.addEventListener("abort", () => reject(offline(signal.reason ?? `No answer in ${ms} ms.`)));
      work(inner.signal).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  }
}
