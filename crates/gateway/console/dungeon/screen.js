// A player's screen.

import { lighthouse } from "../art/scenes.js";
import { h } from "../dom.js";
import { alert, button, field, form, story } from "../widgets.js";
import { Composer } from "./composer.js";
import { gearPanel, roomPanel } from "./room.js";

/** @import { Table } from "./view.js" */

/** Each verb's icon. */
const ACTIONS = {
  look: "eye",
  peer: "door",
  attack: "sword",
  defend: "shield",
  use: "flask-potion",
  equip: "armor",
  stash: "backpack",
  drop: "drop",
  loot: "skull",
  say: "speech",
  inventory: "scroll",
  help: "help",
};

/** @param {Table} table */
export function openAdventure(table) {
  const composer = new Composer((sentence) => void table.send({ type: "act", sentence }));

  /** @param {(composer: Composer) => void} use */
  function hand(use) {
    use(composer);
    table.redraw();
  }

  /** @param {Record<string, string>} fields */
  function type({ sentence }) {
    if (sentence) hand(() => composer.finish(sentence));
    return true;
  }

  /** @param {string[]} words */
  const speech = (words) =>
    h(
      "div.speech",
      { role: "group", "aria-label": "Speech" },
      h("output.prose", { "aria-label": "Your words" }, words.join(" ")),
      h(
        "div.row",
        {},
        button("Say it", () => hand(() => composer.speak()), { look: "primary", disabled: words.length === 0 }),
        button("Delete last word", () => hand(() => words.pop()), { disabled: words.length === 0 }),
        button("Cancel", () => hand(() => composer.reset())),
      ),
      h(
        "div.words",
        { role: "group", "aria-label": "Words" },
        table.view.state.words.map((word) =>
          button(word, () => hand(() => words.push(word)), { key: word, look: "chip" }),
        ),
      ),
    );

  const controls = () => [
    h(
      "div.actions",
      { role: "group", "aria-label": "Actions" },
      Object.entries(ACTIONS).map(([verb, icon]) =>
        button(
          verb === "inventory" ? "Items" : verb.charAt(0).toUpperCase() + verb.slice(1),
          () => hand(() => composer.press(verb)),
          { icon, "aria-pressed": composer.verb === verb },
        ),
      ),
    ),
    h("p.hint", { role: "status" }, composer.prompt),
    h("p.latest", { "aria-hidden": true }, table.story.at(-1)?.line),
    composer.speech && speech(composer.speech.words),
    form(
      type,
      field("Or type a sentence", "sentence", { maxlength: 500, autocapitalize: "off" }),
      h("button", {}, "Do it"),
    ),
  ];

  const joining = () =>
    form(
      ({ name }) => table.send({ type: "join", name }),
      field("Your character's name", "name", { required: true }),
      h("button.primary", {}, "Join"),
    );

  function draw() {
    const { you, room } = table.view.state;
    if (!you || !room) {
      return h(
        "section.panel.demo.gate",
        {},
        lighthouse(),
        h("h2", {}, "At the gate"),
        table.canAct ? [joining(), alert(table.problem?.message)] : h("p", {}, "This player is not in the dungeon."),
      );
    }
    const active = table.canAct && you.alive ? hand : null;
    return h(
      "div.adventure",
      {},
      roomPanel(room, you, active),
      h("section.panel.telling", {}, h("h2", {}, "Story"), story("Story", table.story)),
      h(
        "div.stack.gear",
        {},
        gearPanel(you, active),
        active &&
          h(
            "div.row",
            {},
            button("Leave the dungeon", () => table.send({ type: "leave" }), { look: "quiet" }),
          ),
      ),
      table.canAct &&
        h(
          "section.panel.controls",
          { "aria-label": "Controls" },
          you.alive ? controls() : [h("p", {}, `${you.name} is dead. Another can take up the task.`), joining()],
        ),
    );
  }
  return { draw };
}
