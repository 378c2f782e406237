// A parent and two children, each on a device of their own.

import assert from "node:assert/strict";
import { test } from "node:test";

import { button, hear, meter, noSheet, press, see, stage } from "./fixtures.js";
import { FIGHT } from "./games.js";
import { DEVICES, inspect } from "./inspection.js";

const { server, visit } = stage();

const HOUR_MS = 3_600_000;
const hero = (name, more) => ({ type: "add_hero", id: name.toLowerCase(), name, ...more });
const family = (...commands) =>
  server.game({ kind: "chores", clock: "manual" }, hero("Wren"), hero("Mia", { items: [] }), ...commands);
const heroOf = async (game, id) => (await game.state()).heroes.find((each) => each.id === id);

const sheet = (page) => page.getByRole("dialog");
const field = (page, label) => sheet(page).getByLabel(label, { exact: true });
const menu = (page, name) => page.getByRole("combobox", { name: new RegExp(`^${name}`) });
const entry = (scope, name) => scope.getByRole("button", { name: new RegExp(`^${name}`) });
const tab = (page, name) => page.getByRole("link", { name, exact: true }).click();
const looksRight = async (page, screen) => assert.deepEqual(await inspect(page, screen), []);

async function fill(page, values) {
  for (const [label, value] of Object.entries(values)) await field(page, label).fill(value);
}

/** Waits until all of `locator` is on the screen and in front, with no scrolling. */
async function inSight(locator) {
  const isInSight = (element) => {
    const { left, top, bottom } = element.getBoundingClientRect();
    return [top + 3, bottom - 3].every((y) => element.contains(document.elementFromPoint(left + 12, y)));
  };
  await locator.page().waitForFunction(isInSight, await locator.elementHandle());
}

