// A player's screen.

import { lighthouse } from "../art/scenes.js";
import { h } from "../dom.js";
import { alert, button, field, form, sheet, story } from "../widgets.js";
import { Composer } from "./composer.js";
import { actions, nextStep } from "./controls.js";
import { isEnding, unread } from "./reading.js";
import { gearPanel, roomPanel, vitals } from "./room.js";
import { SentenceBox } from "./sentence-box.js";
import { inSight } from "./things.js";

/** @import { Told } from "../table.js" */
/** @import { Hand } from "./controls.js" */
/** @import { Creature, Table } from "./view.js" */

/** @param {Table} table */
export function openAdventure(table) {
  const composer = new Composer(async (sentence) => {
    const answer = await table.send({ type: "act", sentence });
    return answer && (answer.events[0]?.line ?? "");
  });
  const box = new SentenceBox((sentence) => composer.finish(sentence));
  /** @type {Told | null} The ending, while its sheet is open. */
  let ending = null;

  /** @type {Hand} */
  function hand(use) {
    const work = use(composer);
    table.redraw();
    if (work instanceof Promise) void work.then(() => table.redraw());
  }

  /** @param {Told | null} told */
  const showEnding = (told) => hand(() => (ending = told));

  const joining = () =>
    form(
      ({ name }) => table.send({ type: "join", name }),
      field("Your character's name", "name", { required: true }),
      h("button.primary", {}, "Join"),
    );

  const gate = () =>
    h(
      "section.panel.demo.gate",
      {},
      lighthouse(),
      h("h2", {}, "At the gate"),
      table.canAct ? [joining(), alert(table.problem?.message)] : h("p", {}, "This player is not in the dungeon."),
    );

  /**
   * The box outlives the character, so that keys pressed as it dies go on into the sentence.
   * @param {Creature} you
   */
  const controls = (you) =>
    h(
      "section.controls",
      { "aria-label": "Controls" },
      you.alive
        ? [
            actions(composer, hand),
            nextStep(composer, hand, { vocabulary: table.view.state.words, unread: unread(you, table.story) }),
          ]
        : h(
            "div.death",
            {},
            h("p", { role: "alert" }, `${you.name} is dead. Another can take up the task.`),
            joining(),
          ),
      box.draw("Or type a sentence"),
    );

  function theEnd() {
    const told = table.story.filter(isEnding).at(-1);
    return [
      told &&
        h(
          "div.row.the-end",
          {},
          h("strong", {}, "You have reached the end."),
          button("Read the ending", () => showEnding(told), { icon: "scroll" }),
        ),
      ending &&
        sheet(
          { title: "The end", back: () => showEnding(null) },
          h("p.prose.epilogue", {}, ending.line),
          h("p.hint", {}, "The dungeon stays open. Give this to a friend, and they can read it too."),
        ),
    ];
  }

  function draw() {
    const { you, room } = table.view.state;
    if (!you?.alive) composer.reset();
    if (!you || !room) return gate();
    const things = inSight(room, you);
    composer.see(room, things);
    const active = table.canAct && you.alive ? hand : null;
    return [
      theEnd(),
      h(
        "div.adventure",
        {},
        h(
          "div.stack",
          {},
          roomPanel(room, things, active),
          gearPanel(you, things, active),
          active &&
            h(
              "div.row",
              {},
              button("Leave the dungeon", () => table.send({ type: "leave" }), { look: "quiet" }),
            ),
        ),
        h(
          "section.panel.telling",
          {},
          h("h2", {}, "Story"),
          story("Story", table.story),
          vitals(you),
          table.canAct && controls(you),
        ),
      ),
    ];
  }

  /** @param {Told} told */
  function hear(told) {
    if (isEnding(told)) ending = told;
  }

  return { draw, hear };
}
