// A party's evening in a world full of namesakes, at each size of screen.

import assert from "node:assert/strict";
import { test } from "node:test";

import { button, hear, meter, noSheet, press, see, stage } from "./fixtures.js";
import { DEVICES, inspect } from "./inspection.js";

const { server, visit } = stage();
const group = (page, name) => page.getByRole("group", { name, exact: true });
const click = (page, within, name) => group(page, within).getByRole("button", { name }).click();
const choose = (page, name) => click(page, "Choices", name);
const box = (page) => page.getByLabel("Or type a sentence");

/** Whether nothing covers it, and a story has room for five lines. It runs in the page. */
function isOnShow(element) {
  const { left, width, top, bottom, height } = element.getBoundingClientRect();
  const isAt = (y) => element.contains(document.elementFromPoint(left + width / 2, y));
  return isAt(top + 2) && isAt(bottom - 2) && (element.role !== "log" || height >= 120);
}

const object = (id, name, kind, more) => ({ id, name, brief: `A ${id}.`, description: `A fine ${id}.`, kind, ...more });
const room = (id, name, more) => ({ id, name, brief: `The ${id}.`, description: "Echoes.", ...more });
const monster = (id, name, more) => ({
  ...{ id, name, description: "Furry.", hp: 20, armor: 1, attack: 0, damage: 1, hostile: false },
  ...more,
});

const WORLD = {
  start: "hall",
  character: { hp: 50, attack: 100, carries: ["bow", "sword", "wand", "potion"] },
  rooms: [
    room("hall", "Hall", {
      exits: { north: "loft", east: "vault" },
      objects: ["coin", "coin", "crown"],
      monsters: ["rat", "rat", "owl"],
    }),
    room("loft", "Loft", { exits: { south: "hall" }, monsters: ["rat"] }),
    room("vault", "Vault", { exits: { west: "hall" }, monsters: ["rat", "rat"] }),
  ],
  doors: [{ name: "Oak Door", brief: "Oak.", between: ["hall", "vault"] }],
  objects: [
    object("bow", "Bow", "ranged", { damage: 1 }),
    object("sword", "Sword", "melee", { damage: 1 }),
    object("wand", "Wand", "wand", { damage: 25, recharge: 3 }),
    object("potion", "Potion", "potion", { heal: 5, uses: 2 }),
    object("coin", "Coin", "thing"),
    object("crown", "Crown", "thing", { description: "The realm is yours. THE END." }),
  ],
  monsters: [monster("rat", "Rat"), monster("owl", "Owl", { says: "Mind the rats.", carries: ["wand", "wand"] })],
};

async function party(device) {
  const game = await server.game(
    { kind: "dungeon", setup: WORLD, seed: "console", clock: "manual" },
    { type: "join", actor: "wren", name: "Wren" },
    { type: "join", actor: "bo", name: "Bo" },
    { type: "join", actor: "peep", name: "Bo Peep" },
  );
  return {
    game,
    page: await visit(await game.link("player", "wren"), device),
    act: (actor, sentence) => game.send({ type: "act", actor, sentence }),
    pass: (turns) => game.send({ type: "advance_clock", ms: 2000 * turns }),
    last: async (type) => (await game.events(type)).at(-1).data,
  };
}

