// Hands out links to a game, and takes them back.

import { h } from "./dom.js";
import { link } from "./place.js";
import { button, choice, field, form, sheet } from "./widgets.js";

const ROLES = [["player", "Player"], ["spectator", "Spectator"], ["gm", "Game master"]];

/**
 * @param {import("./client.js").Api} api
 * @param {string} game
 * @param {import("./table.js").Named[]} players
 * @param {() => void} redraw
 * @param {() => void} back
 */
export function invites(api, game, players, redraw, back) {
  /** @type {{ id: string, label: string, url: string }[]} */
  let made = [];
  let role = "player";
  /** @type {string | null} */
  let problem = null;

  /** @param {() => Promise<unknown>} work */
  async function attempt(work) {
    problem = await work().then(() => null, (error) => error.message);
    redraw();
  }

  /** @param {Record<string, string>} fields */
  const issue = ({ actor }) => attempt(async () => {
    const { id, token } = await api.post(`/v1/games/${game}/tokens`, { role, actor });
    made = [{ id, label: `Link for ${actor ?? `a ${role}`}`, url: link({ game, token }) }, ...made.slice(0, 49)];
  });

  /** @param {string} id */
  const revoke = (id) => attempt(async () => {
    await api.fetch("DELETE", `/v1/games/${game}/tokens/${id}`);
    made = made.filter((invite) => invite.id !== id);
  });

  const pick = (/** @type {string} */ picked) => attempt(async () => (role = picked));
  const draw = () => sheet({ title: "Invite", back, problem },
    h("p.hint", {}, "Whoever has a link is let in. It is shown only here, so copy it before you leave."),
    form(issue,
      choice("Role", ROLES, { pick }),
      role === "player" && field("Plays as (id)", "actor", { required: true, list: "players", value: players[0]?.id, autocapitalize: "off" }),
      h("datalist", { id: "players" }, players.map(({ id, name }) => h("option", { value: id }, name))),
      h("button.primary", {}, "Make link")),
    made.map(({ id, label, url }) => h("div.row", { key: id },
      field(label, "url", { readonly: true, value: url, onfocus: (/** @type {any} */ event) => event.target.select() }),
      navigator.clipboard && button("Copy", () => attempt(() => navigator.clipboard.writeText(url))),
      h("a.button", { href: url, target: "_blank", rel: "noopener" }, "Open"),
      button("Revoke", () => revoke(id)))));
  return { draw };
}
