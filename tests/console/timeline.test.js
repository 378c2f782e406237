import assert from "node:assert/strict";
import { test } from "node:test";

import { dungeon, encounter, household } from "./games.js";
import { button, hear, meter, press, see, stage } from "./fixtures.js";
import { DEVICES, inspect } from "./inspection.js";

const { server, visit } = stage();
const legend = (page, title) => page.getByRole("figure", { name: title }).getByRole("list");

test("a GM drags to a version, sees it as a player, reads the plots there and forks", async () => {
  const game = await encounter(server);
  await game.send({ type: "damage", combatants: ["ogre"], amount: 8 });
  await game.send({ type: "toggle_side", combatant: "guard" });
  const page = await visit(game.adminLink("timeline"));
  await see(legend(page, "Difficulty against its budgets"), "Adjusted XP 250");
  await see(legend(page, "Difficulty against its budgets"), "high budget 400");
  await see(legend(page, "Hit points"), "Ogre 60");

  await page.getByRole("slider").click({ position: { x: 2, y: 20 } });
  await see(page, "Version 1 of 9");
  await see(page, "Nobody is here yet.");
  await page.getByRole("slider").fill("7");
  await meter(page, "Ogre HP", 68);
  await see(legend(page, "Difficulty against its budgets"), "Adjusted XP 650");
  assert.equal(await button(page, "Next turn").count(), 0);
  await page.getByLabel("As seen by").selectOption("Pell");
  await page.getByRole("meter", { name: "Ogre HP" }).waitFor({ state: "detached" });

  await press(page, "Fork from here", "Make the fork");
  await button(page, "Next turn").waitFor();
  await meter(page, "Ogre HP", 68);
  assert.ok(!page.url().includes(game.id));
  await page.getByRole("heading", { name: "Fork from version 7" }).waitFor();
});

test("a chore fight's past has its own HP, and the present is followed", async () => {
  const game = await household(server);
  const page = await visit(`${await game.link("gm")}&tab=timeline`);
  await see(page, "A fork needs the admin key.");
  await game.send({ type: "tackle", actor: "wren", chore: "bins" });
  await meter(page, "Dust Bunny HP", 60);
  await press(page, "One version back");
  await meter(page, "Dust Bunny HP", 90);
});

test("a long dungeon is sampled, and a player's past shows one room", async () => {
  const game = await dungeon(server, "Wren");
  for (let n = 0; n < 130; n++) await game.send({ type: "act", actor: "wren", sentence: "look" });
  const page = await visit(game.adminLink("timeline"));
  await see(page, "Plotted from 67 evenly spaced versions.");
  await page.getByRole("heading", { name: "Vault" }).waitFor();
  await page.getByLabel("As seen by").selectOption("Wren");
  await see(page, "What is here");
  assert.equal(await page.getByRole("heading", { name: "Vault" }).count(), 0);
});

for (const [device, options] of Object.entries(DEVICES)) {
  test(`on a ${device}, a player's past has their story and no secret, and a fork in mid-move asks where to start`, async () => {
    const game = await encounter(server);
    await server.call(`/v1/games/${game.id}/name`, { name: "The ford" }, "PUT");
    await game.send({ type: "damage", combatants: ["ogre", "guard", "wren"], amount: 3 });
    await game.send({ type: "add_combatant", name: "Lurker", max_hp: 77, hidden: true });
    await game.send({ type: "add_condition", combatant: "pell", condition: "prone" });
    const page = await visit(game.adminLink("timeline"), options);
    await press(page, "One version back");
    await see(page, "Version 11 of 12");
    await hear(page, "Lurker joins the encounter, hidden.");
    await page.getByLabel("As seen by").selectOption("Pell");
    await page.getByRole("group", { name: "Stats of Pell" }).waitFor();
    await hear(page, "Wren takes 3 damage");
    assert.doesNotMatch(await page.locator("main").textContent(), /Lurker|65|XP|prone/);
    assert.deepEqual(await inspect(page, `${device}-timeline-player`), []);

    await page.getByRole("slider").fill("9");
    await press(page, "Fork from here");
    await see(page, "Version 9 is in the middle of one move");
    await button(page, "Fork before it, at version 7").waitFor();
    assert.deepEqual(await inspect(page, `${device}-fork`), []);
    await press(page, "Fork after it, at version 10");
    await page.getByRole("heading", { name: "The ford (fork from version 10)" }).waitFor();
    await meter(page, "Wren HP", 9);
  });
}

test("in a long, crowded fight the legend is that of the version on show, and has the whole party", async () => {
  const game = await encounter(server);
  await game.send({ type: "add_combatant", id: "wolf", monster: "Wolf", count: 12, initiative: 30 });
  const wolves = Array.from({ length: 12 }, (_, n) => `wolf-${n + 1}`);
  for (let n = 0; n < 9; n++) await game.send({ type: "damage", combatants: wolves, amount: 1 });
  for (let n = 0; n < 4; n++) await game.send({ type: "damage", combatants: ["wren"], amount: 1 });
  const page = await visit(game.adminLink("timeline"));
  await see(legend(page, "Hit points"), "Wren 8");
  await page.getByRole("slider").fill("128");
  await see(legend(page, "Hit points"), "Wren 11");
  for (const name of ["Pell", "Osric", "Tamsin"]) await see(legend(page, "Hit points"), `${name} 12`);
  await see(page, "The party and 8 others: 12 of 18");
});
