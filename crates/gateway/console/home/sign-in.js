// Asks for the admin key.

import { beastScene } from "../art/beasts.js";
import { Api } from "../api.js";
import { h } from "../dom.js";
import { masthead } from "../masthead.js";
import { setAdminKey } from "../place.js";
import { alert, field, form } from "../widgets.js";

const WRONG = "That is not the admin key.";
const WRONG_LINK =
  "That sign-in link is wrong: it may be cut short, or its key may have changed. Use the one that the server prints now, or the key itself.";

/** @param {string} key A header cannot hold other characters, and no key has them. */
export const couldBeKey = (key) => /^[!-~]+$/.test(key);

/**
 * @param {() => void} redraw
 * @param {() => void} done
 * @param {boolean} wasRefused Whether the key that this tab was given has been turned away.
 */
export function signIn(redraw, done, wasRefused) {
  let problem = wasRefused ? WRONG_LINK : "";

  /** @param {Record<string, string>} fields */
  async function submit({ key = "" }) {
    const judge = (/** @type {{ role: string }} */ { role }) => (role === "admin" ? "" : WRONG);
    problem = couldBeKey(key)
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
          "To play, open the link that you were sent, or ",
          h("a", { href: "/#join" }, "join with a code"),
          ".",
        ),
        form(
          submit,
          field("Admin key", "key", { type: "password", required: true, autofocus: true }),
          h("button.primary", {}, "Sign in"),
        ),
        alert(problem),
        h("p.hint", {}, "The server said where its admin key is as it started; by default, in skald-data/admin.key."),
      ),
    ),
  ];
  return { draw };
}
