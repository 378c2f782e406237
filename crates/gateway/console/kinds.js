// The kinds of game that have screens of their own. Any other gets the one in generic/.

import { chores } from "./chores/kind.js";
import { dungeon } from "./dungeon/kind.js";
import { encounter } from "./encounter/kind.js";

/** @type {Record<string, import("./table.js").Kind>} */
export const KINDS = { chores, dungeon, encounter };

/** @param {string} name It may be any word, such as `constructor`. */
export const knownKind = (name) => (Object.hasOwn(KINDS, name) ? KINDS[name] : null);
