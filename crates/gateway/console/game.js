// One game's page: the connection, the story, the tabs, and the kind's own screen.

import { Api, Game, Problem, newKey } from "./client.js";
import { h } from "./dom.js";
import { invites } from "./invites.js";
import { KINDS } from "./kinds.js";
import { masthead } from "./masthead.js";
import { adminKey, here, link } from "./place.js";
import { openTimeline } from "./timeline/screen.js";
import { button } from "./widgets.js";

/** @import { Command, View } from "./client.js" */
/** @import { Kind, Screen, Seat, Table, Told } from "./table.js" */

const STORY_LINES = 300;
const STATUS = { connecting: "Connecting", online: "Live", offline: "Offline", closed: "Closed" };

/**
 * @param {string} id
 * @param {string} token
 * @param {() => void} redraw
 */
export const openGame = (id, token, redraw) => new GamePage(id, new Api(token), redraw);

/** @implements {Table} */
class GamePage {
  /** @type {Told[]} */
  story = [];
  /** @type {Problem | null} */
  problem = null;
  /** @type {Seat & { name: string | null, version: number } | null} Who is here, and the game as they found it. */
  #seat = null;
  #isSeating = false;
  /** @type {{ tab: string, screen: Screen } | null} */
  #shown = null;
  /** @type {Screen | null} */
  #invites = null;
  #game;
  #paint;
  #ticker;

  /**
   * @param {string} id
   * @param {Api} api
   * @param {() => void} paint
   */
  constructor(id, api, paint) {
    this.api = api;
    this.#paint = paint;
    this.#game = new Game(api, id, {
      history: STORY_LINES,
      changed: () => void this.#takeSeat(),
      event: (event) =>
        this.#tell({ key: `${event.version}`, ...event }, event.version > (this.#seat?.version ?? Infinity)),
    });
    this.#ticker = setInterval(() => this.#seat && this.#kind?.countsDown && this.tab === "" && paint(), 250);
  }

  get view() {
    return /** @type {View} */ (this.#game.view);
  }

  get isGm() {
    return this.#seat?.role === "admin" || this.#seat?.role === "gm";
  }

  get actor() {
    return this.#seat?.actor ?? null;
  }

  get canAct() {
    return this.#seat?.role !== "spectator";
  }

  get tab() {
    const { tab = "" } = here();
    return Object.hasOwn(this.#tabs, tab) ? tab : "";
  }

  get elapsedMs() {
    return this.#game.elapsedMs;
  }

  get #kind() {
    return KINDS[this.view.kind];
  }

  /** @returns {Record<string, string>} */
  get #tabs() {
    return this.isGm ? { "": "Play", ...this.#kind?.gmTabs, timeline: "Timeline" } : {};
  }

  /** @param {Command} command */
  async send(command) {
    this.redraw();
    try {
      return await this.#game.send(command);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.problem = error;
      this.#tell({ key: newKey(), type: "Refused", line: error.message, data: command }, true);
      return null;
    }
  }

  redraw() {
    this.problem = null;
    this.#paint();
  }

  close() {
    clearInterval(this.#ticker);
    this.#game.close();
  }

  /**
   * @param {Told} told
   * @param {boolean} isNew
   */
  #tell(told, isNew) {
    this.story = [...this.story.slice(1 - STORY_LINES), told];
    if (isNew) this.#shown?.screen.hear?.(told);
    this.#paint();
  }

  async #takeSeat() {
    this.#paint();
    if (this.#seat || this.#isSeating || !this.#game.view || this.#game.status === "closed") return;
    this.#isSeating = true;
    const { id, version } = this.view;
    const asked = [this.api.get("/v1/me"), this.api.get(`/v1/games/${id}/events?limit=1`)];
    const [seat, first] = await Promise.all(asked).catch(() => []);
    if (seat) this.#seat = { ...seat, version, name: first.events[0]?.data.name };
    else setTimeout(() => this.#takeSeat(), 1000);
    this.#isSeating = false;
    this.#paint();
  }

  draw() {
    const { status, problem, waiting } = this.#game;
    const badge = h("span.status", { role: "status", "data-status": status }, STATUS[status]);
    if (problem || !this.#seat || !this.#kind) {
      const title = problem ? "This game cannot be opened" : "Opening the game";
      return [
        masthead(badge),
        h(
          "main",
          {},
          h("section.panel", {}, h("h1", {}, title), problem && h("p", { role: "alert" }, problem.message)),
        ),
      ];
    }
    const name = this.#seat.name ?? this.#kind.title;
    document.title = `${name} · Skald`;
    return [
      masthead(
        h("h1", {}, name),
        waiting > 1 && h("span.waiting", {}, `${waiting} moves waiting`),
        badge,
        this.#navigation(this.#kind),
      ),
      status === "offline" &&
        h("p.banner", { role: "alert" }, "The connection is lost. Your moves are kept, and sent when it is back."),
      h(
        `main.${this.tab === "timeline" ? "timeline" : this.view.kind}`,
        { key: this.tab },
        this.#screen(this.#kind).draw(),
      ),
      this.#invites?.draw(),
    ];
  }

  /** @param {Kind} kind */
  #screen(kind) {
    const { tab } = this;
    if (this.#shown?.tab !== tab) {
      this.problem = null;
      this.#shown = {
        tab,
        screen: tab === "timeline" ? openTimeline(this, kind, this.#seat?.role === "admin") : kind.open(this),
      };
    }
    return this.#shown.screen;
  }

  /** @param {Kind} kind */
  #navigation(kind) {
    const game = this.view.id;
    if (!this.isGm) return adminKey() && h("nav", {}, h("a", { href: link({ game }) }, "Open as GM"));
    const show = (/** @type {Screen | null} */ screen) => {
      this.#invites = screen;
      this.redraw();
    };
    return h(
      "nav",
      {},
      Object.entries(this.#tabs).map(([tab, label]) =>
        h("a", { key: tab, href: link({ ...here(), tab }), "aria-current": tab === this.tab ? "page" : null }, label),
      ),
      button(
        "Invite",
        () => show(invites(this.api, game, kind.players(this.view.state), this.#paint, () => show(null))),
        { icon: "link" },
      ),
    );
  }
}
