// The Invite sheet: makes links and codes, and lists who can get in.

import { h } from "../dom.js";
import { forget, invite, inviteByCode, madeFor } from "../invites.js";
import { button, choice, field, form, number, sheet } from "../widgets.js";
import { drawHandout } from "./handout.js";
import { ROLES, holderEntries, readHolders, whom } from "./holders.js";
import { Listing } from "./listing.js";
import { namer, newPlayerId } from "./presence.js";
import { Roster } from "./roster.js";
import { BAD_NAME, Submission } from "./submission.js";

/** @import { Api, View } from "../api.js" */
/** @import { Handout } from "../invites.js" */
/** @import { Named, Playable } from "../table.js" */

/**
 * @typedef {object} Invitation
 * @property {Api} api
 * @property {string} id The game's.
 * @property {string[] | null} seats The only actors, if the kind names them.
 * @property {Playable | null} kind
 * @property {() => View | null} view The GM's. Only a `kind` needs one.
 */

const POLL_MS = 2000;
/** Stands for someone who gets an id of their own. No id is empty. */
const NEWCOMER = { id: "", name: "A new player" };

export class InviteSheet {
  #role = "player";
  /** @type {string | null} */
  #picked = null;
  /** @type {Handout | null} */
  #shown = null;
  #newcomerId = newPlayerId();
  #game;
  #path;
  #redraw;
  #back;
  #holders;
  #roster;
  #linking;
  #coding;

  /**
   * @param {Invitation} game
   * @param {() => void} redraw
   * @param {() => void} back
   */
  constructor(game, redraw, back) {
    this.#game = game;
    this.#path = `/v1/games/${game.id}`;
    this.#redraw = redraw;
    this.#back = back;
    this.#holders = new Listing(() => readHolders(game.api, this.#path), redraw, POLL_MS);
    const words = { verb: "Revoke", done: "Revoked", empty: "Nobody has been invited yet." };
    this.#roster = new Roster(game.api, words, redraw, () => this.#holders.refresh());
    this.#linking = new Submission({ name: BAD_NAME }, redraw);
    this.#coding = new Submission({ uses: "A code is for 1 to 10,000 people." }, redraw);
  }

  /** @returns {Named[]} Whom a player's invite may be for. */
  get #places() {
    const { seats, kind } = this.#game;
    if (seats) return seats.map((id) => ({ id, name: id }));
    const view = this.#game.view();
    const invitees = (view && kind?.invitees?.(view)) ?? [];
    return !kind || kind.takesNewcomers ? [NEWCOMER, ...invitees] : invitees;
  }

  get #nameOf() {
    const view = this.#game.view();
    const players = (view && this.#game.kind?.players(view.state)) ?? [];
    return namer(new Map(players.map(({ id, name }) => [id, name])));
  }

  /** @returns {{ role: string, actor?: string } | null} Null if there is nobody to play, or the one picked has gone. */
  get #seat() {
    if (this.#role !== "player") return { role: this.#role };
    this.#picked ??= this.#places[0]?.id ?? null;
    const place = this.#places.find(({ id }) => id === this.#picked);
    return place ? { role: "player", actor: place.id || undefined } : null;
  }

  draw() {
    const holders = this.#holders.value;
    const entries = holders ? holderEntries(holders, this.#path, this.#nameOf) : undefined;
    const made = madeFor(this.#game.id);
    const roster = this.#roster.draw(
      entries?.map((entry) => {
        const handout = made.find(({ id }) => id === entry.id);
        const props = { look: "quiet", "aria-label": `Show ${entry.title}` };
        return { ...entry, extra: handout && button("Show", () => this.#show(handout), props) };
      }),
    );
    for (const { id } of made) if (this.#roster.hasEnded(id)) forget(this.#game.id, id);
    const seat = this.#seat;
    const hasEnded = this.#shown && this.#roster.hasEnded(this.#shown.id);
    return sheet(
      { title: "Invite", back: this.#back },
      h(
        "div.access",
        {},
        this.#pickers(seat),
        seat && h("div.ways", {}, this.#linkForm(seat), this.#codeForm(seat)),
        this.#shown &&
          h(
            "div.shown",
            { "data-ended": `${hasEnded}` },
            drawHandout(this.#shown, this.#redraw),
            hasEnded && h("p", {}, this.#shown.code ? "This code is used up or revoked." : "This link has ended."),
          ),
        h("h3", {}, "Who can get in"),
        roster,
        this.#holders.notice("This list"),
      ),
    );
  }

  /** @param {object | null} seat */
  #pickers(seat) {
    const places = this.#places;
    const pickRole = (/** @type {string} */ role) => ((this.#role = role), this.#redraw());
    const pickPlace = (/** @type {string} */ id) => ((this.#picked = id), this.#redraw());
    const roles = ["player", "spectator", "gm"].map((role) => [role, ROLES[role]]);
    const options = [...(seat ? [] : [["?", "Choose…"]]), ...places.map(({ id, name }) => [id, name])];
    return h(
      "div.row",
      {},
      choice("Role", roles, { pick: pickRole }),
      this.#role === "player" &&
        (places.length > 0
          ? choice(this.#game.seats ? "Seat" : "Plays as", options, {
              chosen: seat ? `${this.#picked}` : "?",
              pick: pickPlace,
            })
          : h("p.whole", {}, "There is nobody to play yet. Add a hero or a combatant, then invite them.")),
    );
  }

  /** @param {{ role: string, actor?: string }} seat */
  #linkForm(seat) {
    const { api, id } = this.#game;
    /** @param {Record<string, string>} fields */
    const submit = ({ name }) => {
      const actor = seat.role === "player" ? (seat.actor ?? this.#newcomerId) : undefined;
      const request = { ...seat, actor, name };
      return this.#linking.run(request, async (key) => {
        const handout = await invite(api, id, `Link for ${name ?? whom(seat, this.#nameOf)}`, request, key);
        this.#newcomerId = newPlayerId();
        this.#made(handout);
      });
    };
    return form(
      submit,
      h("p.hint.whole", {}, "A link works on any number of devices, until you revoke it."),
      field("Who gets it (optional)", "name"),
      h("button.primary", {}, "Make link"),
      this.#linking.fault(),
    );
  }

  /** @param {{ role: string, actor?: string }} seat */
  #codeForm(seat) {
    const { api, id } = this.#game;
    /** @param {Record<string, string>} fields */
    const submit = ({ uses }) => {
      const request = { ...seat, uses: number(uses) };
      return this.#coding.run(request, async (key) =>
        this.#made(await inviteByCode(api, id, `Code for ${whom(seat, this.#nameOf)}`, request, key)),
      );
    };
    return form(
      submit,
      h("p.hint.whole", {}, "A code is short enough to read aloud. It must be used within a day."),
      field(seat.actor ? "Devices" : "People", "uses", { type: "number", min: 1, max: 10_000, value: 1 }),
      h("button", {}, "Make code"),
      this.#coding.fault(),
    );
  }

  /** @param {Handout} handout */
  #made(handout) {
    this.#show(handout);
    void this.#holders.refresh();
  }

  /** @param {Handout} handout */
  #show(handout) {
    this.#shown = handout;
    this.#redraw();
    requestAnimationFrame(() => {
      const shown = /** @type {HTMLElement | null} */ (document.querySelector(".handout"));
      shown?.focus({ preventScroll: true });
      shown?.scrollIntoView({ block: "nearest" });
    });
  }
}
