// Text to be taken elsewhere, such as a link or a secret.

import { h } from "../dom.js";

/** @type {{ value: string, word: string } | null} What came of the last press of Copy. */
let last = null;

/** @param {HTMLInputElement} input */
async function copy(input) {
  input.select();
  // There is no clipboard API over plain HTTP, as on a home network.
  const isCopied = await (navigator.clipboard?.writeText(input.value) ?? Promise.reject()).then(
    () => true,
    () => document.execCommand("copy"),
  );
  last = { value: input.value, word: isCopied ? "Copied." : "It is selected: copy it by hand." };
}

/**
 * @param {string} label
 * @param {string} value
 * @param {() => void} redraw
 * @param {import("../dom.js").Child[]} more Further buttons.
 */
export function copyable(label, value, redraw, ...more) {
  const onfocus = (/** @type {any} */ event) => event.target.select();
  const onclick = (/** @type {any} */ event) => copy(event.target.parentElement.querySelector("input")).then(redraw);
  return h(
    "div.row.copyable",
    { key: value },
    h("label.field", {}, label, h("input", { readonly: true, value, onfocus })),
    h("button", { type: "button", onclick }, "Copy"),
    more,
    h("small.whole", { role: "status" }, last?.value === value && last.word),
  );
}
