// The kinds of game that the console can show.

import { chores } from "./chores/kind.js";
import { dungeon } from "./dungeon/kind.js";
import { encounter } from "./encounter/kind.js";

/** @type {Record<string, import("./table.js").Kind>} */
export const KINDS = { chores, dungeon, encounter };
