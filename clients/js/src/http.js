// Requests, and telling Skald's answers from a proxy's.

import { Problem, offline } from "./problem.js";

/** @import * as api from "skald-client" */

/**
 * @param {string | URL} url The server, which may lie under a path.
 * @param {string} path
 */
export function address(url, path) {
  const base = new URL(url, globalThis.location?.href);
  if (!/^https?:$/.test(base.protocol)) throw new TypeError("`url` must begin with http:// or https://.");
  return base.origin + base.pathname.replace(/\/+$/, "") + path;
}

/**
 * @param {api.Token} token
 * @param {boolean} renew
 */
export const currentToken = async (token, renew) => (typeof token === "function" ? token({ renew }) : token);

/** @type {typeof api.request} */
export async function request({ url, path, token, method = "GET", body, key, signal }) {
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (key) headers.set("Idempotency-Key", key);
  const answer = await fetch(address(url, path), { method, headers, body, signal, cache: "no-store" }).catch((error) =>
    Promise.reject(offline(error)),
  );
  if (answer.ok) return answer;
  const fields = await answer.json().catch(() => null);
  if (!`${fields?.type}`.startsWith("urn:skald:problem:")) throw offline(`HTTP ${answer.status}, not from Skald.`);
  const seconds = Number(answer.headers.get("Retry-After"));
  throw new Problem(seconds > 0 ? { retry_ms: seconds * 1000, ...fields } : fields);
}

/**
 * The JSON of a success.
 * @param {api.RequestOptions} options
 * @param {string} field One that Skald's answer has. A captive portal says 200 too.
 */
export async function requestJson(options, field) {
  const body = await (await request(options)).json().catch(() => null);
  if (body?.[field] === undefined) throw offline("The answer is not Skald's.");
  return body;
}