for (const [size, device] of Object.entries(DEVICES)) {
  test(`${size}: buttons reach the one namesake that was pressed, here or next door`, async () => {
    const { game, page, act, pass, last } = await party(device);
    const { rooms } = await game.state();
    const [hall, vault] = ["hall", "vault"].map((name) => rooms.find(({ id }) => id === name));

    await press(page, "Stash");
    await click(page, "What is here", "Coin 2");
    await see(group(page, "Backpack"), "Coin");
    assert.equal((await last("Stashed")).object.id, hall.objects[1].id);

    for (const [name, id, word] of [
      ["Rat 2", hall.monsters[1].id, "hello"],
      [/^Bo \d/, "bo", "Bo Peep"],
    ]) {
      await press(page, "Say");
      await choose(page, name);
      await press(group(page, "Words"), word, "danger");
      await press(page, "Say it");
      await hear(page, `${word} danger`);
      const { target, words } = await last("Said");
      assert.deepEqual([target, words], [id, `${word} danger`]);
    }

    await click(page, "Exits", "east: Oak Door, closed");
    await see(group(page, "What is here"), "east, open");
    await pass(1);
    await act("wren", "equip bow");
    await see(group(page, "Equipped"), "Bow");
    await press(page, "Attack");
    await click(page, "Exits", "east: Vault");
    await see(page, "Click whom to shoot.");
    assert.deepEqual(await inspect(page, `${size}-dungeon-aim`), []);
    await choose(page, "Rat 2");
    await hear(page, /with the Bow/);
    assert.equal((await last("Attacked")).target, vault.monsters[1].id);

    await pass(1);
    await press(page, "Attack");
    await click(page, "Who is here", "Rat 2");
    await page.locator('[data-type="Attacked"]', { hasText: "Bow" }).nth(1).waitFor();
    assert.equal((await last("Attacked")).target, hall.monsters[1].id);
  });

  test(`${size}: buttons talk, give, heal a friend and work a door, and timers run down`, async () => {
    const { page, act, pass, last } = await party(device);
    // The owl has greeted each of the three already.
    await press(page, "Talk");
    await choose(page, "Owl");
    await page.locator('[data-type="Said"]', { hasText: "Mind the rats." }).nth(3).waitFor();

    await press(page, "Give");
    await choose(page, "Bow");
    await choose(page, "Bo Peep");
    await hear(page, "You give");
    assert.equal((await last("Given")).target, "peep");

    await act("peep", "use wand on #bo");
    await press(page, "Use");
    await choose(page, "Potion");
    await see(group(page, "Choices"), "Myself");
    await choose(page, "Bo 25/50");
    await see(group(page, "Who is here"), "30/50");

    for (const [verb, state] of [
      ["Open", "open"],
      ["Close", "closed"],
    ]) {
      await pass(1);
      await press(page, verb);
      await choose(page, "Oak Door");
      await see(group(page, "What is here"), `east, ${state}`);
    }

    await pass(1);
    await act("wren", "use wand on rat");
    await see(group(page, "Backpack"), "ready in 3");
    await pass(1);
    await see(group(page, "Backpack"), "ready in 2");
  });

  test(`${size}: the box recalls sentences, and keeps what is typed through a refusal and a death`, async () => {
    const { page, act } = await party(device);
    await box(page).focus();
    await page.keyboard.type("say one\nsay two\nsay thr");
    await hear(page, "two");
    const shown = [];
    for (const key of ["Up", "Up", "Up", "Down", "Down", "Down"]) {
      await page.keyboard.press(`Arrow${key}`);
      shown.push(await box(page).inputValue());
    }
    assert.deepEqual(shown, ["say two", "say one", "say one", "say two", "say thr", "say thr"]);

    await box(page).fill("take swrod");
    await page.keyboard.press("Enter");
    await hear(page, "swrod");
    await page.waitForFunction(() => document.activeElement.value === "take swrod");
    await page.keyboard.type("say half a thou");

    await act("bo", "use wand on wren");
    await act("peep", "use wand on wren");
    await see(page, "Wren is dead. Another");
    await page.keyboard.type("ght");
    assert.equal(await page.getByLabel("Your character's name").inputValue(), "");
    assert.deepEqual(await inspect(page, `${size}-dungeon-death`), []);
    await page.getByLabel("Your character's name").fill("Robin");
    await page.keyboard.press("Enter");
    await meter(page, "Robin HP", 50);
    assert.equal(await box(page).inputValue(), "say half a thought");
  });

  test(`${size}: the story shares the screen with the buttons, and the ending is offered and shown`, async () => {
    const { page } = await party(device);
    await press(page, "Stash");
    await choose(page, "Crown");
    await button(page, "Look at Crown").waitFor();
    await box(page).focus();
    for (const part of [page.getByRole("log"), group(page, "Exits"), group(page, "Actions"), box(page)])
      assert.ok(await part.evaluate(isOnShow), `${part}`);
    const potion = group(page, "Backpack").getByRole("button", { name: "Potion" });
    await potion.focus();
    assert.ok(await potion.evaluate(isOnShow), "The buttons hide what has the focus.");
    assert.deepEqual(await inspect(page, `${size}-dungeon-unread`), []);

    await button(page, "Look at Crown").press("Enter");
    await see(page.getByRole("dialog", { name: "The end" }), "The realm is yours.");
    assert.deepEqual(await inspect(page, `${size}-dungeon-ending`), []);
    await page.keyboard.press("Escape");
    await noSheet(page);
    await page.reload();
    await press(page, "Read the ending");
    await see(page.getByRole("dialog"), "The realm is yours.");
    assert.equal(await button(page, "Look at Crown").count(), 0);
  });
}

test("on a real clock, a guard lapses and a wand recharges with no event", async () => {
  const game = await server.game(
    { kind: "dungeon", setup: WORLD },
    { type: "join", actor: "wren", name: "Wren" },
    { type: "act", actor: "wren", sentence: "equip sword" },
  );
  const page = await visit(await game.link("player", "wren"));
  await box(page).fill("use wand on rat");
  await Promise.all([see(group(page, "Backpack"), "ready in"), box(page).press("Enter")]);
  await Promise.all([see(page, "Armor 14"), press(page, "Defend")]);
  await see(page, "Armor 10");
  await group(page, "Backpack").getByText("ready in").waitFor({ state: "detached" });
});

test("a GM goes on acting as the namesake that was picked", async () => {
  const game = await server.game({ kind: "dungeon", setup: WORLD });
  const page = await visit(game.adminLink());
  await page.getByLabel("Act as").selectOption("Rat 2 (Hall)");
  await page.getByLabel("Sentence").focus();
  await page.keyboard.type("say one\nsay two\n");
  await hear(page, "two");
  const { id } = (await game.state()).rooms.find(({ id }) => id === "hall").monsters[1];
  assert.deepEqual(
    (await game.events("Said")).map(({ data }) => data.actor),
    [id, id],
  );
});
