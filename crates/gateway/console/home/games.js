// The list of games, the newest first.

import { Listing, everyPage } from "../access/listing.js";
import { h } from "../dom.js";
import { caption } from "../forms/schema.js";
import { knownKind } from "../kinds.js";
import { link } from "../place.js";
import { button, field, panel, valueOf } from "../widgets.js";

/** @typedef {{ id: string, kind: string, name: string | null, version: number }} Listed */

const FIRST_ROWS = 5;
const MORE_ROWS = 50;

const kindOf = (/** @type {Listed} */ { kind }) => knownKind(kind)?.title ?? caption(kind);

/** A game's id is a UUIDv7, which begins with the time of its making. */
const madeAt = (/** @type {Listed} */ { id }) =>
  new Date(parseInt(id.replace("-", "").slice(0, 12), 16)).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });

export class Games {
  #rows = FIRST_ROWS;
  #sought = "";
  #redraw;
  #invite;

  /**
   * @param {import("../api.js").Api} api
   * @param {() => void} redraw
   * @param {(game: Listed) => unknown} invite
   */
  constructor(api, redraw, invite) {
    this.#redraw = redraw;
    this.#invite = invite;
    /** @type {Listing<Listed[]>} The API lists the oldest first, so the newest are on its last page. */
    this.listing = new Listing(async () => (await everyPage(api, "/v1/games", "games")).reverse(), redraw);
  }

  draw() {
    const games = this.listing.value;
    return panel("Games", this.listing.notice("The games"), games && this.#list(games));
  }

  /** @param {Listed[]} games */
  #list(games) {
    if (games.length === 0) return h("p.hint", {}, "No games yet. Try a demo.");
    const found = games.filter((game) =>
      `${game.name ?? ""} ${kindOf(game)} ${game.id}`.toLowerCase().includes(this.#sought),
    );
    const oninput = (/** @type {Event} */ event) => {
      this.#sought = valueOf(event).trim().toLowerCase();
      this.#redraw();
    };
    const showMore = () => {
      this.#rows += MORE_ROWS;
      this.#redraw();
    };
    return [
      games.length > FIRST_ROWS && field("Find a game", "sought", { type: "search", oninput }),
      found.length === 0 && h("p.hint", { role: "status" }, "No game has that in its name, kind or id."),
      h(
        "ul.games",
        {},
        found.slice(0, this.#rows).map((game) => this.#row(game)),
      ),
      found.length > this.#rows && h("div.row", {}, button(`Show older (${found.length - this.#rows})`, showMore)),
    ];
  }

  /** @param {Listed} game */
  #row(game) {
    const name = game.name ?? kindOf(game);
    return h(
      "li",
      { key: game.id },
      h(
        "a",
        { href: link({ game: game.id }) },
        h("strong", {}, name),
        h("small", {}, `${kindOf(game)} · ${madeAt(game)} · version ${game.version}`),
      ),
      button("Invite", () => this.#invite(game), { icon: "link", "aria-label": `Invite to ${name}` }),
    );
  }
}
