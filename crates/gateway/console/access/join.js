// The page that trades an invite's code for a seat.

import { lighthouse } from "../art/scenes.js";
import { h } from "../dom.js";
import { masthead } from "../masthead.js";
import { link } from "../place.js";
import { join } from "../skald-client/index.js";
import { field, form } from "../widgets.js";
import { BAD_NAME, Submission } from "./submission.js";

const WORDS = {
  name: BAD_NAME,
  not_found: "That code does not work. It may be mistyped, used up or too old: ask whoever invited you.",
  game_full: "Every seat in that game is taken.",
  rate_limited: "There have been too many tries. Wait a minute, then try again.",
};

/**
 * A link only fills the code in. Were opening it enough, a chat's preview of the link could use the code up.
 * @param {string} given
 * @param {() => void} redraw
 */
export function openJoin(given, redraw) {
  document.title = "Join a game · Skald";
  const joining = new Submission(WORDS, redraw, { not_found: "code", game_full: "code", rate_limited: "code" });

  /** @param {Record<string, string>} fields */
  async function submit({ code = "", name }) {
    // A slip that shows here need not count among the wrong codes that the server allows.
    if (code.replace(/[^\p{L}\p{N}]/gu, "").length !== 8)
      return joining.refuse("A code has 8 letters and digits, such as ABCD-EFGH.", "code");
    await joining.run({ code, name }, async (key) => {
      const { game, token } = await join({ url: location.origin, code, name, key, signal: AbortSignal.timeout(8000) });
      // Going back must not lead to a code that is used up.
      location.replace(link({ game, token }));
    });
  }

  const draw = () => [
    masthead(),
    h(
      "main.door",
      {},
      h(
        "section.panel.demo.join",
        {},
        lighthouse(),
        h("h1", {}, "Join a game"),
        form(
          submit,
          field("Code", "code", { value: given, autocapitalize: "characters", spellcheck: "false" }),
          field("Your name (optional)", "name", { autocomplete: "nickname" }),
          h("button.primary.large", {}, "Join"),
          joining.fault(),
        ),
        h("p.hint", {}, "Bookmark the page that opens. Its address is your way back in."),
      ),
    ),
  ];
  return { draw };
}
