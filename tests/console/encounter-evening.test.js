// An evening of fights as a GM runs it, on a phone and on a desktop.

import assert from "node:assert/strict";
import { test } from "node:test";

import { button, hear, meter, noSheet, press, see, stage } from "./fixtures.js";
import { encounter } from "./games.js";
import { DEVICES, inspect } from "./inspection.js";

const { server, visit } = stage();
const box = (scope, name) => scope.getByRole("textbox", { name, exact: true });
const menu = (scope, name) => scope.getByRole("combobox", { name, exact: true });
const refused = (scope, text) => see(scope.getByRole("alert"), text);
const order = (page) => page.getByRole("list", { name: "Initiative order" });
const named = async (game, name) => (await game.state()).combatants.find((each) => each.name === name);

async function fill(scope, fields) {
  for (const [name, text] of Object.entries(fields)) await box(scope, name).fill(text);
}

for (const [device, options] of Object.entries(DEVICES)) {
  const look = async (page, screen) => assert.deepEqual(await inspect(page, `${device}-${screen}`), []);

  test(`on a ${device}, a hand-made monster lurks, attacks and burns, and the XP is listed`, async () => {
    const game = await encounter(server);
    const page = await visit(game.adminLink(), options);
    const [byHand, sheet] = [page.locator("details.panel"), page.getByRole("dialog")];
    await page.getByText("Add a combatant by hand").click();
    await byHand.getByLabel("Starts hidden").check();
    await fill(byHand, { Name: "Lurker", "Max HP": "40", "Initiative bonus": "+3", Saves: "dexterity +30" });
    await fill(byHand, { "Attacks, one on each line": "Bite: +4, 5 pointy", Vulnerabilities: "Fire" });
    await press(byHand, "Add");
    await refused(byHand, "“pointy” is not a type of damage.");
    await look(page, "by-hand");
    await fill(byHand, { "Attacks, one on each line": "Bite: +4, 5 piercing\nTail: −1, 1d4+1" });
    await press(byHand, "Add");
    await meter(page, "Lurker HP", 40);
    assert.equal((await named(game, "Lurker")).initiative_bonus, 3);
    assert.doesNotMatch(JSON.stringify(await server.call(`/v1/games/${game.id}/events?as=wren`)), /Lurker/);

    await menu(page, "Showing").selectOption("Lurker");
    const bite = page.getByRole("button", { name: "Bite" });
    await menu(page.getByRole("group", { name: "Stats of Lurker" }), "Against").selectOption("Wren");
    await bite.click();
    await refused(page, "Wren has no AC.");
    await press(page, "Edit Wren");
    await fill(sheet, { AC: "12" });
    await press(sheet, "Save");
    await noSheet(page);
    await fill(page, { "Your own d20": "8" });
    await bite.click();
    await meter(page, "Wren HP", 7);
    await see(page.getByRole("group", { name: "Stats of Lurker" }), "Lurker hits Wren with Bite");

    await page.getByLabel("Target Lurker").check();
    await fill(page, { "Amount or dice": "40", DC: "15" });
    await menu(page, "Type").selectOption("fire");
    await press(page, "Damage");
    await refused(page, "Pick which save they roll.");
    await menu(page, "Saving throw").selectOption("Dexterity");
    await press(page, "Heal");
    await refused(page, "This is only for damage.");
    await look(page, "damage");
    await press(page, "Damage");
    await meter(page, "Lurker HP", 0);
    assert.equal((await game.events("SaveRolled")).length, 1);

    await game.send({ type: "damage", combatants: ["ogre"], amount: 68 });
    await press(page, "End encounter");
    await see(page.getByRole("region", { name: "Defeated" }), "Ogre 450 XP");
    await see(page.getByRole("region", { name: "Goes to" }), "Tamsin 112 XP");
    await page.locator("#award:focus").waitFor();
    await look(page, "award");
    await press(page, "Next encounter");
    await see(page.getByRole("heading"), "Encounter 2");
    assert.deepEqual(await order(page).locator("strong").allTextContents(), ["Wren", "Pell", "Osric", "Tamsin"]);
  });

  test(`on a ${device}, nothing typed for a combatant is dropped or replaced`, async () => {
    const game = await encounter(server);
    await game.send({ type: "damage", combatants: ["wren", "pell"], amount: 12 });
    await game.send({ type: "damage", combatants: ["osric"], amount: 24 });
    const page = await visit(game.adminLink(), options);
    const sheet = page.getByRole("dialog");
    await press(page, "Edit Wren");
    await fill(sheet, { "The d20, or blank to roll it": "twenty", Rounds: "3" });
    await sheet.getByLabel("Condition", { exact: true }).fill("blinded");
    await press(sheet, "Death save");
    await refused(sheet, "Type what the d20 shows");
    await look(page, "dying");
    await fill(sheet, { "The d20, or blank to roll it": "nat 20" });
    await press(sheet, "Death save");
    await button(sheet, "Death save").waitFor({ state: "detached" });
    assert.equal(await menu(sheet, "Lasts").inputValue(), "end");
    await menu(sheet, "Lasts").selectOption("Until removed");
    await press(sheet, "Add condition");
    await refused(sheet, "counts no rounds");
    await menu(sheet, "Lasts").selectOption("To the start of a turn");
    await press(sheet, "Add condition");
    await see(page, "blinded · to the start of Wren's turn, in 3 rounds");
    await hear(page, "Wren rolls 20 on a death save and has 1 HP.");

    await press(page, "Edit Pell", "Stabilize", "Edit Osric");
    await fill(sheet, { "Comes back with HP": "5" });
    await press(page, "Revive", "Edit Guard");
    await sheet.getByLabel("Player character").check();
    await fill(sheet, { "Initiative bonus": "-2" });
    await press(sheet, "Save");
    await noSheet(page);
    const [pell, osric, guard] = await Promise.all(["Pell", "Osric", "Guard"].map((name) => named(game, name)));
    assert.deepEqual([pell.health, osric.hp, guard.pc, guard.initiative_bonus], ["stable", 5, true, -2]);

    await box(page, "Initiative of Guard").fill("ten");
    await page.keyboard.press("Enter");
    await refused(page, "ten");
    assert.equal((await named(game, "Guard")).initiative, 5);
    await box(page, "Initiative of Guard").fill("10");
    await page.keyboard.press("Enter");
    await press(page, "Move Guard ahead of Ogre");
    await button(page, "Move Ogre ahead of Guard").waitFor();
  });

  test(`on a ${device}, the bestiary lists every match and saved monsters, and a big fight follows the turn`, async () => {
    const game = await encounter(server);
    const page = await visit(game.adminLink(), options);
    const sheet = page.getByRole("dialog");
    const { monsters } = await server.call("/v1/bestiary?q=dragon");
    await page.getByLabel("Search").fill("dragon");
    await see(page, `${monsters.length} found`);
    await press(page, `Copy ${monsters.at(-1).name}`);
    await fill(sheet, { Name: "Pocket Dragon", "Hit dice": "2d1+1" });
    await look(page, "monster");
    await press(sheet, "Save monster");
    await noSheet(page);
    await fill(page, { "How many": "24" });
    await page.keyboard.press("Enter");
    await page.getByLabel("Roll HP").check();
    await page.getByRole("button", { name: "Add Pocket Dragon" }).click();
    await meter(page, "Pocket Dragon 24 HP", 3);
    const last = await named(game, "Pocket Dragon 24");
    assert.deepEqual([(await game.state()).combatants.length, last.attacks], [30, monsters.at(-1).attacks]);

    const screen = await visit(await game.link("spectator"), options);
    await page.evaluate(() => scrollTo(0, 0));
    for (let turn = 0; turn < 30; turn++) await game.send({ type: "next_turn" });
    for (const each of [page, screen])
      await each.waitForFunction(() => {
        const row = document.querySelector(".order > [aria-current=true]");
        const { top, bottom } = row?.getBoundingClientRect() ?? {};
        const floor = Math.min(innerHeight, row?.parentElement.getBoundingClientRect().bottom);
        return row?.textContent.includes("Pocket Dragon 24") && top >= 0 && bottom <= floor + 1;
      });
    await look(page, "crowd");
    await look(screen, "crowd-screen");
  });

  test(`on a ${device}, End my turn looks the same whether or not a hidden monster follows`, async () => {
    const texts = [];
    for (const lurks of [false, true]) {
      const game = await encounter(server);
      if (lurks) await game.send({ type: "add_combatant", monster: "Wolf", hidden: true, initiative: 19.5 });
      await game.send({ type: "next_turn" });
      const page = await visit(await game.link("player", "wren"), options);
      await press(page, "End my turn");
      await hear(page, "Round 1: Pell is up.");
      await page.reload();
      await hear(page, "Round 1: Pell is up.");
      texts.push(await page.locator("main").ariaSnapshot());
      if (!lurks) continue;
      await look(page, "player");
      for (let turn = 0; turn < 6; turn++) await game.send({ type: "next_turn" });
      await button(page, "End my turn").waitFor();
    }
    assert.equal(texts[0], texts[1]);
  });
}
