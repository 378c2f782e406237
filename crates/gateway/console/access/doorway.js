// What a game's page has of access and proof: the Invite button, the footer, and the sheets that they open.

import { h } from "../dom.js";
import { namesIn } from "../input/wording.js";
import { openProof } from "../proof/sheet.js";
import { button } from "../widgets.js";
import { InviteSheet } from "./invite.js";
import { presence } from "./presence.js";

/** @import { Playable, Screen, Table } from "../table.js" */

export class Doorway {
  /** @type {Screen | null} */
  sheet = null;
  #table;
  #paint;

  /**
   * @param {Table} table
   * @param {() => void} paint
   */
  constructor(table, paint) {
    this.#table = table;
    this.#paint = paint;
  }

  /** @param {Screen | null} sheet */
  #show(sheet) {
    this.sheet = sheet;
    this.#table.redraw();
  }

  #back = () => this.#show(null);

  /**
   * @param {Playable} kind
   * @param {string[] | null} seats
   */
  inviteButton(kind, seats) {
    const table = this.#table;
    const game = { api: table.api, id: table.view.id, kind, seats, view: () => table.view };
    return button("Invite", () => this.#show(new InviteSheet(game, this.#paint, this.#back)), { icon: "link" });
  }

  /**
   * @param {import("skald-client").Game} live
   * @param {import("../table.js").Seat} seat
   */
  footer(live, { role, actor }) {
    const { api, view, isGm } = this.#table;
    const page = { api, game: view, mayExport: isGm || `${role}` === "auditor", held: () => live.receipt };
    return h(
      "footer.colophon",
      {},
      live.status === "live" ? presence(live.present, namesIn(view.state), actor) : h("p"),
      button("Proof", () => this.#show(openProof(page, this.#paint, this.#back)), { icon: "shield", look: "quiet" }),
    );
  }
}
