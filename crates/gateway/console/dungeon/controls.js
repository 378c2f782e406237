// The action buttons, what each asks for next, and the words of the Say button.

import { h } from "../dom.js";
import { button } from "../widgets.js";
import { chip } from "./things.js";

/** @import { Composer } from "./composer.js" */
/** @import { Item } from "./view.js" */
/** @typedef {(use: (composer: Composer) => unknown) => void} Hand Changes the composer, and draws again. */

/** Each verb's icon. */
const ACTIONS = {
  look: "eye",
  peer: "next",
  attack: "sword",
  defend: "shield",
  use: "flask-potion",
  open: "door",
  close: "cross",
  loot: "skull",
  equip: "armor",
  stash: "backpack",
  drop: "drop",
  give: "hand-sparkles",
  say: "speech",
  talk: "sound",
  inventory: "scroll",
  help: "help",
};

/**
 * @param {Composer} composer
 * @param {Hand} hand
 */
export const actions = (composer, hand) =>
  h(
    "div.actions",
    { role: "group", "aria-label": "Actions" },
    Object.entries(ACTIONS).map(([verb, icon]) =>
      button(
        verb === "inventory" ? "Items" : verb.charAt(0).toUpperCase() + verb.slice(1),
        () => hand(() => composer.press(verb)),
        { icon, "aria-pressed": composer.verb === verb, "data-repeats": verb === "say" },
      ),
    ),
  );

/**
 * @param {string[]} words What is being said.
 * @param {string[]} vocabulary
 * @param {Hand} hand
 */
const speech = (words, vocabulary, hand) =>
  h(
    "div.speech",
    { role: "group", "aria-label": "Speech" },
    h("output.prose", { "aria-label": "Your words" }, words.join(" ")),
    h(
      "div.row",
      {},
      button("Say it", () => hand((composer) => composer.speak()), { look: "primary", disabled: words.length === 0 }),
      button("Delete last word", () => hand(() => words.pop()), { disabled: words.length === 0, "data-repeats": true }),
      button("Cancel", () => hand((composer) => composer.reset())),
    ),
    h(
      "div.words",
      { role: "group", "aria-label": "Words" },
      vocabulary.map((word) =>
        button(word, () => hand(() => words.push(word)), { key: word, look: "chip", "data-repeats": true }),
      ),
    ),
  );

/**
 * @param {Composer} composer
 * @param {Hand} hand
 * @param {{ vocabulary: string[], unread: Item[] }} offers
 */
export function nextStep(composer, hand, { vocabulary, unread }) {
  const { prompt, choices } = composer.next;
  const hasNews = composer.verb === null && unread.length > 0;
  const read = (/** @type {Item} */ { id, name }) =>
    button(`Look at ${name}`, () => hand(() => composer.finish(`look #${id}`)), {
      key: id,
      look: "chip.primary",
      icon: "eye",
    });
  return h(
    "div.next-step",
    {},
    h("p.hint", { role: "status" }, hasNews ? "What you now carry is worth a closer look." : prompt),
    composer.speech
      ? speech(composer.speech.words, vocabulary, hand)
      : h(
          "div.choices",
          { role: "group", "aria-label": "Choices" },
          hasNews ? unread.map(read) : choices.map((thing) => chip(thing, () => hand(() => composer.click(thing)))),
        ),
  );
}
