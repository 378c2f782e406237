// Any kind that has no screen of its own, scripted or compiled.

import { caption } from "../forms/schema.js";
import { GenericScreen } from "./screen.js";

/**
 * @param {import("./rules.js").Rules} rules
 * @returns {import("../table.js").Playable}
 */
export const genericKind = (rules) => ({
  title: caption(rules.kind),
  look: "generic",
  open: (table) => new GenericScreen(table, rules),
  takesNewcomers: true,
  invitees: () => [...rules.actors].map((id) => ({ id, name: id })),
  players: () => [...rules.actors].map((id) => ({ id, name: id })),
});
