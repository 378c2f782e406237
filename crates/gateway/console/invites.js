// Makes links and codes for a game, and keeps them in this tab, since the server cannot show one again.

import { link } from "./place.js";

const MOST_KEPT = 50;

/**
 * @typedef {{ id: string, label: string, url: string, code?: string }} Handout
 * @typedef {{ role: string, actor?: string }} Seat
 */

/**
 * What this tab has made, the latest first.
 * @param {string} game
 * @returns {Handout[]}
 */
export const madeFor = (game) => JSON.parse(sessionStorage.getItem(`skald.invites.${game}`) ?? "[]");

/**
 * @param {string} game
 * @param {Handout[]} list
 */
const store = (game, list) => sessionStorage.setItem(`skald.invites.${game}`, JSON.stringify(list.slice(0, MOST_KEPT)));

/**
 * @param {string} game
 * @param {Handout} handout
 */
function keep(game, handout) {
  store(game, [handout, ...madeFor(game)]);
  return handout;
}

/**
 * @param {string} game
 * @param {string} id
 */
export const forget = (game, id) =>
  store(
    game,
    madeFor(game).filter((made) => made.id !== id),
  );

/**
 * @param {import("./api.js").Api} api
 * @param {string} game
 * @param {string} label
 * @param {Seat & { name?: string }} seat
 * @param {string} [key] The idempotency key.
 */
export async function invite(api, game, label, seat, key) {
  const { id, token } = await api.post(`/v1/games/${game}/tokens`, seat, key);
  return keep(game, { id, label, url: link({ game, token }) });
}

/**
 * @param {import("./api.js").Api} api
 * @param {string} game
 * @param {string} label
 * @param {Seat & { uses?: number }} seat
 * @param {string} key The idempotency key.
 */
export async function inviteByCode(api, game, label, seat, key) {
  const { id, code } = await api.post(`/v1/games/${game}/invites`, seat, key);
  return keep(game, { id, label, url: link({ join: code }), code });
}
