// Whose screen a GM or a spectator is looking at. The choice lasts across tabs and reloads.

import { choice } from "../widgets.js";

/** @import { Table } from "./view.js" */

const storageKey = (/** @type {Table} */ table) => `skald.hero.${table.view.id}`;

/**
 * Nobody, if the chosen hero has left: another child never takes the place unasked.
 * @param {Table} table
 */
export function shownHero(table) {
  const { heroes } = table.view.state;
  const id = table.actor ?? sessionStorage.getItem(storageKey(table));
  if (!id && heroes[0] && table.canAct) sessionStorage.setItem(storageKey(table), heroes[0].id);
  return id ? heroes.find((hero) => hero.id === id) : heroes[0];
}

/** @param {Table} table */
export function heroPicker(table) {
  const { heroes } = table.view.state;
  const hero = shownHero(table);
  if (table.actor || heroes.length < (hero ? 2 : 1)) return null;
  const options = [...(hero ? [] : [["", "Choose a hero"]]), ...heroes.map(({ id, name }) => [id, name])];
  const pick = (/** @type {string} */ id) => {
    sessionStorage.setItem(storageKey(table), id);
    table.redraw();
  };
  return choice("Hero", options, { current: hero?.id ?? "", pick });
}
