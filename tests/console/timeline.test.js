import assert from "node:assert/strict";
import { test } from "node:test";

import { dungeon, encounter, household } from "./games.js";
import { button, meter, press, see, stage } from "./fixtures.js";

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

  await press(page, "Fork from here");
  await button(page, "Next turn").waitFor();
  await meter(page, "Ogre HP", 68);
  assert.ok(!page.url().includes(game.id));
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
