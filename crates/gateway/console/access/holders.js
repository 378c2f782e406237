// Who can get into a game: its live tokens and open codes, as the rows of a roster.

import { h } from "../dom.js";
import { everyPage } from "./listing.js";
import { listed, when } from "./roster.js";

/** @import { Entry } from "./roster.js" */

/**
 * @typedef {{ id: string, role: string, actor: string | null, issued_by: string | null, created_at: string | null,
 *   expires_at: string | null }} Grant
 * @typedef {Grant & { name: string | null }} Token
 * @typedef {Grant & { uses: number, uses_left: number }} Code
 * @typedef {{ tokens: Token[], codes: Code[], present: string[] }} Holders
 */

/** @type {Record<string, string>} */
export const ROLES = { player: "Player", spectator: "Spectator", gm: "Game master", auditor: "Auditor" };

/**
 * @param {import("../api.js").Api} api
 * @param {string} path The game's.
 * @returns {Promise<Holders>}
 */
export async function readHolders(api, path) {
  const [tokens, { invites }, { present }] = await Promise.all([
    everyPage(api, `${path}/tokens`, "tokens"),
    api.get(`${path}/invites`),
    api.get(`${path}/presence`),
  ]);
  return { tokens, codes: invites, present };
}

/**
 * The oldest first.
 * @param {Holders} holders
 * @param {string} path The game's.
 * @param {(actor: string) => string | undefined} nameOf
 * @returns {Entry[]}
 */
export function holderEntries({ tokens, codes, present }, path, nameOf) {
  const title = (/** @type {Token} */ { name, actor, role }) => name ?? (actor && nameOf(actor)) ?? ROLES[role];

  /** @param {Grant} grant */
  function origin({ issued_by, created_at, expires_at }) {
    const issuer = tokens.find(({ id }) => id === issued_by);
    return listed(
      issuer && `invited by ${title(issuer)}`,
      expires_at ? `until ${when(expires_at)}` : created_at && `since ${when(created_at)}`,
    );
  }

  /** @param {Token} token */
  function ofToken(token) {
    const { id, role, name, actor } = token;
    const plays = name && actor && nameOf(actor);
    const alone = `${path}/tokens/${id}`;
    return {
      id,
      title: title(token),
      badge: actor && h("span.here", { "data-away": !present.includes(actor) }, "Here now"),
      details: listed(plays ? `Plays ${plays}` : title(token) !== ROLES[role] && ROLES[role], origin(token)),
      consequence:
        role === "gm"
          ? "This link stops working at once, on this page too if it is yours. Those whom they invited can stay, or go with them."
          : "This link stops working at once. What was played stays.",
      ways:
        role === "gm"
          ? [
              { label: "Revoke this one only", path: alone },
              { label: "Revoke with all they invited", path: `${alone}?cascade=true` },
            ]
          : [{ label: "Revoke it", path: alone }],
    };
  }

  /** @param {Code} code */
  const ofCode = (code) => ({
    id: code.id,
    title: `Code for ${whom(code, nameOf)}`,
    details: listed(`${code.uses_left} of ${code.uses} left`, origin(code)),
    consequence: "Nobody else can join by this code. Those who have joined stay.",
    ways: [{ label: "Revoke it", path: `${path}/invites/${code.id}` }],
  });

  return [...tokens, ...codes]
    .sort((one, other) => (one.created_at ?? "").localeCompare(other.created_at ?? ""))
    .map((grant) => ("uses" in grant ? ofCode(grant) : ofToken(grant)));
}

/**
 * Such as "Wren" or "a spectator".
 * @param {{ role: string, actor?: string | null }} seat
 * @param {(actor: string) => string | undefined} nameOf
 */
export function whom({ role, actor }, nameOf) {
  if (role === "player") return (actor && nameOf(actor)) || "a new player";
  return `${role === "auditor" ? "an" : "a"} ${ROLES[role].toLowerCase()}`;
}
