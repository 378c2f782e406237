// The text dungeon.

import { lighthouse } from "../art/scenes.js";
import { openOverview } from "./overview.js";
import { openAdventure } from "./screen.js";
import { isTimerRunning } from "./timers.js";

/** @type {import("../table.js").Kind<import("./view.js").Dungeon>} */
export const dungeon = {
  title: "Dungeon",
  pitch: "The lighthouse has gone dark. Follow the footprints down, alone or with friends.",
  picture: lighthouse,
  open: (table) => (table.actor ? openAdventure(table) : openOverview(table)),
  isTimerRunning,
  takesNewcomers: true,
  players: ({ rooms = [], away = [] }) => [...rooms.flatMap(({ characters }) => characters), ...away],
  health: ({ rooms = [] }) => [
    ...rooms.flatMap(({ characters }) => characters),
    ...rooms.flatMap(({ monsters, characters }) =>
      monsters.filter(({ hp, max_hp }) => hp < max_hp || characters.length > 0),
    ),
  ],
  demo: { name: "Gannet Rock", player: "wren", commands: [{ type: "join", actor: "wren", name: "Wren" }] },
};