for (const [device, options] of Object.entries(DEVICES)) {
  test(`on a ${device}, a routine is saved, started by a child, approved and paid`, async () => {
    const game = await family();
    const parent = await visit(game.adminLink("routines"), options);
    const child = await visit(await game.link("player", "mia"), options);
    await press(parent, "New routine");
    await fill(parent, { Name: "Bedtime", "GP reward": "6" });
    await parent.getByLabel("Chores, one").fill("Teeth\n<b>Toys</b> (15 min)");
    await parent.getByLabel("I approve").check();
    await looksRight(parent, `${device}-routine-form`);
    await press(parent, "Save");
    await noSheet(parent);
    const { routines } = await game.state();
    assert.deepEqual(routines[0].chores[1], { id: "c2", name: "<b>Toys</b>", minutes: 15 });
    await entry(parent, "Bedtime").click();
    await press(parent, "Save");
    await noSheet(parent);
    assert.deepEqual((await game.state()).routines, routines, "saving it again changes nothing");

    await see(child, "2 chores · 6 GP, 1 AP · approval");
    await looksRight(child, `${device}-routines-on-offer`);
    await entry(child, "Bedtime").click();
    await see(child, "Reward: 6 GP, 1 AP");
    await press(child, "Tackle", "Teeth", "Tackle", "<b>Toys</b>");
    await see(child.getByRole("region", { name: "Arena" }), "Waiting for approval");
    assert.equal(await child.getByRole("button", { name: /Restart|Approve/ }).count(), 0);

    await tab(parent, "Play");
    await press(parent, "To approve: 2");
    await looksRight(parent, `${device}-approvals`);
    const second = await button(parent, "Not yet: <b>Toys</b>").boundingBox();
    await press(parent, "Approve: Teeth");
    await button(parent, "Reopen: Teeth").waitFor();
    assert.deepEqual(await button(parent, "Not yet: <b>Toys</b>").boundingBox(), second, "the next row stays put");
    await press(parent, "Not yet: <b>Toys</b>");
    await hear(child, "is not done yet");
    await press(child, "Tackle", "<b>Toys</b>");
    await press(parent, "Approve: <b>Toys</b>");
    await see(parent, "Mia has won");
    await see(child, "Earned 6 GP, 1 AP");
    await see(child, "Ready again in 20 h");
    assert.ok(await entry(child, "Bedtime").isDisabled());
    await game.send({ type: "advance_clock", ms: 20 * HOUR_MS });
    await entry(child, "Bedtime").click({ trial: true });

    await press(parent, "Back");
    await tab(parent, "Routines");
    await entry(parent, "Bedtime").click();
    await press(parent, "Remove", "Yes, remove");
    await entry(child, "Bedtime").waitFor({ state: "detached" });
  });

  test(`on a ${device}, the chosen child stays chosen, and a draft outlives the child's moves`, async () => {
    const game = await family();
    const page = await visit(game.adminLink(), options);
    await menu(page, "Hero").selectOption("Mia");
    await tab(page, "Heroes");
    await tab(page, "Play");
    await page.reload();
    await press(page, "New fight");
    await see(sheet(page), "New fight for Mia");
    assert.equal(await field(page, "AP reward").inputValue(), "1");
    await page.getByLabel("Chores, one").fill("Sweep\nMop");
    await game.send({ ...FIGHT, actor: "mia" });
    await see(page, "Mia is fighting Dust Bunny.");
    await game.send({ type: "run_away", actor: "mia" });

    await fill(page, { Beast: "x".repeat(101), "XP reward": "8" });
    await press(page, "Fight!");
    await inSight(
      sheet(page)
        .getByRole("alert")
        .filter({ hasText: /^Beast / }),
    );
    await looksRight(page, `${device}-new-fight`);
    await fill(page, { Beast: "Slime" });
    await press(page, "Fight!");
    await see(page, "Reward: 8 XP, 1 AP");
    assert.equal((await heroOf(game, "wren")).fight, null);

    await press(page, "Tackle", "Sweep");
    await meter(page, "Slime HP", 50);
    await looksRight(page, `${device}-parents-fight`);
    await press(page, "Reopen: Sweep");
    await meter(page, "Slime HP", 100);
    await press(page, "Call off the fight", "Yes, call it off");
    await see(page, "Called off");
    await game.send({ type: "remove_hero", actor: "mia" });
    await see(page, "That hero is not in the household.");
    await menu(page, "Hero").selectOption("Wren");
    await meter(page, "Wren HP", 100);
  });

  test(`on a ${device}, grants show by name and can be taken back, and a hero is edited and removed`, async () => {
    const game = await family();
    const page = await visit(game.adminLink("heroes"), options);
    await inSight(button(page, "Invite"));
    await press(page, "Invite");
    assert.deepEqual(await menu(page, "Plays as").locator("option").allTextContents(), ["Wren", "Mia"]);
    await press(page, "Back");
    const card = page.getByRole("region", { name: /^Mia/ });
    await press(card, "Grant");
    await press(page, "Give");
    await see(page, "Choose something to give.");
    await menu(page, "Potion").selectOption("Ether");
    await fill(page, { "How many": "3", GP: "12" });
    await menu(sheet(page), "Equipment").selectOption("Ice Wand");
    await menu(page, "Power").selectOption("Quick Save");
    await looksRight(page, `${device}-grant`);
    await press(page, "Give");
    for (const text of ["Ether ×3", "12 GP", "Ice Wand", "Quick Save"]) await see(card, text);
    await noSheet(page);
    await press(card, "Grant");
    await menu(page, "Potion").selectOption("Something else…");
    await see(page, "does nothing in a fight");
    await fill(page, { "Name of the goods": "Sticker" });
    await press(page, "Give");
    await see(card, "Ether ×3, Sticker ×1");
    await noSheet(page);
    await looksRight(page, `${device}-hero-cards`);

    await press(card, "Take back");
    await menu(page, "Potion").selectOption("Ether");
    await menu(sheet(page), "Equipment").selectOption("Ice Wand");
    await press(sheet(page), "Take back");
    await see(card, "Ether ×2");
    await card.getByText("Ice Wand").waitFor({ state: "detached" });

    await press(card, "Edit");
    await fill(page, { Name: "Mia Rose", Class: "Sage" });
    await game.send({ type: "update_hero", actor: "mia", max_hp: 60 });
    await press(page, "Remove");
    await looksRight(page, `${device}-edit-hero`);
    await press(page, "Keep", "Save");
    await noSheet(page);
    const mia = await heroOf(game, "mia");
    assert.deepEqual([mia.name, mia.class, mia.max_hp], ["Mia Rose", "Sage", 60]);
    await press(card, "Edit");
    await press(page, "Remove", "Yes, remove");
    await card.waitFor({ state: "detached" });
  });

  test(`on a ${device}, a child redeems a reward by keyboard, and a parent spends GP and removes the reward`, async () => {
    const game = await family(
      { type: "save_power", id: "tv", name: "Cartoons", scope: "real-life", mp: 60 },
      { type: "grant", actor: "wren", gp: 10 },
    );
    const child = await visit(await game.link("player", "wren"), options);
    await button(child, "Purse and rewards").press("Enter");
    await entry(child, "Cartoons").press("Enter");
    await button(child, "Redeem for 60 MP").waitFor();
    await child.keyboard.press("Tab");
    await child.keyboard.press("Enter");
    await see(sheet(child), "Not enough MP");

    const parent = await visit(game.adminLink(), options);
    await press(parent, "Purse and rewards");
    await see(sheet(parent), "Wren redeems Cartoons for 60 MP.");
    await fill(parent, { "GP to spend": "11", "On what": "a comic" });
    await press(parent, "Spend");
    await inSight(sheet(parent).getByText("Wren has 10 GP, and needs 11."));
    await fill(parent, { "GP to spend": "4" });
    await press(parent, "Spend");
    await see(sheet(child), "Wren spends 4 GP on a comic.");
    await looksRight(parent, `${device}-purse`);

    await press(parent, "Back");
    await tab(parent, "Compendium");
    await entry(parent, "Cartoons").click();
    await press(parent, "Remove");
    await see(parent, "Remove Cartoons? Every hero who has it loses it.");
    assert.deepEqual(await game.events("PowerRemoved"), []);
    await press(parent, "Yes, remove");
    await see(sheet(child), "None yet.");
  });

  test(`on a ${device}, a strike, the restart and each ending are in sight and explained`, async () => {
    const game = await family({ ...FIGHT, beast: { name: "Dust Bunny", attack: 60 } });
    const page = await visit(await game.link("player", "wren"), options);
    await see(page, "Reward: 1 AP");
    assert.equal(await page.getByRole("link", { name: "Skald" }).count(), 0, "the logo leads a child nowhere");
    await game.send({ type: "use_item", actor: "wren", item: "Silver Arrow", chore: "bins" });
    await game.send({ type: "tackle", actor: "wren", chore: "dishes" });
    await hear(page, "Wren tackles Dishes!");
    await page.getByRole("log").evaluate((log) => log.scrollTo(0, 0));
    const before = await button(page, "Tackle").boundingBox();
    await game.send({ type: "advance_clock", ms: HOUR_MS });
    await inSight(page.getByRole("log").getByText("strikes Wren for 60 damage!"));
    await inSight(button(page, "Restart the clock"));
    assert.deepEqual(await button(page, "Tackle").boundingBox(), before);
    await looksRight(page, `${device}-struck`);
    await press(page, "Restart the clock", "Tackle", "Laundry");
    await see(page, "Earned nothing: 2 of 3 chores were done, and that share of 1 AP is rounded down.");

    await press(page, "New fight");
    await see(page, "A fight that you make yourself has no reward.");
    await page.getByLabel("Chores, one").fill("Sweep");
    await fill(page, { Attack: "99" });
    await press(page, "Fight!");
    await see(page, "No reward: none was set for this fight.");
    await game.send({ type: "advance_clock", ms: HOUR_MS });
    await see(page, "Dust Bunny wins");
    await looksRight(page, `${device}-lost`);
  });
}

