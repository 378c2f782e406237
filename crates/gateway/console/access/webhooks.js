// The owner's sheet of webhooks.

import { h } from "../dom.js";
import { field, form, sheet, tick } from "../widgets.js";
import { copyable } from "./copyable.js";
import { Listing } from "./listing.js";
import { Roster, listed } from "./roster.js";
import { Submission } from "./submission.js";

/**
 * @typedef {{ id: string, url: string, kinds: string[] | null, types: string[] | null, position: number,
 *   last_error: string | null }} Webhook
 */

const POLL_MS = 2000;
const WORDS = {
  url: "Give a whole address that begins with https:// or http://, of up to 2,048 characters.",
  kinds: "Tick up to 64 kinds that are installed, or none for all.",
  types: "List up to 64 plain names, such as FightWon, with commas between them.",
};

/** @param {Webhook} webhook */
const entry = ({ id, url, kinds, types, position, last_error }) => ({
  id,
  title: url,
  details: [
    listed(kinds?.join(", ") ?? "every kind", types?.join(", ") ?? "every event", `delivered to position ${position}`),
    last_error && h("span.stuck", {}, `Stuck, and trying again: ${last_error}`),
  ],
  consequence: "Nothing more is posted to it, not even the events that are waiting.",
  ways: [{ label: "Delete it", path: `/v1/webhooks/${id}` }],
});

/**
 * @param {import("../api.js").Api} api
 * @param {string[]} installed The names of the kinds.
 * @param {() => void} redraw
 * @param {() => void} back
 * @returns {import("../table.js").Screen}
 */
export function openWebhooks(api, installed, redraw, back) {
  /** @type {Listing<{ webhooks: Webhook[] }>} */
  const listing = new Listing(() => api.get("/v1/webhooks"), redraw, POLL_MS);
  const words = { verb: "Delete", done: "Deleted", empty: "There are no webhooks." };
  const roster = new Roster(api, words, redraw, () => listing.refresh());
  const adding = new Submission(WORDS, redraw);
  /** @type {{ url: string, secret: string }[]} Kept only while the sheet is open. */
  const made = [];

  /** @param {Record<string, string>} fields */
  function submit(fields) {
    const { url = "", types, past } = fields;
    const kinds = installed.filter((kind) => fields[`kind.${kind}`]);
    const request = {
      url,
      kinds: kinds.length > 0 ? kinds : undefined,
      types: types?.split(/[\s,]+/).filter(Boolean),
      after: past ? 0 : undefined,
    };
    // This route takes no idempotency key. A webhook whose answer was lost shows in the list.
    return adding.run(request, async () => {
      made.unshift({ url, secret: (await api.post("/v1/webhooks", request)).secret });
      void listing.refresh();
    });
  }

  const draw = () =>
    sheet(
      { title: "Webhooks", back },
      h(
        "div.access",
        {},
        h(
          "p.hint",
          {},
          "Skald posts each event to a webhook, signed and in order. The events hold the games' secrets.",
        ),
        form(
          submit,
          field("Address", "url", { inputmode: "url", autocapitalize: "off", spellcheck: "false" }),
          field("Event types (blank for all)", "types", { autocapitalize: "off", spellcheck: "false" }),
          h(
            "fieldset.ticks.across",
            {},
            h("legend", {}, "Kinds (none for all)"),
            installed.map((kind) => tick(kind, { name: `kind.${kind}` })),
          ),
          h("div.whole", {}, tick("Begin with every past event", { name: "past" })),
          h("button.primary", {}, "Add webhook"),
          adding.fault(),
        ),
        made.length > 0 &&
          h(
            "div.secrets",
            {},
            h("p", { role: "alert" }, "Copy it now. Once this sheet closes, it cannot be shown again."),
            made.map(({ url, secret }) => copyable(`Secret for ${url}`, secret, redraw)),
          ),
        h("h3", {}, "Deliveries"),
        roster.draw(listing.value?.webhooks.map(entry)),
        listing.notice("The webhooks"),
      ),
    );
  return { draw };
}
