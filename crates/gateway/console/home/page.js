// The home page: signing in, the installed kinds, the demos, the list of games, and imports.

import { Api } from "../api.js";
import { Problem } from "../skald-client/index.js";
import { h } from "../dom.js";
import { caption } from "../forms/schema.js";
import { invites } from "../invites.js";
import { KINDS, knownKind } from "../kinds.js";
import { masthead } from "../masthead.js";
import { adminKey, link, setAdminKey } from "../place.js";
import { alert, button, choice, field, form, panel } from "../widgets.js";
import { startDemo } from "./demo.js";
import { dropZone } from "./drop.js";
import { installedKinds, newGame } from "./installed.js";
import { signIn } from "./sign-in.js";

/** @typedef {{ id: string, kind: string, name: string | null, version: number }} Listed */

/**
 * @param {() => void} redraw
 * @param {() => void} restart Opens the page again, after the admin key has changed.
 */
export function openHome(redraw, restart) {
  document.title = "Skald";
  const key = adminKey();
  return key ? new Home(new Api(key), redraw, restart) : signIn(redraw, restart);
}

class Home {
  /** @type {{ games: Listed[], next: string | null } | null} */
  #page = null;
  /** @type {string[]} The cursor of each page that led here. */
  #cursors = [];
  /** @type {import("../table.js").Screen | null} */
  #sheet = null;
  /** @type {import("../generic/rules.js").ListedKind[]} Those with no screen of their own. */
  #installed = [];
  #doing = "";
  #problem = "";

  /**
   * @param {Api} api
   * @param {() => void} redraw
   * @param {() => void} restart
   */
  constructor(api, redraw, restart) {
    this.api = api;
    this.redraw = redraw;
    this.restart = restart;
    void this.#list([]);
    void this.#attempt("", async () => {
      /** @type {{ kinds: import("../generic/rules.js").ListedKind[] }} */
      const { kinds } = await api.get("/v1/kinds");
      this.#installed = kinds.filter(({ kind }) => !knownKind(kind));
    });
  }

  /**
   * Does one thing at a time, and shows what goes wrong.
   * @param {string} doing
   * @param {() => Promise<unknown>} work
   */
  async #attempt(doing, work) {
    if (this.#doing) return;
    [this.#doing, this.#problem] = [doing, ""];
    this.redraw();
    await work().catch((error) => {
      this.#problem = error.message;
      if (error instanceof Problem && error.code === "unauthorized") this.#signOut();
    });
    this.#doing = "";
    this.redraw();
  }

  /**
   * @param {string} doing
   * @param {() => Promise<{ id: string, token?: string }>} make
   */
  #open(doing, make) {
    return this.#attempt(doing, async () => {
      const { id, token } = await make();
      location.assign(link({ game: id, token }));
    });
  }

  /** @param {string[]} cursors */
  #list(cursors) {
    return this.#attempt("", async () => {
      this.#page = await this.api.get(`/v1/games?limit=50${cursors.length > 0 ? `&cursor=${cursors.at(-1)}` : ""}`);
      this.#cursors = cursors;
    });
  }

  /** @param {Listed} game */
  #invite({ id, kind }) {
    return this.#attempt("", async () => {
      const known = knownKind(kind);
      const { state, seats } = await this.api.get(`/v1/games/${id}${known ? "" : "/kind"}`);
      this.#sheet = invites(this.api, id, known?.players(state) ?? [], this.redraw, () => this.#closeSheet(), seats);
    });
  }

  /** @param {string} kind */
  #start(kind) {
    return this.#attempt("", async () => {
      this.#sheet = await newGame(this.api, kind, this.redraw, () => this.#closeSheet());
    });
  }

  #closeSheet() {
    this.#sheet = null;
    this.redraw();
  }

  #signOut() {
    setAdminKey(null);
    this.restart();
  }

  draw() {
    const upload = (/** @type {File} */ body) =>
      this.#open(`Checking ${body.name}…`, async () => (await this.api.fetch("POST", "/v1/logs", { body })).json());
    const create = (/** @type {object} */ fields) =>
      this.#open("Making the game…", () => this.api.post("/v1/games", fields));
    return [
      masthead(
        h(
          "nav",
          {},
          button("Sign out", () => this.#signOut()),
        ),
      ),
      h(
        "main.home",
        {},
        h(
          "div.lead",
          {},
          h("h1", {}, "Every fight, told true"),
          h("p", {}, "Play a game, then go back through its log to any moment."),
        ),
        h("div.notices", {}, h("p.doing", { role: "status" }, this.#doing), alert(this.#problem)),
        installedKinds(this.#installed, (kind) => this.#start(kind)),
        h(
          "div.demos",
          {},
          Object.entries(KINDS).map(([name, kind]) =>
            h(
              "section.panel.demo",
              { key: name },
              kind.picture(),
              h("h2", {}, kind.title),
              h("p", {}, kind.pitch),
              button(
                `Try the ${kind.title.toLowerCase()}`,
                () => this.#open("Setting the table…", () => startDemo(this.api, name, kind)),
                { look: "primary" },
              ),
            ),
          ),
        ),
        h(
          "div.columns",
          {},
          panel("Games", this.#games()),
          h(
            "div.stack",
            {},
            panel("Import a log", dropZone(upload)),
            panel(
              "An empty game",
              form(
                create,
                field("Name", "name", { maxlength: 100 }),
                choice(
                  "Kind",
                  Object.entries(KINDS).map(([name, kind]) => [name, kind.title]),
                  { name: "kind" },
                ),
                h("button", {}, "Create"),
              ),
            ),
          ),
        ),
      ),
      this.#sheet?.draw(),
    ];
  }

  #games() {
    if (!this.#page) return null;
    const { games, next } = this.#page;
    if (games.length === 0) return h("p.hint", {}, "No games yet. Try a demo.");
    const row = (/** @type {Listed} */ game) => {
      const title = knownKind(game.kind)?.title ?? caption(game.kind);
      return h(
        "li",
        { key: game.id },
        h(
          "a",
          { href: link({ game: game.id }) },
          h("strong", {}, game.name ?? title),
          h("small", {}, `${title} · version ${game.version} · ${game.id.slice(-6)}`),
        ),
        button("Invite", () => this.#invite(game), { icon: "link", "aria-label": `Invite to ${game.name ?? title}` }),
      );
    };
    return [
      h("ul.games", {}, games.map(row)),
      h(
        "div.row",
        {},
        this.#cursors.length > 0 && button("Older", () => this.#list(this.#cursors.slice(0, -1))),
        next && button("Newer", () => this.#list([...this.#cursors, next])),
      ),
    ];
  }
}
