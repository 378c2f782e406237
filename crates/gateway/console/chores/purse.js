// A hero's purse: what has been earned, the real-life rewards, and spending GP.

import { h } from "../dom.js";
import { button, field, form, number, sheet } from "../widgets.js";
import { amount } from "./fields.js";
import { entry } from "./sheets.js";
import { current } from "./view.js";

/** @import { Hero, PowerCard, Table } from "./view.js" */

const RECENT_LINES = 5;

/** @param {Hero} hero */
const sums = ({ gp, xp, ap, mp }) =>
  h(
    "dl.sums",
    {},
    Object.entries({ GP: gp, XP: xp, AP: ap, MP: mp }).map(([unit, sum]) =>
      h("div", {}, h("dt", {}, unit), h("dd", {}, sum)),
    ),
  );

/**
 * @param {Table} table
 * @param {Hero} hero
 */
function spending(table, { id }) {
  const spend = (/** @type {Record<string, string>} */ { gp, on }) =>
    table.send({ type: "spend", actor: id, gp: number(gp), on });
  if (!table.isGm) return h("p.hint", {}, "To spend GP, ask whoever runs the household.");
  return form(
    spend,
    amount("GP to spend", "gp", { required: true, min: 1 }),
    field("On what", "on", { required: true }),
    h("button", {}, "Spend"),
  );
}

/**
 * @param {Table} table
 * @param {Hero} hero
 */
function recent({ story }, { id }) {
  const lines = story.filter(({ type, data }) => data.actor === id && ["GpSpent", "PowerRedeemed"].includes(type));
  const items = lines.slice(-RECENT_LINES).map(({ key, line }) => h("li", { key }, line));
  return h("div", { role: "status" }, items.length > 0 && [h("h3", {}, "Lately"), h("ul", {}, items)]);
}

/**
 * @param {Table} table
 * @param {Hero} owner
 * @param {() => void} close
 */
export function purse(table, owner, close) {
  /** @type {string | null} The reward that has been tapped, and not yet confirmed. */
  let wanted = null;
  const want = (/** @type {string | null} */ id) => {
    wanted = id;
    table.redraw();
  };
  const redeem = (/** @type {string} */ power) => {
    want(null);
    return table.send({ type: "redeem_power", actor: owner.id, power });
  };

  const reward = (/** @type {PowerCard} */ { id, name, mp, reason }) =>
    h(
      "div.reward",
      { key: id },
      entry({ id, icon: "sun", title: name, note: `${mp} MP`, reason }, () => want(wanted === id ? null : id)),
      wanted === id && !reason && button(`Redeem for ${mp} MP`, () => redeem(id), { look: "primary" }),
    );

  return () => {
    const hero = current(table, owner);
    const none = table.isGm
      ? "None yet. Add a real-life Power to the Compendium, or grant one."
      : "None yet. Earn AP to unlock them.";
    return sheet(
      { title: `${hero.name}'s purse`, cy: "purse", back: close, problem: table.problem?.message },
      sums(hero),
      h("h3", {}, "Real-life rewards"),
      hero.rewards.length > 0 ? hero.rewards.map(reward) : h("p", {}, none),
      spending(table, hero),
      recent(table, hero),
    );
  };
}