test("the reward and the grants are found when they are older than the story", async () => {
  const game = await family({ type: "grant", actor: "mia", items: ["Fire Wand"] }, { ...FIGHT, reward: { gp: 7 } });
  await Promise.all(Array.from({ length: 320 }, () => game.send({ type: "grant", actor: "mia", xp: 1 })));
  const page = await visit(game.adminLink());
  await see(page, "Reward: 7 GP");
  await tab(page, "Heroes");
  await see(page.getByRole("region", { name: "Mia" }), "Fire Wand");
});

/** A page whose socket can be cut, while the server goes on for everyone else. */
async function cuttable(url) {
  const sockets = [];
  let isCut = false;
  const relay = (socket) => (isCut ? socket.close() : sockets.push(socket, socket.connectToServer()));
  const page = await visit(url, { ...DEVICES.phone, prepare: (page) => page.routeWebSocket(/\/ws/, relay) });
  async function cut() {
    isCut = true;
    await Promise.all(sockets.map((socket) => socket.close()));
    await page.locator("[data-status=reconnecting]").waitFor();
  }
  await page.locator("[data-status=live]").waitFor();
  return { page, cut, mend: () => (isCut = false) };
}

test("a tap made offline is kept across a reload, and does not land in the next fight", async () => {
  const game = await family(FIGHT);
  const { page, cut, mend } = await cuttable(await game.link("player", "wren"));
  await press(page, "Tackle");
  await cut();
  await press(page, "Dishes");
  await noSheet(page);
  for (const { id } of FIGHT.chores) await game.send({ type: "tackle", actor: "wren", chore: id });
  await game.send(FIGHT);
  await page.reload();
  mend();
  await page.locator("[data-type=Refused]").waitFor();
  assert.equal((await game.events("ChoreTackled")).length, FIGHT.chores.length);
});

test("a grant that is repeated offline pays once", async () => {
  const game = await family();
  const { page, cut, mend } = await cuttable(game.adminLink("heroes"));
  const card = page.getByRole("region", { name: "Wren" });
  await card.waitFor();
  await cut();
  for (let tries = 0; tries < 2; tries++) {
    await press(card, "Grant");
    await fill(page, { GP: "5" });
    await press(page, "Give", "Back");
  }
  await press(card, "Rest", "Edit");
  await fill(page, { Class: "Monk" });
  mend();
  await see(card, "5 GP");
  await press(page, "Save");
  await see(card, "Monk");
  assert.equal((await heroOf(game, "wren")).gp, 5);
});
