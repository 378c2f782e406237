import assert from "node:assert/strict";
import { test } from "node:test";

import { FIGHT, household } from "./games.js";
import { PHONE, button, hear, meter, noSheet, press, see, stage } from "./fixtures.js";

const { server, visit } = stage();
const cy = (page, name) => page.locator(`[data-cy="${name}"]`);
const bag = (page) => page.getByRole("group", { name: "Bag" });

/** A child's phone, which notes its vibrations and its notes. */
async function phone(game) {
  const prepare = (page) =>
    page.addInitScript(() => {
      const { start } = OscillatorNode.prototype;
      window.felt = { vibrations: 0, notes: 0 };
      navigator.vibrate = () => window.felt.vibrations++;
      OscillatorNode.prototype.start = function (when) {
        window.felt.notes++;
        start.call(this, when);
      };
    });
  return visit(await game.link("player", "wren"), { ...PHONE, prepare });
}

test("the menu is two rows of two and a full-width Run Away, which asks first", async () => {
  const game = await household(server);
  const page = await phone(game);
  const boxes = [];
  for (const name of ["Tackle", "Defend", "Powers", "Goods", "Run Away"])
    boxes.push(await button(page, name).boundingBox());
  const [tackle, defend, powers, goods, run] = boxes;
  assert.ok(tackle.y === defend.y && powers.y === goods.y && tackle.y < powers.y && powers.y < run.y);
  assert.deepEqual([run.x, run.x + run.width], [tackle.x, defend.x + defend.width]);
  assert.ok(run.y + run.height <= PHONE.viewport.height, "the menu needs no scrolling");
  await press(page, "Run Away", "Back", "Defend");
  await meter(page, "Wren HP", 35);
  await press(page, "Run Away", "Yes, run!");
  await see(page, "Got away");
  assert.equal((await game.events("FightFled")).length, 1);
});

test("a double tap is one tap", async () => {
  const game = await household(server);
  const page = await phone(game);
  await button(page, "Tackle").dblclick();
  await press(page, "Back");
  await button(page, "Defend").dblclick({ delay: 80 });
  await press(page, "Run Away", "Yes, run!");
  await see(page, "Got away");
  assert.deepEqual([(await game.events("ChoreTackled")).length, (await game.events("Defended")).length], [0, 1]);
});

test("the Ice Wand is used from its card, with its line, a sound and a vibration", async () => {
  const page = await phone(await household(server));
  await press(page, "Goods");
  assert.equal(await page.locator("[draggable=true]").count(), 0);
  await press(bag(page), "Ice Wand");
  await see(page.getByRole("dialog"), "+10 minutes on the clock");
  await see(page.getByRole("dialog"), "50 MP");
  assert.ok((await cy(page, "item-use").boundingBox()).height >= 48);
  await cy(page, "item-use").click();
  await hear(page, "Ice creeps over the clock: +10 minutes!");
  await noSheet(page);
  await meter(page, "Wren MP", 50);
  assert.equal(await page.getByRole("timer").textContent(), "20:00");
  assert.deepEqual(await page.evaluate(() => window.felt), { vibrations: 1, notes: 4 });
});

test("a hand opens its card too, and Use is off with the server's reason under it", async () => {
  const page = await phone(await household(server, { mp: 10 }));
  await press(page, "Goods");
  await press(page.getByRole("group", { name: "Hands" }), "Ice Wand");
  assert.ok(await cy(page, "item-use").isDisabled());
  assert.ok((await page.getByText("Not enough MP").boundingBox()).y > (await cy(page, "item-use").boundingBox()).y);
  assert.equal(await button(page, "Put away").count(), 0);
});

test("Bottles opens the potions at once, and the last one leaves them empty", async () => {
  const page = await phone(await household(server));
  await press(page, "Goods", "Bottles");
  assert.equal(await page.getByRole("dialog").count(), 1);
  await cy(page, "potion-health-potion").click();
  await hear(page, "You drink a Health Potion: +50 HP");
  await meter(page, "Wren HP", 90);
  await press(page, "Goods", "Bottles");
  await see(cy(page, "potion-sheet"), "Your bottles are empty. Temple shops brew potions.");
});

