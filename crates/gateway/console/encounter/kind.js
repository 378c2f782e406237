// The tabletop encounter.

import { tabletop } from "../art/scenes.js";
import { Tracker } from "./screen.js";

const PARTY = [
  ["Wren", 24, 13],
  ["Tamsin", 31, 18],
  ["Osric", 20, 12],
  ["Pell", 24, 15],
];

/**
 * Whom an invite may be for: the PCs, then anyone else that players can see.
 * @param {import("../api.js").View<import("./view.js").Encounter>} view
 */
export const invitees = ({ state }) =>
  state.combatants
    .filter(({ pc, hidden }) => pc || !hidden)
    .sort((one, other) => Number(other.pc) - Number(one.pc))
    .map(({ id, name }) => ({ id, name }));

/** @type {import("../table.js").Kind<import("./view.js").Encounter>} */
export const encounter = {
  title: "Encounter",
  pitch: "Run a tabletop fight: initiative, hit points, conditions, and how hard it really is.",
  picture: tabletop,
  open: (table) => new Tracker(table),
  invitees,
  players: ({ combatants }) => combatants.filter(({ pc }) => pc),
  health: ({ combatants }) =>
    combatants.flatMap(({ id, name, hp }) => (typeof hp === "number" ? [{ id, name, hp }] : [])),
  demo: {
    name: "Ambush at the ford",
    commands: [
      ...PARTY.map(([name, max_hp, ac]) => ({
        type: "add_combatant",
        id: `${name}`.toLowerCase(),
        name,
        pc: true,
        level: 3,
        max_hp,
        ac,
      })),
      { type: "add_combatant", id: "goblin", monster: "Goblin Warrior", count: 2 },
      { type: "add_combatant", id: "ogre", monster: "Ogre" },
      { type: "add_combatant", id: "scout", monster: "Scout" },
      { type: "add_combatant", id: "bugbear", monster: "Bugbear Warrior", hidden: true },
      { type: "roll_initiative" },
      { type: "next_turn" },
      { type: "damage", combatants: ["tamsin"], amount: 9 },
      { type: "damage", combatants: ["ogre"], amount: 36 },
      { type: "add_condition", combatant: "goblin-1", condition: "prone" },
    ],
  },
};
