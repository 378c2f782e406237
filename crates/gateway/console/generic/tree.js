// Shows any JSON value as a tree. A large branch folds, and only what is open is drawn.

import { h } from "../dom.js";
import { button } from "../widgets.js";

/** @import { Child } from "../dom.js" */

/** By the length of its JSON: a branch can be folded past the first, and starts so past the second. */
const [FOLDABLE_CHARS, FOLDED_CHARS] = [400, 4000];
/** How many of a branch's entries are shown at first, and added by each "Show more". */
const PAGE = 100;

const isLeaf = (/** @type {unknown} */ value) =>
  value === null || typeof value !== "object" || Object.keys(value).length === 0;

/**
 * How many cells a row has, if a list is named as a board is and could be a square one of 3 to 8 rows.
 * @param {string} path
 * @param {number} length
 */
function squareSide(path, length) {
  const side = Math.sqrt(length);
  return /"(board|grid|cells)"$/.test(path) && Number.isInteger(side) && side >= 3 && side <= 8 ? side : 0;
}

/** @param {unknown} value */
function leaf(value) {
  if (value === null) return h("span.nothing", {}, "none");
  if (value === "" || typeof value === "object") return h("span.nothing", {}, "empty");
  return h("span.leaf", { "data-type": typeof value }, `${value}`);
}

export class Tree {
  /** @type {Map<string, boolean>} By path. */
  #isOpen = new Map();
  /** @type {Map<string, number>} How many entries are shown, by path. */
  #shown = new Map();
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** @param {unknown} value */
  draw(value) {
    return h("div.tree", {}, isLeaf(value) ? leaf(value) : this.#entries(Object(value), ""));
  }

  /**
   * @param {any} value
   * @param {string} path
   * @returns {Child}
   */
  #branch(value, path) {
    if (isLeaf(value)) return leaf(value);
    const size = JSON.stringify(value).length;
    if (size <= FOLDABLE_CHARS) return this.#entries(value, path);
    const open = this.#isOpen.get(path) ?? size <= FOLDED_CHARS;
    const ontoggle = (/** @type {Event} */ { target }) => {
      this.#isOpen.set(path, /** @type {HTMLDetailsElement} */ (target).open);
      this.#redraw();
    };
    const count = Object.keys(value).length;
    const summary = `${count} ${Array.isArray(value) ? "item" : "field"}${count === 1 ? "" : "s"}`;
    return h("details", { open, ontoggle }, h("summary", {}, summary), open && this.#entries(value, path));
  }

  /**
   * @param {object} value
   * @param {string} path
   */
  #entries(value, path) {
    const all = Object.entries(value);
    const shown = this.#shown.get(path) ?? PAGE;
    const more = () => {
      this.#shown.set(path, shown + PAGE);
      this.#redraw();
    };
    const entry = (/** @type {[string, unknown]} */ [key, each]) =>
      h(
        "div",
        { key, "data-branch": !isLeaf(each) },
        h("dt", {}, key),
        h("dd", {}, this.#branch(each, `${path}/${JSON.stringify(key)}`)),
      );
    const side = squareSide(path, all.length);
    const isRow = Array.isArray(value) && value.every(isLeaf);
    return [
      h(isRow ? "dl.cells" : "dl.branch", { "data-square": side > 0, vars: { side } }, all.slice(0, shown).map(entry)),
      all.length > shown && button(`Show more (${all.length - shown} left)`, more, { look: "quiet" }),
    ];
  }
}