test("a Power shows its cost and is cast; with none, the sheet says so", async () => {
  const page = await phone(await household(server));
  await press(page, "Powers");
  await cy(page, "powers-sheet").getByText("5 MP · +10 minutes on the clock").click();
  await hear(page, "Wren casts Slow! Ice creeps over the clock");
  await meter(page, "Wren MP", 95);
  const novice = await phone(await household(server, { ap: 0 }));
  await press(novice, "Goods", "Book of Spells");
  await see(cy(novice, "powers-sheet"), "No battle Powers yet. Earn AP to unlock them.");
});

test("Recall asks for a chore, and tackling the rest wins", async () => {
  const game = await household(server);
  const page = await phone(game);
  await press(page, "Goods", "Silver Arrow", "Use");
  await hear(page, "Which chore flies back to the board?");
  await press(page, "Laundry");
  await hear(page, "The chore flies back to the board.");
  await press(page, "Tackle");
  await press(page.getByRole("dialog", { name: "Tackle!" }), "Dishes");
  await meter(page, "Dust Bunny HP", 45);
  await press(page, "Tackle", "Bins");
  await see(page, "Victory!");
  assert.deepEqual(
    (await game.state()).heroes[0].fight.chores.map(({ status }) => status),
    ["done", "recalled", "done"],
  );
});

test("the fight's end closes the bag, and so does leaving the view", async () => {
  const game = await household(server);
  const page = await visit(game.adminLink());
  await press(page, "Goods");
  await game.send({ type: "run_away", actor: "wren" });
  await noSheet(page);
  await game.send(FIGHT);
  await press(page, "Powers");
  await page.goto(game.adminLink("heroes"));
  await see(page, "Add a hero");
  await page.getByRole("link", { name: "Play" }).click();
  await button(page, "Tackle").waitFor();
  assert.equal(await page.getByRole("dialog").count(), 0);
});

test("the countdown keeps the server's time on a phone whose clock is wrong", async () => {
  const game = await household(server, {}, "real");
  const prepare = (page) => page.addInitScript(() => (Date.now = () => 0));
  const page = await visit(await game.link("player", "wren"), { prepare });
  await page
    .getByRole("timer")
    .filter({ hasText: /^9:[345]\d$/ })
    .waitFor();
  await page
    .getByRole("timer")
    .filter({ hasNotText: await page.getByRole("timer").textContent() })
    .waitFor();
});

test("a GM adds a hero, grants a potion, drags an item to a hand and starts a fight", async () => {
  const game = await server.game({ kind: "chores" });
  const page = await visit(game.adminLink("heroes"));
  await page.getByLabel("Name", { exact: true }).fill("Zoë");
  await press(page, "Add hero", "Grant");
  await page.getByLabel("Potion or other goods").selectOption("Elixir");
  await press(page, "Give");
  await see(page, "Elixir ×1");
  await page.getByRole("link", { name: "Play" }).click();
  await press(page, "Goods");
  await button(page, "Fire Wand").dragTo(page.getByText("Empty hand").first());
  await button(page.getByRole("group", { name: "Hands" }), "Fire Wand").waitFor();
  await press(page, "Back", "New fight");
  await page.getByLabel("Chores, one").fill("Sweep\n\nMop\n");
  await press(page, "Fight!");
  await meter(page, "Dust Bunny HP", 100);
  const [{ id, hands, fight }] = (await game.state()).heroes;
  assert.deepEqual([id, hands, fight.chores.length], ["zoe", ["Fire Wand"], 2]);
});

test("the Compendium's In battle select is for in-game Powers only", async () => {
  const game = await server.game({ kind: "chores" });
  const page = await visit(game.adminLink("compendium"));
  await press(page, "New Power");
  const labels = (await game.state()).effects.map(({ label }) => label);
  assert.deepEqual(await page.getByLabel("In battle").locator("option").allTextContents(), ["None", ...labels]);
  await page.getByLabel("Name", { exact: true }).fill("Nap");
  await page.getByLabel("MP cost").fill("7");
  await page.getByLabel("Scope").selectOption("Real life");
  await page.getByLabel("In battle").waitFor({ state: "detached" });
  await page.getByLabel("Scope").selectOption("In-game");
  await page.getByLabel("In battle").selectOption("Heals 25% of max HP");
  await press(page, "Save");
  await see(page, "7 MP · from 0 AP · Heals 25% of max HP");
});
