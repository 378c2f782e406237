// The beast, the hero, and the countdown between them.

import { beastScene } from "../art/beasts.js";
import { icon } from "../art/icons.js";
import { h } from "../dom.js";
import { bar } from "../widgets.js";

/** @import { Child } from "../dom.js" */
/** @import { Fight, Hero } from "./view.js" */

/**
 * It is printed over the beast, so a defeat names the winner.
 * @param {Fight} fight
 */
const ending = ({ status, beast }) =>
  ({ running: null, won: "Victory!", lost: `${beast.name} wins`, fled: "Got away", cancelled: "Called off" })[status];

/** @param {Fight} fight */
function tally({ chores }) {
  const inPlay = chores.filter(({ status }) => status !== "recalled");
  return `${inPlay.filter(({ status }) => status === "done").length} of ${inPlay.length} done`;
}

/** @param {number} ms */
function minutes(ms) {
  const seconds = Math.ceil(Math.max(0, ms) / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

/**
 * @param {Fight} fight
 * @param {number} elapsedMs
 * @param {Child} control
 */
function countdown({ clock, stuns, chores }, elapsedMs, control) {
  const passed = clock.running ? elapsedMs : 0;
  const left = clock.left_ms - Math.max(0, passed - clock.frozen_ms);
  const frozen = clock.frozen_ms - passed;
  const [state, label] = !clock.running
    ? ["stopped", chores.some(({ status }) => status === "open") ? "Stopped" : "Waiting for approval"]
    : frozen > 0
      ? ["frozen", `Frozen for ${minutes(frozen)}`]
      : [left < 60_000 ? "urgent" : "running", stuns > 0 ? `Stunned ×${stuns}` : "Strikes in"];
  return h(
    "div.countdown",
    { "data-state": state },
    icon("clock"),
    h("span", {}, label),
    h("strong", { role: "timer" }, minutes(left)),
    control,
  );
}

/**
 * @param {Hero} hero
 * @param {{ elapsedMs: number, reward: string | null, control: Child }} more `control` goes beside the countdown.
 */
export function arena(hero, { elapsedMs, reward, control }) {
  const { fight } = hero;
  const mood = fight?.status === "won" ? "beaten" : fight?.stuns ? "stunned" : "calm";
  return h(
    "section.panel.arena",
    { "aria-label": "Arena" },
    fight &&
      h(
        "div.plate",
        {},
        h("h2", {}, fight.beast.name, h("small", {}, `Attack ${fight.beast.attack} · ${tally(fight)}`)),
        bar("HP", fight.beast.name, fight.beast.hp, fight.beast.max_hp),
      ),
    h(
      "div.stage",
      {},
      beastScene(
        fight && !["fled", "cancelled"].includes(fight.status) ? fight.beast.name : null,
        mood,
        fight?.beast.hp,
      ),
      reward && h("p.prize", {}, reward),
      fight && fight.status !== "running" && h("p.ending", {}, ending(fight)),
    ),
    fight?.status === "running" && countdown(fight, elapsedMs, control),
    h(
      "div.plate",
      {},
      h(
        "h2",
        {},
        hero.name,
        h("small", {}, [hero.class, `${hero.gp} GP`, `${hero.ap} AP`].filter(Boolean).join(" · ")),
      ),
      bar("HP", hero.name, hero.hp, hero.max_hp),
      bar("MP", hero.name, hero.mp, hero.max_mp),
    ),
  );
}
