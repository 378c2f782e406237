// Where the page is, and who is there. Both stay in the fragment or the tab, so no server logs them.

const SAVED_KEY = "skald.key";

/** The fragment: `game`, `token`, `tab`, on the join page `join`, and in a sign-in link `key`. */
export const here = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @param {Record<string, string | undefined>} place */
export function link(place) {
  const given = Object.entries(place).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return `${location.origin}/#${new URLSearchParams(given)}`;
}

/** The admin key, for as long as this tab is open. */
export const adminKey = () => sessionStorage.getItem(SAVED_KEY);

/** @param {string | null} key Null signs out, and forgets the invites too. */
export function setAdminKey(key) {
  if (key) sessionStorage.setItem(SAVED_KEY, key);
  else sessionStorage.clear();
}
