// The games that the tests begin with.

const CHORES = ["Dishes", "Laundry", "Bins"].map((name) => ({ id: name.toLowerCase(), name }));

export const FIGHT = {
  type: "start_fight",
  actor: "wren",
  beast: { name: "Dust Bunny", hp: 90, escape_percent: 100 },
  chores: CHORES,
};

export function household(server, hero = {}, clock = "manual") {
  const wren = {
    type: "add_hero",
    id: "wren",
    name: "Wren",
    hp: 40,
    ap: 20,
    hands: ["Ice Wand"],
    pack: [{ name: "Health Potion" }],
    ...hero,
  };
  return server.game({ kind: "chores", clock }, wren, FIGHT);
}

const thing = (id, name, kind, more) => ({ id, name, brief: `A ${id}.`, description: `A fine ${id}.`, kind, ...more });

const WORLD = {
  start: "hall",
  turn_ms: 300,
  character: { hp: 50, attack: 100 },
  rooms: [
    {
      id: "hall",
      name: "Hall",
      brief: "A hall.",
      description: "Echoes.",
      exits: { north: "vault" },
      objects: ["sword", "wand"],
      monsters: ["cat", "rat"],
    },
    { id: "vault", name: "Vault", brief: "Glitter.", description: "Gold everywhere.", exits: { south: "hall" } },
  ],
  doors: [{ name: "Oak Door", brief: "Oak.", between: ["hall", "vault"] }],
  objects: [
    thing("sword", "Sword", "melee", { damage: 1 }),
    thing("wand", "Wand", "wand", { damage: 50 }),
    thing("coin", "Coin", "thing"),
  ],
  monsters: ["Cat", "Rat"].map((name) => ({
    id: name.toLowerCase(),
    name,
    description: "Furry.",
    hp: 20,
    armor: 1,
    attack: 0,
    damage: 1,
    hostile: false,
    carries: ["coin"],
  })),
};

export const dungeon = (server, ...names) =>
  server.game(
    { kind: "dungeon", setup: WORLD, seed: "console" },
    ...names.map((name) => ({ type: "join", actor: name.toLowerCase(), name })),
  );

/** Budgets of 200, 300 and 400, against 650 XP. */
export const encounter = (server) =>
  server.game(
    { kind: "encounter" },
    ...["Wren", "Pell", "Osric", "Tamsin"].map((name, place) => ({
      type: "add_combatant",
      id: name.toLowerCase(),
      name,
      pc: true,
      level: 1,
      max_hp: 12,
      initiative: 20 - place,
    })),
    { type: "add_combatant", id: "ogre", monster: "Ogre", initiative: 10 },
    { type: "add_combatant", id: "guard", name: "Guard", cr: 1, max_hp: 11, initiative: 5 },
  );
