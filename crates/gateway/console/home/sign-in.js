// Asks for the admin key.

import { beastScene } from "../art/beasts.js";
import { Api } from "../api.js";
import { h } from "../dom.js";
import { masthead } from "../masthead.js";
import { setAdminKey } from "../place.js";
import { alert, field, form } from "../widgets.js";

const WRONG = "That is not the admin key.";

/**
 * @param {() => void} redraw
 * @param {() => void} done
 */
export function signIn(redraw, done) {
  let problem = "";

  /** @param {Record<string, string>} fields */
  async function submit({ key = "" }) {
    const judge = (/** @type {{ role: string }} */ { role }) => (role === "admin" ? "" : WRONG);
    // A header cannot hold other characters, and no key has them.
    problem = /^[!-~]+$/.test(key)
      ? await new Api(key).get("/v1/me").then(judge, (error) => (error.transient ? error.message : WRONG))
      : WRONG;
    if (problem) return redraw();
    setAdminKey(key);
    done();
  }

  const draw = () => [
    masthead(),
    h(
      "main.door",
      {},
      h(
        "section.panel.demo",
        {},
        beastScene("Doorkeeper"),
        h("h1", {}, "Who goes there?"),
        h(
          "p",
          {},
          "The server said where its admin key is as it started; by default, in skald-data/admin.key. To play in someone's game, open the link that they sent you.",
        ),
        form(
          submit,
          field("Admin key", "key", { type: "password", required: true, autofocus: true }),
          h("button.primary", {}, "Sign in"),
        ),
        alert(problem),
      ),
    ),
  ];
  return { draw };
}
