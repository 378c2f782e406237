// The screens of a scripted kind by keyboard, on a phone, and under axe.

import assert from "node:assert/strict";
import { test } from "node:test";

import { hear, press, see, stage } from "./fixtures.js";
import { DEVICES, inspect } from "./inspection.js";

const { server, visit } = stage("--rules", "tests/console/scripts");

test("a game is played by keyboard alone", async () => {
  const page = await visit((await server.game({ kind: "pebbles" })).adminLink());
  async function choose(name) {
    await page.getByText(name, { exact: true }).first().waitFor();
    for (let presses = 0; (await page.evaluate(() => document.activeElement.textContent)) !== name; presses++) {
      assert.ok(presses < 30, `${name} cannot be reached`);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
  }
  for (const name of ["north", "Take: count 2"]) await choose(name);
  await see(page, "No move is listed");
  assert.match(await page.evaluate(() => document.activeElement.textContent), /^Moves for north/);
  await choose("south");
  await see(page, "Moves for south");
  await choose("Take");
  await page.keyboard.press("Tab");
  await page.keyboard.type("1\n");
  await hear(page, "south takes 1.");
});

for (const [device, options] of Object.entries(DEVICES)) {
  test(`no scripted screen overflows a ${device}, and axe finds nothing`, async () => {
    const page = await visit(server.signInLink, options);
    const faults = [];
    async function check(screen, text) {
      await see(page, text);
      faults.push(
        ...(await inspect(page, `${device}-scripted-${screen}`, ["minor", "moderate", "serious", "critical"])),
      );
    }
    await check("home", "Installed kinds");
    await press(page, "New game of Pebbles");
    await check("setup", "Default: 5.");
    await press(page, "Start");
    await check("gm", "Top up");
    await press(page, "north", "Take: count 2", "south");
    await check("seat", "Moves for south");
    await press(page, "Take: count 1", "north", "Take: count 2");
    await check("outcome", "Export the log");
    await page.getByRole("link", { name: "Timeline" }).click();
    await check("timeline", "Game over");
    await page.goto(await (await server.game({ kind: "constructor" })).link("player", "wren"));
    await page.getByText("Place order", { exact: true }).click();
    await press(page, "Send place order");
    await check("form", "This is needed.");
    await press(page, "Curse");
    await check("failed", "Try again");
    assert.deepEqual(faults, []);
  });
}
