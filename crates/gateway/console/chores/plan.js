// The fields that set a beast, its chores and its reward, for one fight or for a routine.

import { h } from "../dom.js";
import { field, number, tick } from "../widgets.js";
import { amount } from "./fields.js";

/** @import { Plan } from "./view.js" */

const CHORE_MINUTES = 5;
const TIMED_CHORE = /^(.*\S)\s*\((\d+) ?min(?:utes?|s)?\)$/i;

/** @type {Plan} The server's defaults, which a form shows and sends. */
export const BLANK_PLAN = {
  beast: { name: "Dust Bunny", hp: 100, attack: 10, minutes: 10, escape_percent: 75 },
  chores: [],
  reward: { xp: 0, gp: 0, ap: 1 },
  approval: false,
};

/** @param {Plan["chores"][number]} chore */
const choreLine = ({ name, minutes }) =>
  minutes === CHORE_MINUTES && !TIMED_CHORE.test(name) ? name : `${name} (${minutes} min)`;

/**
 * @param {string} line
 * @param {number} place
 */
function readChore(line, place) {
  const [, name = line, minutes] = line.match(TIMED_CHORE) ?? [];
  return { id: `c${place + 1}`, name, minutes: number(minutes) };
}

/**
 * @param {Plan} plan
 * @param {boolean} isGm Only a GM sets a reward, or asks for approval.
 */
export function planFields({ beast, chores, reward, approval }, isGm) {
  const lines = { name: "chores", rows: 4, required: true, "aria-describedby": "chores-hint" };
  return [
    h("label.field.whole", {}, "Chores, one on each line", h("textarea", lines, chores.map(choreLine).join("\n"))),
    h(
      "p.hint.whole",
      { id: "chores-hint" },
      `Each puts ${CHORE_MINUTES} minutes on the clock. For more or less, write “Dishes (15 min)”.`,
    ),
    h("div.row.whole", {}, field("Beast", "beast.name", { required: true, value: beast.name })),
    amount("HP", "beast.hp", { required: true, min: 1, value: beast.hp }),
    amount("Attack", "beast.attack", { required: true, min: 1, value: beast.attack }),
    amount("Minutes", "beast.minutes", { required: true, min: 1, value: beast.minutes }),
    amount("Escape %", "beast.escape_percent", { required: true, max: 100, value: beast.escape_percent }),
    isGm
      ? [
          h(
            "div.row.whole",
            {},
            amount("XP reward", "reward.xp", { value: reward.xp }),
            amount("GP reward", "reward.gp", { value: reward.gp }),
            amount("AP reward", "reward.ap", { value: reward.ap }),
          ),
          tick("I approve each chore before it counts", { name: "approval", defaultChecked: approval }),
        ]
      : h("p.hint.whole", {}, "A fight that you make yourself has no reward."),
  ];
}

/**
 * @param {Record<string, string>} fields
 * @param {boolean} isGm
 */
export function readPlan(fields, isGm) {
  const figure = (/** @type {string} */ name) => number(fields[name]);
  const lines = (fields.chores ?? "").split("\n").map((line) => line.trim());
  return {
    beast: {
      name: fields["beast.name"],
      hp: figure("beast.hp"),
      attack: figure("beast.attack"),
      minutes: figure("beast.minutes"),
      escape_percent: figure("beast.escape_percent"),
    },
    chores: lines.filter(Boolean).map(readChore),
    ...(isGm && {
      reward: { xp: figure("reward.xp"), gp: figure("reward.gp"), ap: figure("reward.ap") },
      approval: Boolean(fields.approval),
    }),
  };
}
