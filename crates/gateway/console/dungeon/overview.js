// Every room at once, for a GM or a spectator.

import { icon } from "../art/icons.js";
import { h } from "../dom.js";
import { bar, choice, panel, story } from "../widgets.js";
import { SentenceBox } from "./sentence-box.js";
import { numbered } from "./things.js";

/** @import { Creature, Room, Table } from "./view.js" */

/** A world may have ten thousand. Those with characters come first. */
const MOST_ROOMS = 60;

/**
 * @param {Creature} it
 * @param {string} drawing
 */
const creature = (it, drawing) =>
  h("div.row", { key: it.id }, icon(drawing), h("strong", {}, it.name), bar("HP", it.name, it.hp, it.max_hp));

/** @param {Room} room */
function card({ id, name, exits, characters, monsters, corpses, objects }) {
  const things = [...objects.map((object) => object.name), ...corpses.map((corpse) => `the corpse of ${corpse.name}`)];
  return h(
    "section.panel",
    { key: id },
    h("h2", {}, name),
    characters.map((it) => creature(it, "person")),
    numbered(monsters).map((it) => creature(it, "monster")),
    things.length > 0 && h("p", {}, things.join(", ")),
    h(
      "p.hint",
      {},
      Object.entries(exits)
        .map(([way, exit]) => `${way}: ${exit.name}${exit.door?.open === false ? " (closed)" : ""}`)
        .join(" · "),
    ),
  );
}

/** @param {Table} table */
export function openOverview(table) {
  /** @type {string[] | undefined} The id and label of whom the GM acts as. It stays chosen even if it dies. */
  let chosen;
  const box = new SentenceBox((sentence) => table.send({ type: "act", actor: chosen?.[0], sentence }));

  /** @param {string[][]} actors */
  function actAs(actors) {
    chosen = actors.find(([id]) => id === chosen?.[0]) ?? chosen ?? actors[0];
    const options = chosen && !actors.includes(chosen) ? [chosen, ...actors] : actors;
    const pick = (/** @type {string} */ value) => (chosen = options.find(([id]) => id === value));
    return choice("Act as", options, { name: "actor", chosen: chosen?.[0], pick });
  }

  function draw() {
    const all = table.view.state.rooms ?? [];
    const rooms = [...all].sort((one, other) => other.characters.length - one.characters.length).slice(0, MOST_ROOMS);
    const actors = rooms.flatMap((room) =>
      [...room.characters, ...numbered(room.monsters)].map(({ id, name }) => [id, `${name} (${room.name})`]),
    );
    return h(
      "div.columns",
      {},
      h(
        "div.rooms",
        {},
        rooms.map(card),
        all.length > rooms.length && h("p.hint", {}, `And ${all.length - rooms.length} more rooms.`),
      ),
      panel(
        "Story",
        story("Story", table.story),
        table.isGm &&
          table.canAct && [
            box.draw("Sentence", actAs(actors)),
            h("p.hint", {}, "To play a character of your own, invite yourself as a player."),
          ],
      ),
    );
  }
  return { draw };
}
