// Shows the page that the address names.

import { openJoin } from "./access/join.js";
import { draw } from "./dom.js";
import { openGame } from "./game.js";
import { openHome } from "./home/page.js";
import { guardPresses, isPressing } from "./input/presses.js";
import { adminKey, here, link, setAdminKey } from "./place.js";

/** @typedef {{ draw: () => import("./dom.js").Child, close?: () => void }} Page */

const root = /** @type {HTMLElement} */ (document.getElementById("page"));
/** @type {Page | null} */
let page = null;
let shown = "";
let isDue = false;

function redraw() {
  isDue = true;
  queueMicrotask(drawIfDue);
}

function drawIfDue() {
  if (!isDue || isPressing()) return;
  isDue = false;
  draw(root, page?.draw());
}

function navigate() {
  const { key, ...place } = here();
  if (key) {
    setAdminKey(key);
    history.replaceState(null, "", link(place));
  }
  const token = place.token ?? adminKey();
  // A change of tab keeps the connection.
  if (shown !== `${place.game} ${token} ${place.join}`) {
    shown = `${place.game} ${token} ${place.join}`;
    page?.close?.();
    draw(root, null);
    scrollTo(0, 0);
    if (place.join !== undefined) page = openJoin(place.join, redraw);
    else page = place.game && token ? openGame(place.game, token, redraw) : openHome(redraw, navigate);
  }
  redraw();
}

guardPresses(drawIfDue);
addEventListener("hashchange", navigate);
navigate();
