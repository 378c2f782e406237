// The chore battle.

import { beastScene } from "../art/beasts.js";
import { openCompendium } from "./compendium.js";
import { openHeroes } from "./heroes.js";
import { openRoutines } from "./routines.js";
import { Battle } from "./screen.js";

/** @type {import("../table.js").Kind<import("./view.js").Household>} */
export const chores = {
  title: "Chore battle",
  pitch: "Beat a beast by finishing real chores before its clock runs out. Wands and potions help.",
  picture: () => beastScene("Dust Bunny"),
  gmTabs: { heroes: "Heroes", routines: "Routines", compendium: "Compendium" },
  countsDown: true,
  open(table) {
    if (table.tab === "heroes") return openHeroes(table);
    if (table.tab === "routines") return openRoutines(table);
    return table.tab === "compendium" ? openCompendium(table) : new Battle(table);
  },
  players: ({ heroes }) => heroes,
  invitees: ({ state }) => state.heroes.map(({ id, name }) => ({ id, name })),
  health: ({ heroes }) =>
    heroes.flatMap((hero) => [
      hero,
      ...(hero.fight ? [{ ...hero.fight.beast, id: `${hero.id}/${hero.fight.id}` }] : []),
    ]),
  demo: {
    name: "Saturday morning",
    commands: [
      {
        type: "add_hero",
        id: "wren",
        name: "Wren",
        class: "Mage",
        hp: 45,
        max_mp: 200,
        mp: 160,
        ap: 60,
        hands: ["Ice Wand", "Feather Duster"],
        pack: [{ name: "Health Potion", qty: 2 }, { name: "Mana Potion", qty: 2 }, { name: "Elixir" }],
      },
      {
        type: "save_routine",
        id: "bedtime",
        name: "Bedtime",
        beast: { name: "Sock Goblin" },
        reward: { xp: 10, gp: 2, ap: 2 },
        approval: true,
        chores: [
          { id: "toys", name: "Put the toys away" },
          { id: "teeth", name: "Brush your teeth" },
        ],
      },
      { type: "save_power", id: "cartoons", name: "Half an hour of cartoons", scope: "real-life", mp: 40 },
      {
        type: "start_fight",
        actor: "wren",
        beast: { name: "Grease Dragon", attack: 16, minutes: 5 },
        reward: { xp: 40, gp: 10, ap: 10 },
        chores: [
          { id: "table", name: "Clear the table" },
          { id: "dishes", name: "Wash the dishes" },
          { id: "stove", name: "Wipe the stove" },
          { id: "bins", name: "Take out the bins" },
        ],
      },
    ],
  },
};
