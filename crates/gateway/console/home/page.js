// The home page: the games, the installed kinds, the demos, imports, and the owner's keys and webhooks.

import { InviteSheet } from "../access/invite.js";
import { openKeys } from "../access/keys.js";
import { Listing } from "../access/listing.js";
import { BAD_NAME, Submission } from "../access/submission.js";
import { openWebhooks } from "../access/webhooks.js";
import { Api } from "../api.js";
import { h } from "../dom.js";
import { KINDS, knownKind } from "../kinds.js";
import { masthead } from "../masthead.js";
import { adminKey, link, setAdminKey } from "../place.js";
import { Problem } from "../skald-client/index.js";
import { alert, button, choice, field, form, panel } from "../widgets.js";
import { demos, startDemo } from "./demo.js";
import { dropZone } from "./drop.js";
import { Games } from "./games.js";
import { installedKinds, newGame } from "./installed.js";
import { couldBeKey, signIn } from "./sign-in.js";

/** @import { ListedKind } from "../generic/rules.js" */
/** @import { Screen } from "../table.js" */

/** Whether the sign-in that opens next follows a key that was turned away. */
let wasRefused = false;

/**
 * @param {() => void} redraw
 * @param {() => void} restart Opens the page again, after the admin key has changed.
 */
export function openHome(redraw, restart) {
  document.title = "Skald";
  const [key, isAfterRefusal] = [adminKey(), wasRefused];
  wasRefused = false;
  if (!key) return signIn(redraw, restart, isAfterRefusal);
  const signOut = (/** @type {boolean} */ isRefused) => {
    // A late answer about one key must not sign another out.
    if (adminKey() !== key) return;
    wasRefused = isRefused;
    setAdminKey(null);
    restart();
  };
  if (couldBeKey(key)) return new Home(new Api(key), redraw, signOut);
  queueMicrotask(() => signOut(true));
  return { draw: () => masthead() };
}

class Home {
  /** @type {Screen | null} */
  #sheet = null;
  #doing = "";
  #problem = "";
  #api;
  #redraw;
  #signOut;
  #games;
  /** @type {Listing<{ kinds: ListedKind[] }>} */
  #kinds;
  #creating;

  /**
   * @param {Api} api
   * @param {() => void} redraw
   * @param {(isRefused: boolean) => void} signOut
   */
  constructor(api, redraw, signOut) {
    this.#api = api;
    this.#redraw = redraw;
    this.#signOut = signOut;
    const loaded = () => {
      const status = this.#games.listing.problem?.status;
      if (status === 401 || status === 403) signOut(true);
      else redraw();
    };
    this.#games = new Games(api, loaded, (game) => this.#invite(game));
    this.#kinds = new Listing(() => api.get("/v1/kinds"), redraw);
    this.#creating = new Submission({ name: BAD_NAME }, redraw);
  }

  /**
   * Does one thing at a time, and shows what goes wrong.
   * @param {string} doing
   * @param {() => Promise<unknown>} work
   */
  async #attempt(doing, work) {
    if (this.#doing) return;
    [this.#doing, this.#problem] = [doing, ""];
    this.#redraw();
    await work().catch((error) => {
      this.#problem = error.message;
      if (error instanceof Problem && error.code === "unauthorized") this.#signOut(true);
    });
    this.#doing = "";
    this.#redraw();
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

  /** @param {Screen | null} sheet */
  #show(sheet) {
    this.#sheet = sheet;
    this.#redraw();
  }

  #back = () => this.#show(null);

  /** @param {import("./games.js").Listed} game */
  #invite({ id, kind: name }) {
    return this.#attempt("", async () => {
      const [api, kind] = [this.#api, knownKind(name)];
      const view = kind && (await api.get(`/v1/games/${id}`));
      const seats = kind ? null : (await api.get(`/v1/games/${id}/kind`)).seats;
      this.#show(new InviteSheet({ api, id, kind, seats, view: () => view }, this.#redraw, this.#back));
    });
  }

  draw() {
    // The lists come first, so what lies below waits for them rather than be pushed from under a finger.
    const isSettled = this.#games.listing.isSettled && this.#kinds.isSettled;
    return [
      masthead(
        h(
          "nav",
          {},
          h("a", { href: "/#join" }, "Join a game"),
          button("Sign out", () => this.#signOut(false)),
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
        this.#games.draw(),
        isSettled && [
          this.#installed(),
          demos((name, kind) => this.#open("Setting the table…", () => startDemo(this.#api, name, kind))),
          h("div.tools", {}, this.#emptyGame(), this.#import(), this.#services()),
        ],
      ),
      this.#sheet?.draw(),
    ];
  }

  #installed() {
    const screenless = this.#kinds.value?.kinds.filter(({ kind }) => !knownKind(kind)) ?? [];
    const start = (/** @type {string} */ kind) =>
      this.#attempt("", async () => this.#show(await newGame(this.#api, kind, this.#redraw, this.#back)));
    return [this.#kinds.notice("The installed kinds"), installedKinds(screenless, start)];
  }

  #emptyGame() {
    const create = (/** @type {object} */ fields) =>
      this.#creating.run(fields, async (key) => {
        const { id } = await this.#api.post("/v1/games", fields, key);
        location.assign(link({ game: id }));
      });
    const kinds = Object.entries(KINDS).map(([name, kind]) => [name, kind.title]);
    return panel(
      "An empty game",
      form(
        create,
        field("Name", "name"),
        choice("Kind", kinds, { name: "kind" }),
        h("button", {}, "Create"),
        this.#creating.fault(),
      ),
    );
  }

  #import() {
    const upload = (/** @type {File} */ body) =>
      this.#open(`Checking ${body.name}…`, async () => (await this.#api.fetch("POST", "/v1/logs", { body })).json());
    return panel("Import a log", dropZone(upload));
  }

  #services() {
    const installed = () => this.#kinds.value?.kinds.map(({ kind }) => kind) ?? [];
    return panel(
      "Your services",
      h("p", {}, "Let a backend or a bot call this server, or have events posted to it."),
      h(
        "div.row",
        {},
        button("Service keys", () => this.#show(openKeys(this.#api, this.#redraw, this.#back))),
        button("Webhooks", () => this.#show(openWebhooks(this.#api, installed(), this.#redraw, this.#back))),
      ),
    );
  }
}
