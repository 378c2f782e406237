// The owner's sheet of service keys.

import { h } from "../dom.js";
import { choice, field, form, number, sheet, tick } from "../widgets.js";
import { copyable } from "./copyable.js";
import { Listing } from "./listing.js";
import { Roster, listed, when } from "./roster.js";
import { BAD_NAME, Submission } from "./submission.js";

/** @typedef {{ id: string, name: string, scopes: string[], created_at: string, expires_at: string | null }} Key */

const SCOPES = {
  read: "list, read and export any game",
  games: "read, and also make, play and invite",
  events: "follow the feed of events",
  metrics: "read the metrics",
  erase: "erase games and users",
};
const DAY_MS = 86_400_000;
const LIFETIMES = [["", "Until revoked"], ...[30, 90, 365].map((days) => [`${days * DAY_MS}`, `${days} days`])];

/** @param {Key} key */
const entry = ({ id, name, scopes, created_at, expires_at }) => ({
  id,
  title: name,
  details: listed(scopes.join(", "), expires_at ? `until ${when(expires_at)}` : `since ${when(created_at)}`),
  consequence: "The service that holds this key is shut out at once. The links and codes that it made stay.",
  ways: [{ label: "Revoke it", path: `/v1/keys/${id}` }],
});

/**
 * @param {import("../api.js").Api} api
 * @param {() => void} redraw
 * @param {() => void} back
 * @returns {import("../table.js").Screen}
 */
export function openKeys(api, redraw, back) {
  /** @type {Listing<{ keys: Key[] }>} */
  const listing = new Listing(() => api.get("/v1/keys"), redraw);
  const words = { verb: "Revoke", done: "Revoked", empty: "There are no service keys." };
  const roster = new Roster(api, words, redraw, () => listing.refresh());
  const making = new Submission({ name: BAD_NAME }, redraw);
  /** @type {{ name: string, key: string }[]} Kept only while the sheet is open. */
  const made = [];

  /** @param {Record<string, string>} fields */
  function submit({ name, lasts, ...ticked }) {
    const request = { name, scopes: Object.keys(ticked), expires_in_ms: number(lasts) };
    if (!name) return making.refuse("Name it after the service that will hold it.", "name");
    if (request.scopes.length === 0) return making.refuse("Tick at least one thing that it may do.");
    return making.run(request, async (key) => {
      made.unshift({ name, key: (await api.post("/v1/keys", request, key)).key });
      void listing.refresh();
    });
  }

  const draw = () =>
    sheet(
      { title: "Service keys", back },
      h(
        "div.access",
        {},
        h(
          "p.hint",
          {},
          "Give each of your services a key that can do only its job, and keep the admin key to yourself.",
        ),
        form(
          submit,
          field("Name", "name"),
          choice("Lasts", LIFETIMES, { name: "lasts" }),
          h(
            "fieldset.ticks",
            {},
            h("legend", {}, "It may"),
            Object.entries(SCOPES).map(([name, meaning]) => tick(`${name}: ${meaning}`, { name })),
          ),
          h("button.primary", {}, "Make key"),
          making.fault(),
        ),
        made.length > 0 &&
          h(
            "div.secrets",
            {},
            h("p", { role: "alert" }, "Copy it now. Once this sheet closes, it cannot be shown again."),
            made.map(({ name, key }) => copyable(`Key for ${name}`, key, redraw)),
          ),
        h("h3", {}, "Live keys"),
        roster.draw(listing.value?.keys.map(entry)),
        listing.notice("The keys"),
      ),
    );
  return { draw };
}
