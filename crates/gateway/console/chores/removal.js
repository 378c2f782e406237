// A Remove button that asks first. It asks in place, so the form around it keeps what was typed.

import { h } from "../dom.js";
import { button } from "../widgets.js";

/** @param {() => void} redraw */
export function removal(redraw) {
  let isAsking = false;
  const toggle = () => {
    isAsking = !isAsking;
    redraw();
  };
  /**
   * @param {string} question
   * @param {() => unknown} remove
   */
  return (question, remove) =>
    h(
      "div.removal",
      {},
      h("p", { role: "status" }, isAsking && question),
      h(
        "div.row",
        {},
        button(isAsking ? "Keep" : "Remove", toggle, { key: "toggle" }),
        isAsking && button("Yes, remove", remove, { look: "grave" }),
      ),
    );
}
