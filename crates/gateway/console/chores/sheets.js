// The sheets of a fight: chores, potions, Powers, and the two ways out.

import { icon } from "../art/icons.js";
import { h } from "../dom.js";
import { button, sheet } from "../widgets.js";

/** @import { Moves } from "./screen.js" */

/**
 * @param {{ id: string, icon: string, title: string, note?: string, reason?: string | null, cy?: string }} parts
 * @param {() => unknown} choose
 */
export function entry({ id, icon: name, title, note, reason, cy }, choose) {
  const words = h(
    "span",
    {},
    h("strong", {}, title),
    note && h("small", {}, note),
    reason && h("small.reason", {}, reason),
  );
  return button([icon(name), words], choose, { key: id, look: "entry", disabled: Boolean(reason), "data-cy": cy });
}

/**
 * @param {Moves} moves
 * @param {import("../api.js").Command} [recall] The command that asked for a chore.
 */
export function checklist({ hero, show, play }, recall) {
  const [icons, notes] = [
    { open: recall ? "bow-arrow" : "swords", claimed: "clock", done: "check", recalled: "undo" },
    { open: null, claimed: "Waiting for approval", done: "Done", recalled: "Back on the board" },
  ];
  const hint = hero.fight?.approval ? "It counts once it is approved." : "";
  return sheet(
    { title: recall ? "Pick a chore" : "Tackle!", back: () => show(null) },
    h("p.hint", {}, recall ? "Tap the chore to send back." : `Tap a chore when you have finished it. ${hint}`),
    hero.fight?.chores.map(({ id, name, status }) =>
      entry({ id, icon: icons[status], title: name, reason: notes[status] }, () =>
        play({ ...(recall ?? { type: "tackle" }), chore: id }),
      ),
    ),
  );
}

/** @param {Moves} moves */
export function potions({ hero, show, play }) {
  return sheet(
    { title: "Your potions", cy: "potion-sheet", back: () => show(null) },
    hero.potions.length === 0 && h("p", {}, "Your bottles are empty. Temple shops brew potions."),
    hero.potions.map((potion) =>
      entry({ ...potion, title: `${potion.name} ×${potion.qty}`, note: potion.effect, cy: `potion-${potion.id}` }, () =>
        play({ type: "drink_potion", potion: potion.id }),
      ),
    ),
  );
}

/** @param {Moves} moves */
export function powers({ hero, show, play }) {
  return sheet(
    { title: "Your Powers", cy: "powers-sheet", back: () => show(null) },
    hero.powers.length === 0 && h("p", {}, "No battle Powers yet. Earn AP to unlock them."),
    hero.powers.map((power) =>
      entry({ ...power, icon: "wand-magic", title: power.name, note: `${power.mp} MP · ${power.effect}` }, () =>
        play({ type: "cast_power", power: power.id }),
      ),
    ),
  );
}

/** @param {Moves} moves */
export function confirmEscape({ hero, show, play }) {
  return sheet(
    { title: "Run away?", back: () => show(null) },
    h("p", {}, `${hero.fight?.beast.name} may catch you.`),
    button("Yes, run!", () => play({ type: "run_away" }), { icon: "running", look: "primary.large" }),
  );
}

/** @param {Moves} moves */
export function confirmCancel({ hero, show, play }) {
  return sheet(
    { title: "Call off the fight?", back: () => show(null) },
    h("p", {}, `${hero.name}'s fight with ${hero.fight?.beast.name} ends with no reward and no defeat.`),
    button("Yes, call it off", () => play({ type: "cancel_fight" }), { look: "primary.large" }),
  );
}
