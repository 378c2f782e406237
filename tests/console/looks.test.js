// Every screen, on a phone in the dark and on a desktop in the light.

import assert from "node:assert/strict";
import { test } from "node:test";

import { button, hear, press, see, stage } from "./fixtures.js";
import { DEVICES, inspect } from "./inspection.js";

const { server, visit } = stage();

for (const [device, options] of Object.entries(DEVICES)) {
  test(`no screen overflows a ${device}, and axe finds nothing serious`, async () => {
    const page = await visit(server.url, options);
    const faults = [];
    const tab = (name) => page.getByRole("link", { name }).click();
    async function check(screen, text) {
      await see(page, text);
      faults.push(...(await inspect(page, `${device}-${screen}`)));
    }

    await check("door", "Who goes there?");
    await page.goto(server.signInLink);
    await press(page, "Try the chore battle", "Tackle", "Clear the table");
    await check("chores", "75/100");
    await press(page, "Goods");
    await check("bag", "Bottles");
    await press(page.getByRole("group", { name: "Hands" }), "Feather Duster");
    await check("card", "Can't use that in a fight.");
    await press(page, "Back", "Bottles");
    await check("potions", "Elixir");
    await press(page, "Back");
    await tab("Heroes");
    await check("heroes", "Add a hero");
    await tab("Compendium");
    await check("compendium", "Haste");
    await press(page, "Invite", "Make link");
    await check("invite", "Link for wren");
    await press(page, "Back");

    await tab("Skald");
    await press(page, "Try the dungeon", "Look");
    await page.getByRole("button", { name: "Up, up" }).click();
    await hear(page, "Lamp Room");
    await check("dungeon", "Who is here");
    await press(page, "Say", "Say", "hello");
    await check("say", "Say to the room");
    await tab("Open as GM");
    await check("rooms", "The Jetty");

    await tab("Skald");
    await press(page, "Try the encounter");
    await page.getByLabel("Search").fill("wolf");
    await page.getByLabel("Target Ogre").check();
    await check("encounter", "Add Wolf");
    await press(page, "Edit Ogre");
    await check("combatant", "Add condition");
    await press(page, "Back");
    await page.getByRole("button", { name: "Difficulty" }).click();
    await press(page, "Move Scout to Party");
    await button(page, "Move Scout to Enemy").waitFor();
    await check("breakdown", "allied XP");
    await press(page, "Back");
    await tab("Timeline");
    await check("timeline", "Adjusted XP");
    await tab("Skald");
    await check("home", "Gannet Rock");
    assert.deepEqual(faults, []);
  });
}
