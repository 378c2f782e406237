// The brushes that every picture is made with. Pictures are 360 by 200.

import { h } from "../dom.js";

export const INK = "#1d2a36";
export const BONE = "#fff6e0";
export const GOLD = "#f0a93b";

/**
 * @param {string} fill
 * @param {string} d
 */
export const wash = (fill, d) => h("path", { d, fill });

/**
 * A shape with an inked edge.
 * @param {string} fill
 * @param {string} d
 */
export const shape = (fill, d) =>
  h("path", { d, fill, stroke: INK, "stroke-width": 3, "stroke-linejoin": "round", "stroke-linecap": "round" });

/** @param {string} d */
export const stroke = (d) => shape("none", d);

/**
 * The path of an ellipse.
 * @param {number} x
 * @param {number} y
 * @param {number} wide
 */
export const oval = (x, y, wide, high = wide) =>
  `M${x - wide} ${y}a${wide} ${high} 0 1 0 ${2 * wide} 0a${wide} ${high} 0 1 0 ${-2 * wide} 0z`;

/** @param {import("../dom.js").Child[]} layers */
export const picture = (...layers) =>
  h("svg.picture", { viewBox: "0 0 360 200", preserveAspectRatio: "xMidYMax slice", "aria-hidden": true }, layers);

/**
 * The same one of `options` for the same name, on every screen.
 * @template T
 * @param {string} name
 * @param {T[]} options
 */
export function byName(name, options) {
  const sum = [...name].reduce((total, letter) => (total * 31 + (letter.codePointAt(0) ?? 0)) % 9973, 0);
  return /** @type {T} */ (options[sum % options.length]);
}
