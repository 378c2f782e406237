// Offers the admin to move a game to the installed script.

import { h } from "../dom.js";
import { alert, button } from "../widgets.js";

/**
 * @param {import("./rules.js").Rules} rules
 * @param {() => void} redraw
 * @param {() => void} done
 * @returns {import("../table.js").Screen}
 */
export function upgradeOffer(rules, redraw, done) {
  let problem = "";

  async function upgrade() {
    problem = "";
    await rules.upgrade().then(done, (error) => (problem = error.message));
    redraw();
  }

  const draw = () =>
    rules.isOutdated &&
    h(
      "section.panel.upgrade",
      { "aria-label": "Upgrade" },
      h(
        "p",
        { role: "status" },
        "This game's script is not the installed one. An upgrade changes what comes next, and keeps the history.",
      ),
      button("Upgrade the rules", upgrade, { look: "primary" }),
      alert(problem),
    );
  return { draw };
}
