// The bag, the hands, and an item's card. It is the same bag in and out of a fight.

import { icon } from "../art/icons.js";
import { h } from "../dom.js";
import { button, sheet } from "../widgets.js";

/** @import { Moves } from "./screen.js" */
/** @import { BagCard } from "./view.js" */

const DRAGGED = "application/x-skald-item";

/**
 * @param {BagCard} card
 * @param {Moves} moves
 */
function tile({ name, icon, role, reason }, { show, canEquip }) {
  const open = () => show(role === "potions" || role === "powers" ? { name: role } : { name: "bag", item: name });
  const ondragstart = (/** @type {DragEvent} */ event) => event.dataTransfer?.setData(DRAGGED, name);
  return button(name, open, {
    key: name,
    icon,
    look: "tile",
    draggable: `${canEquip}`,
    ondragstart,
    "data-role": role,
    "data-ready": !reason,
  });
}

/**
 * @param {Moves} moves
 * @param {number} side
 * @param {string} item
 */
function hold({ hero, equip }, side, item) {
  const other = hero.hands.filter((held, place) => place !== side && held !== item);
  return equip(side === 0 ? [item, ...other] : [...other, item]);
}

/**
 * @param {Moves} moves
 * @param {number} side
 */
function hand(moves, side) {
  const card = moves.hero.bag.find(({ name }) => name === moves.hero.hands[side]);
  const target = {
    ondragover: (/** @type {DragEvent} */ event) => event.preventDefault(),
    ondrop(/** @type {DragEvent} */ event) {
      const item = event.dataTransfer?.getData(DRAGGED);
      if (item) hold(moves, side, item);
    },
  };
  return h("div.hand", moves.canEquip ? target : {}, card ? tile(card, moves) : h("span.hint", {}, "Empty hand"));
}

/**
 * @param {Moves} moves
 * @param {string | undefined} problem
 */
export function bag(moves, problem) {
  const packed = moves.hero.pack.map(({ name, qty }) => `${name} ×${qty}`).join(", ");
  return sheet(
    { title: "Goods", problem, back: () => moves.show(null) },
    h("div.hands", { role: "group", "aria-label": "Hands" }, hand(moves, 0), hand(moves, 1)),
    moves.canEquip && h("p.hint", {}, "Drag something to a hand, or open its card."),
    h(
      "div.tiles",
      { role: "group", "aria-label": "Bag" },
      moves.hero.bag.map((card) => tile(card, moves)),
    ),
    packed && h("p.hint", {}, `In the pack: ${packed}`),
  );
}

/**
 * @param {BagCard} card
 * @param {Moves} moves
 */
export function itemCard({ name, icon: drawing, effect, mp, reason }, moves) {
  const { hero, show, play, equip, canEquip } = moves;
  const back = () => show({ name: "bag" });
  const isHeld = hero.hands.includes(name);
  const swap = () => {
    back();
    return isHeld ? equip(hero.hands.filter((held) => held !== name)) : hold(moves, 1, name);
  };
  return sheet(
    { title: name, cy: "item-card", back },
    h("div.card", {}, icon(drawing), effect && h("p", {}, effect), h("strong", {}, `${mp} MP`)),
    button("Use", () => play({ type: "use_item", item: name }), {
      look: "primary.large",
      disabled: Boolean(reason),
      "data-cy": "item-use",
      "aria-describedby": reason && "item-reason",
    }),
    reason && h("p.reason", { id: "item-reason" }, reason),
    canEquip && button(isHeld ? "Put away" : "Hold", swap),
  );
}
