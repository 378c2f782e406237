import assert from "node:assert/strict";
import { test } from "node:test";

import { dungeon } from "./games.js";
import { button, hear, press, see, stage } from "./fixtures.js";

const { server, visit } = stage();
const group = (page, name) => page.getByRole("group", { name, exact: true });
const click = (page, within, name) => group(page, within).getByRole("button", { name }).click();
const said = async (game) => (await game.events("Said")).map(({ data }) => [data.target_name, data.words]);

async function sayState(page) {
  return [await button(page, "Say").getAttribute("aria-pressed"), await group(page, "Words").count()];
}

test("Say pressed once waits for a click on someone, then shows the words", async () => {
  const game = await dungeon(server, "Wren");
  const page = await visit(await game.link("player", "wren"));
  await press(page, "Say");
  assert.deepEqual(await sayState(page), ["true", 0]);
  await click(page, "Who is here", "Cat");
  await press(group(page, "Words"), "hello", "danger");
  await press(page, "Delete last word", "friend", "Say it");
  await hear(page, "hello friend");
  assert.deepEqual(await said(game), [["Cat", "hello friend"]]);
  assert.deepEqual(await sayState(page), ["false", 0]);
});

test("Say pressed twice shows the words at once, and they go to the room even after a name", async () => {
  const game = await dungeon(server, "Wren");
  const page = await visit(await game.link("player", "wren"));
  await press(page, "Say", "Say");
  await press(group(page, "Words"), "Cat", "here");
  await press(page, "Say it");
  await hear(page, "Cat here");
  assert.deepEqual(await said(game), [[null, "Cat here"]]);
  assert.equal(await page.getByRole("region", { name: "Controls" }).locator(":focus").count(), 1);
});

test("a third press of Say, any other action, or Cancel resets it", async () => {
  const game = await dungeon(server, "Wren");
  const page = await visit(await game.link("player", "wren"));
  for (const presses of [
    ["Say", "Say", "Say"],
    ["Say", "Attack"],
    ["Say", "Say", "hello", "Look"],
    ["Say", "Say", "hello", "Cancel"],
  ]) {
    await press(page, ...presses);
    assert.deepEqual(await sayState(page), ["false", 0], presses.join());
  }
  assert.deepEqual(await said(game), []);
});

test("every action has a button, and one that comes too early waits for its turn", async () => {
  const game = await dungeon(server, "Wren");
  const page = await visit(await game.link("player", "wren"));
  const act = async (verb, ...targets) => {
    await press(page, verb);
    for (const [within, name] of targets) await click(page, within, name);
  };
  await act("Equip", ["What is here", "Sword"]);
  await act("Stash", ["What is here", "Wand"]);
  await act("Use", ["Backpack", "Wand"], ["Who is here", "Rat"]);
  await act("Loot", ["Who is here", "Rat corpse"]);
  await act("Drop", ["Backpack", "Coin"]);
  await act("Use", ["What is here", "Oak Door"]);
  await see(group(page, "What is here"), "open");
  await act("Peer", ["Exits", "north: Vault"]);
  await hear(page, "Glitter.");
  await act("Defend");
  await see(page, "Armor 14");
  await act("Attack", ["Equipped", "Sword"], ["Who is here", "Cat"]);
  await see(group(page, "Who is here"), "hostile");
  await click(page, "Exits", "north: Vault");
  await page.getByRole("heading", { name: "Vault" }).waitFor();
  assert.equal(await page.locator('[data-type="Refused"]').count(), 0);
});

test("two browsers see each other", async () => {
  const game = await dungeon(server, "Wren");
  const [wren, pell] = [await visit(await game.link("player", "wren")), await visit(await game.link("player", "pell"))];
  await pell.getByLabel("Your character's name").fill("Pell");
  await press(pell, "Join");
  await see(group(wren, "Who is here"), "Pell");
  await see(group(pell, "Who is here"), "Wren");
  await wren.getByLabel("Or type a sentence").fill("say half a thou");
  await pell.getByLabel("Or type a sentence").fill("say well met");
  await pell.keyboard.press("Enter");
  await hear(wren, "well met");
  await wren.keyboard.type("ght\n");
  await hear(pell, "half a thought");
});
