// What must be seen wherever the page is scrolled to: an outage, the moves that wait, and a refusal.
// It floats, so that nothing moves when it comes and goes.

import { h } from "../dom.js";
import { commandInWords, namesIn } from "../input/wording.js";
import { button } from "../widgets.js";

/** @import { Child, Part } from "../dom.js" */

/**
 * @param {import("./waiting.js").WaitingMoves} waiting
 * @param {unknown} state
 */
function waitingList(waiting, state) {
  const [{ list }, names] = [waiting, namesIn(state)];
  const row = (/** @type {import("skald-client").Pending} */ { key, command, sent }) => {
    const words = commandInWords(command, names);
    return h(
      "li",
      { key },
      h("span", {}, words),
      sent
        ? h("small", {}, "Already sent")
        : button("Cancel", () => waiting.cancel(key), { "aria-label": `Cancel ${words}` }),
    );
  };
  return h(
    "details.waiting",
    {},
    h("summary", {}, `${list.length} ${list.length === 1 ? "move" : "moves"} waiting`),
    h("ol", {}, list.map(row)),
  );
}

/**
 * @param {import("../session.js").Session} session
 * @param {string} remark
 */
export function notices({ status, waiting, viewpoint }, remark) {
  const isOffline = status === "reconnecting";
  const isBehind = waiting.isStalled || waiting.list.length > 1;
  return (
    (isOffline || isBehind || remark !== "") &&
    h(
      "aside.tray",
      { "aria-label": "Notices" },
      isOffline &&
        h("p.banner", { role: "alert" }, "The connection is lost. Your moves are kept, and sent when it is back."),
      remark !== "" && h("div.remark", { role: "alert" }, remark),
      isBehind && waitingList(waiting, viewpoint.view?.state),
    )
  );
}

/**
 * Adds `extra` to a page. If a sheet is open it goes in there, since all that is behind one is out of reach.
 * @param {Child} page
 * @param {Child} extra
 * @returns {Child}
 */
export function inFront(page, extra) {
  if (!extra) return page;
  /** @type {(part: Part | string) => Part[]} */
  const sheetsIn = (part) =>
    typeof part === "string"
      ? []
      : [...(/^dialog\b/.test(part.selector) ? [part] : []), ...part.children.flatMap(sheetsIn)];
  const whole = h("div", {}, page);
  const front = sheetsIn(whole).at(-1) ?? whole;
  front.children.push(...h("div", {}, extra).children);
  return whole.children;
}
