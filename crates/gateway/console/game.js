// One game's page: the connection, the story, the tabs, and the kind's own screen.

import { Doorway } from "./access/doorway.js";
import { Api } from "./api.js";
import { h } from "./dom.js";
import { inFront, notices } from "./game/notices.js";
import { Sender } from "./game/sender.js";
import { STORY_LINES, Story, toldOf } from "./game/story.js";
import { Title } from "./game/title.js";
import { genericKind } from "./generic/kind.js";
import { Rules } from "./generic/rules.js";
import { upgradeOffer } from "./generic/upgrade.js";
import { knownKind } from "./kinds.js";
import { masthead } from "./masthead.js";
import { adminKey, here, link } from "./place.js";
import { Session } from "./session.js";
import { Problem } from "./skald-client/index.js";
import { openTimeline } from "./timeline/screen.js";
import { button } from "./widgets.js";

/** @import { Command, View } from "./api.js" */
/** @import { Playable, Screen, Seat, Table, Told } from "./table.js" */

/** How often a kind with no screen of its own is read, since its view may change with no event. */
const POLL_MS = 1000;
const NAME_POLL_MS = 30_000;
const STATUS = { connecting: "Connecting", live: "Live", reconnecting: "Offline", closed: "Closed" };

/**
 * @param {string} id
 * @param {string} token
 * @param {() => void} redraw
 */
export const openGame = (id, token, redraw) => new GamePage(id, new Api(token), redraw);

/** @implements {Table} */
class GamePage {
  /** @type {Seat & { version: number } | null} Who is here, and the game as they found it. */
  #seat = null;
  #isSeating = false;
  /** @type {{ tab: string, screen: Screen } | null} */
  #shown = null;
  /** @type {Playable | null} */
  #kind = null;
  #isPolling = false;
  /** @type {Story | null} That of the seat that a GM has taken. */
  #seatStory = null;
  #story;
  #title;
  #doorway;
  #sender;
  #id;
  #game;
  #rules;
  #upgrade;
  #paint;
  #timers;

