// The frame of a game's page: its name, its logo and its story.

import assert from "node:assert/strict";
import { test } from "node:test";

import { button, hear, press, see, stage } from "./fixtures.js";
import { DEVICES, inspect } from "./inspection.js";

const { server, visit } = stage("--rules", "tests/console/scripts");

for (const [device, options] of Object.entries(DEVICES)) {
  test(`on a ${device}, a GM renames a game and only the admin deletes it`, async () => {
    const game = await server.game({ kind: "pebbles", name: "On the beach" });
    const gm = await visit(await game.link("gm"), options);
    await press(gm, "Rename the game");
    assert.equal(await gm.getByRole("link", { name: "Skald" }).count(), 0);
    assert.equal(await button(gm, "Delete the game").count(), 0);
    const name = gm.getByRole("dialog").getByLabel("Name", { exact: true });
    await name.fill("x".repeat(101));
    await name.press("Enter");
    await see(gm.getByRole("alert"), /^Name .*100/);
    await name.fill("<b>Low</b> tide");
    await name.press("Enter");
    await see(gm.getByRole("heading"), "<b>Low</b> tide");

    const admin = await visit(game.adminLink(), options);
    await see(admin.getByRole("heading"), "<b>Low</b> tide");
    await press(admin, "Rename or delete the game");
    assert.deepEqual(await inspect(admin, `${device}-rename`), []);
    await press(admin, "Delete the game");
    assert.deepEqual(await inspect(admin, `${device}-delete`), []);
    await press(admin, "Delete for good");
    await see(admin, "Installed kinds");
    await see(gm, "This game cannot be opened");
    assert.ok(!(await server.call("/v1/games")).games.some(({ id }) => id === game.id));
  });
}

test("a story is there though all the latest events are hidden from its reader", async () => {
  const game = await server.game({ kind: "pebbles" }, { type: "take", actor: "north", count: 1 });
  await Promise.all(Array.from({ length: 310 }, () => game.send({ type: "top_up" })));
  const page = await visit(await game.link("player", "south"));
  await hear(page, "north takes 1.");
  await press(page, "Take: count 2");
  await hear(page, "south takes 2.");
  assert.equal(await page.getByRole("log").locator("p").count(), 3);
});
