// Hands out links to a game, and takes them back.

import { h } from "./dom.js";
import { link } from "./place.js";
import { button, choice, field, form, sheet } from "./widgets.js";

const ROLES = [
  ["player", "Player"],
  ["spectator", "Spectator"],
  ["gm", "Game master"],
];

const MOST_KEPT = 50;

/** @typedef {{ id: string, label: string, url: string }} Invite */

/**
 * The links that this tab has made, the latest first. The server keeps no token that it could show again.
 * @param {string} game
 * @returns {Invite[]}
 */
export const madeFor = (game) => JSON.parse(sessionStorage.getItem(`skald.invites.${game}`) ?? "[]");

/**
 * @param {string} game
 * @param {Invite[]} list
 */
const keep = (game, list) => sessionStorage.setItem(`skald.invites.${game}`, JSON.stringify(list.slice(0, MOST_KEPT)));

/**
 * @param {import("./api.js").Api} api
 * @param {string} game
 * @param {string} label
 * @param {{ role: string, actor?: string }} seat
 */
export async function invite(api, game, label, seat) {
  const { id, token } = await api.post(`/v1/games/${game}/tokens`, seat);
  const made = { id, label, url: link({ game, token }) };
  keep(game, [made, ...madeFor(game)]);
  return made;
}

/**
 * @param {import("./api.js").Api} api
 * @param {string} game
 * @param {import("./table.js").Named[]} players
 * @param {() => void} redraw
 * @param {() => void} back
 * @param {string[] | null} [seats] The only actors, if the kind names them.
 */
export function invites(api, game, players, redraw, back, seats) {
  let role = "player";
  /** @type {string | null} */
  let problem = null;

  /** @param {() => Promise<unknown>} work */
  async function attempt(work) {
    problem = await work().then(
      () => null,
      (error) => error.message,
    );
    redraw();
  }

  /** @param {Record<string, string>} fields */
  const issue = ({ actor }) => attempt(() => invite(api, game, `Link for ${actor ?? `a ${role}`}`, { role, actor }));

  /** @param {string} id */
  const revoke = (id) =>
    attempt(async () => {
      await api.fetch("DELETE", `/v1/games/${game}/tokens/${id}`);
      keep(
        game,
        madeFor(game).filter((made) => made.id !== id),
      );
    });

  const pick = (/** @type {string} */ picked) => attempt(async () => (role = picked));
  const draw = () =>
    sheet(
      { title: "Invite", back, problem },
      h("p.hint", {}, "Whoever has a link is let in. This list lasts until you close the tab."),
      form(
        issue,
        choice("Role", ROLES, { pick }),
        role === "player" &&
          seats &&
          choice(
            "Seat",
            seats.map((seat) => [seat]),
            { name: "actor" },
          ),
        role === "player" &&
          !seats &&
          field("Plays as (id)", "actor", {
            required: true,
            list: "players",
            value: players[0]?.id,
            autocapitalize: "off",
          }),
        h(
          "datalist",
          { id: "players" },
          players.map(({ id, name }) => h("option", { value: id }, name)),
        ),
        h("button.primary", {}, "Make link"),
      ),
      madeFor(game).map(({ id, label, url }) =>
        h(
          "div.row",
          { key: id },
          field(label, "url", {
            readonly: true,
            value: url,
            onfocus: (/** @type {any} */ event) => event.target.select(),
          }),
          navigator.clipboard && button("Copy", () => attempt(() => navigator.clipboard.writeText(url))),
          h("a.button", { href: url, target: "_blank", rel: "noopener" }, "Open"),
          button("Revoke", () => revoke(id)),
        ),
      ),
    );
  return { draw };
}
