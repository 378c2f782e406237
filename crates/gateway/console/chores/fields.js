// The fields that the household's forms share, with the server's bounds.

import { field } from "../widgets.js";

/** @import { Props } from "../dom.js" */

/**
 * @param {string} label
 * @param {string} name
 * @param {Props} props
 */
export const amount = (label, name, props = {}) =>
  field(label, name, { type: "number", inputmode: "numeric", min: 0, max: 1_000_000, ...props });