  /**
   * @param {string} id
   * @param {Api} api
   * @param {() => void} paint
   */
  constructor(id, api, paint) {
    this.api = api;
    this.#paint = paint;
    this.#id = id;
    this.#story = new Story(api, id);
    this.#doorway = new Doorway(this, paint);
    this.#title = new Title(this, id);
    this.#sender = new Sender({ session: () => this.#game, tell: (told) => this.#refused(told), paint });
    this.#rules = new Rules(api, id);
    this.#upgrade = upgradeOffer(this.#rules, paint, () => this.#game.problem && this.#reopen());
    this.#game = this.#connect();
    this.#timers = [
      setInterval(() => this.#kind?.countsDown && this.tab === "" && paint(), 250),
      setInterval(() => this.#poll(), POLL_MS),
      setInterval(() => this.#game.status === "live" && this.#title.refresh().then(paint, () => {}), NAME_POLL_MS),
    ];
  }

  get view() {
    return /** @type {View} */ (this.#game.viewpoint.view);
  }

  get story() {
    return (this.#seatStory ?? this.#story).lines;
  }

  get problem() {
    return this.#sender.problem;
  }

  get isGm() {
    return this.#seat?.role === "admin" || this.#seat?.role === "gm";
  }

  get actor() {
    return this.#seat?.actor ?? this.#game.viewpoint.actor;
  }

  get canAct() {
    return this.#seat?.role !== "spectator";
  }

  get tab() {
    const { tab = "" } = here();
    return Object.hasOwn(this.#tabs, tab) ? tab : "";
  }

  get elapsedMs() {
    return this.#game.viewpoint.elapsedMs;
  }

  get #isAdmin() {
    return this.#seat?.role === "admin";
  }

  /** @returns {Record<string, string>} */
  get #tabs() {
    return this.isGm ? { "": "Play", ...this.#kind?.gmTabs, timeline: "Timeline" } : {};
  }

  /** @param {Command} command */
  send(command) {
    return this.#sender.send(command);
  }

  /** @param {string | null} actor */
  sit(actor) {
    void this.#game.sit(actor);
  }

  redraw() {
    this.#sender.forget();
    this.#paint();
  }

  close() {
    this.#timers.forEach(clearInterval);
    this.#game.close();
  }

  #connect() {
    return new Session(this.api, this.#id, {
      history: STORY_LINES,
      changed: () => {
        void this.#followSeat();
        void (this.#game.problem ? this.#checkScript() : this.#takeSeat());
      },
      resumed: (command, answer) => void this.#sender.settle(command, answer),
      rewound: (version) => [this.#story, this.#seatStory].forEach((story) => story?.rewind(version)),
      event: (event) => {
        if (event.type === "RulesUpgraded") this.#rules.isStale = true;
        const told = toldOf(event);
        this.#story.add(told);
        if (event.version > (this.#seat?.version ?? Infinity)) this.#shown?.screen.hear?.(told);
        this.#paint();
      },
    });
  }

  #reopen() {
    this.#story = new Story(this.api, this.#id);
    this.#seat = this.#shown = null;
    this.#rules.isStale = true;
    this.#game = this.#connect();
    this.#paint();
  }

  async #poll() {
    if (this.#isPolling || document.hidden) return;
    this.#isPolling = true;
    if (this.#game.status === "live" && this.#seat && !knownKind(this.view.kind)) {
      // The view's read tells of any trouble, and the next poll asks for the rules again.
      await Promise.allSettled([this.#game.refresh(), this.#rules.refresh(this.#isAdmin)]);
      this.#paint();
    } else if (this.#game.status === "live" && this.#seat && this.#kind?.isTimerRunning?.(this)) {
      await this.#game.refresh();
    } else if (this.#game.problem && !this.#rules.isStale) await this.#checkScript();
    this.#isPolling = false;
  }

  /** When the rules cannot show the game, another script is the way out. Only the admin is told of one. */
  async #checkScript() {
    this.#paint();
    if (this.#game.problem?.code !== "rules_failed" || this.api.token !== adminKey()) return;
    await this.#rules.refresh(true).catch(() => {});
    this.#paint();
  }

  /** @param {Told} told */
  #refused(told) {
    (this.#seatStory ?? this.#story).add(told);
    this.#shown?.screen.hear?.(told);
  }

  /** A read that fails is made again at the next change or poll. */
  async #followSeat() {
    const { actor, view } = this.#game.viewpoint;
    if (actor !== (this.#seatStory?.actor ?? null))
      this.#seatStory = actor === null ? null : new Story(this.api, this.#id, actor);
    if (!view || !(await this.#seatStory?.catchUp(view.version).catch(() => false))) return;
    this.#paint();
    await this.#followSeat();
  }

  async #takeSeat() {
    this.#paint();
    if (this.#seat || this.#isSeating || !this.#game.live || this.#game.status === "closed") return;
    this.#isSeating = true;
    const { id, kind, version } = this.view;
    try {
      const asked = [this.api.get("/v1/me"), this.api.get(`/v1/games/${id}/events?limit=1`)];
      const [seat, { events }] = await Promise.all([...asked, this.#title.refresh()]);
      if (!knownKind(kind)) await this.#rules.refresh(seat.role === "admin");
      this.#rules.hasManualClock = events[0]?.data.clock === "manual";
      this.#kind = knownKind(kind) ?? genericKind(this.#rules);
      const actors = seat.actor ? [seat.actor] : this.#kind.players(this.view.state).map((player) => player.id);
      await this.#story.recall(this.#game.after, actors);
      this.#seat = { ...seat, version };
    } catch (error) {
      if (error instanceof Problem && error.transient) setTimeout(() => this.#takeSeat(), 1000);
      else
        this.#game.close(
          error instanceof Problem ? error : new Problem({ code: "unreadable", status: 500, detail: `${error}` }),
        );
    }
    this.#isSeating = false;
    this.#paint();
  }

  draw() {
    const { status, problem } = this.#game;
    const badge = h("span.status", { role: "status", "data-status": status }, STATUS[status]);
    if (problem || !this.#seat || !this.#kind) {
      const title = problem ? "This game cannot be opened" : "Opening the game";
      const why = problem && [
        h("p", { role: "alert" }, problem.message),
        problem.status === 500 &&
          h(
            "div.row",
            {},
            button("Try again", () => this.#reopen()),
          ),
      ];
      return [masthead(badge), h("main", {}, h("section.panel", {}, h("h1", {}, title), why), this.#upgrade.draw())];
    }
    const page = [
      masthead(this.#title.draw(this.#kind.title, this.#isAdmin), badge, this.#navigation(this.#kind)),
      h(
        `main.${this.tab === "timeline" ? "timeline" : (this.#kind.look ?? this.view.kind)}`,
        { key: this.tab },
        this.#upgrade.draw(),
        this.#screen(this.#kind).draw(),
      ),
      this.#game.live && this.#doorway.footer(this.#game.live, this.#seat),
      this.#doorway.sheet?.draw(),
      this.#title.sheet?.draw(),
    ];
    return inFront(page, notices(this.#game, this.#sender.remark));
  }

  /** @param {Playable} kind */
  #screen(kind) {
    const { tab } = this;
    if (this.#shown?.tab !== tab) {
      this.#sender.forget();
      this.#shown = {
        tab,
        screen: tab === "timeline" ? openTimeline(this, kind, this.#isAdmin) : kind.open(this),
      };
    }
    return this.#shown.screen;
  }

  /** @param {Playable} kind */
  #navigation(kind) {
    const game = this.view.id;
    if (!this.isGm) return adminKey() && h("nav", {}, h("a", { href: link({ game }) }, "Open as GM"));
    return h(
      "nav",
      {},
      Object.entries(this.#tabs).map(([tab, label]) =>
        h("a", { key: tab, href: link({ ...here(), tab }), "aria-current": tab === this.tab ? "page" : null }, label),
      ),
      this.#doorway.inviteButton(kind, this.#rules.seats),
    );
  }
}
