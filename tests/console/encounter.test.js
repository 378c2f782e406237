import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { encounter } from "./games.js";
import { Server, button, hear, meter, press, see, stage } from "./fixtures.js";

const { server, visit } = stage();
const names = (page) => page.getByRole("list", { name: "Initiative order" }).locator("strong").allTextContents();

async function assertGuardIsAnAlly(page) {
  await press(page, "Difficulty: low");
  await see(page.getByRole("region", { name: "Party" }), "Guard");
}

test("a side toggle changes only the difficulty, and survives a reload, an export and an import", async (t) => {
  const page = await visit((await encounter(server)).adminLink());
  await button(page, "Difficulty: high").waitFor();
  const list = () => page.getByRole("list", { name: "Initiative order", includeHidden: true }).innerHTML();
  const before = await list();
  await press(page, "Difficulty: high");
  const explanation = await page.getByText("Allied NPC XP is subtracted from encounter difficulty").boundingBox();
  const [party, enemy] = await Promise.all(
    ["Party", "Enemy"].map((name) => page.getByRole("region", { name }).boundingBox()),
  );
  assert.ok(explanation.y < party.y && party.y === enemy.y && party.x < enemy.x);
  await press(page, "Move Guard to Party");
  await see(page, "450 enemy XP − 200 allied XP = 250");
  assert.equal(await list(), before);
  await page.reload();
  await assertGuardIsAnAlly(page);

  await press(page, "Back");
  await page.getByRole("link", { name: "Timeline" }).click();
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Export the log")]);
  const other = await new Server().start();
  t.after(() => other.remove());
  const there = await visit(other.signInLink);
  const dataTransfer = await there.evaluateHandle(
    (text) => {
      const dropped = new DataTransfer();
      dropped.items.add(new File([text], "fight.jsonl"));
      return dropped;
    },
    readFileSync(await download.path(), "utf8"),
  );
  await there.getByText("Drop a log file here").dispatchEvent("drop", { dataTransfer });
  await assertGuardIsAnAlly(there);
});

test("the CR picker changes the difficulty, and with no level in the party the indicator is a dash", async () => {
  const game = await encounter(server);
  const page = await visit(game.adminLink());
  await press(page, "Difficulty: high");
  await page.getByLabel("CR of Ogre").selectOption("CR 1/2");
  await see(page, "300 enemy XP");
  await press(page, "Move Wren to Enemy", "Move Pell to Enemy", "Move Osric to Enemy", "Move Tamsin to Enemy", "Back");
  assert.equal(await button(page, "Difficulty: none").textContent(), "–");
});

test("a GM finds a monster, damages two targets, adds a condition and undoes", async () => {
  const page = await visit((await encounter(server)).adminLink());
  await page.getByLabel("Search").fill("gob war");
  await page.getByRole("button", { name: "Add Goblin Warrior" }).click();
  await meter(page, "Goblin Warrior HP", 10);
  await page.getByLabel("Target Ogre").check();
  await page.getByLabel("Target Wren").check();
  await page.getByRole("group", { name: "Damage to Wren" }).getByLabel("half").check();
  await page.getByLabel("Amount or dice").fill("8");
  await press(page, "Damage");
  await Promise.all([meter(page, "Ogre HP", 60), meter(page, "Wren HP", 8)]);
  await press(page, "Edit Ogre");
  await page.getByLabel("Condition", { exact: true }).fill("prone");
  await press(page, "Add condition");
  await button(page, "End prone on Ogre").waitFor();
  await press(page, "Undo", "Undo");
  await meter(page, "Ogre HP", 68);
  await page.getByLabel("Initiative of Guard").fill("30");
  await page.keyboard.press("Enter");
  await press(page, "Next turn");
  await hear(page, "Round 1: Guard is up.");
  await press(page, "Redo");
  await page.getByRole("alert").waitFor();
});

test("the players' screen has no hidden monster, no monster's numbers and no difficulty", async () => {
  const game = await encounter(server);
  const page = await visit(game.adminLink());
  await press(page, "Edit Guard");
  await page.getByLabel("Hidden from players").check();
  await press(page, "Save");
  const [screen] = await Promise.all([page.context().waitForEvent("page"), press(page, "Players' screen")]);
  await meter(screen, "Wren HP", 12);
  assert.deepEqual(await names(screen), ["Wren", "Pell", "Osric", "Tamsin", "Ogre"]);
  const main = screen.getByRole("main");
  assert.deepEqual([await main.getByRole("meter").count(), await main.getByRole("button").count()], [4, 0]);

  const player = await visit(await game.link("player", "wren"));
  await press(page, "Next turn");
  await press(player, "End my turn");
  await see(screen, "Pell is up");
});
