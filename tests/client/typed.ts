// Compiled against the installed package. Each expected error must be one.

import { type Chores, type Dungeon, type Encounter, Problem, connect, join } from "skald-client";

const url = "http://127.0.0.1";
const seat = await join({ url, code: "ABCD-EFGH" });
const options = { url, game: seat.game, token: async () => seat.token };

const chores = await connect<Chores>(options);
await chores.send({ type: "add_hero", id: "wren", name: "Wren" });
chores.state.heroes[0].hp satisfies number;
chores.on("event", (event) => event.line satisfies string);
// @ts-expect-error A misspelt command.
await chores.send({ type: "defnd" });
// @ts-expect-error A misspelt part of the view.
chores.state.heros;
// @ts-expect-error Nothing has this name.
chores.on("chnage", () => {});

const dungeon = await connect<Dungeon>(options);
await dungeon.send({ type: "join", name: "Wren" });
// @ts-expect-error A missing field.
await dungeon.send({ type: "join" });

const encounter = await connect<Encounter>(options);
await encounter.send({ type: "add_combatant", monster: "Wolf" });
encounter.state.combatants[0].name satisfies string;

const scripted = await connect(options);
await scripted.send({ type: "mark", cell: 4 }).catch((error) => error instanceof Problem && error.detail);
