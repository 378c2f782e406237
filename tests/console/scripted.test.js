// Kinds that the console has no code for. Their rules are in scripts/.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { button, hear, press, see, stage } from "./fixtures.js";
import { encounter } from "./games.js";

const SCRIPTS = "tests/console/scripts";
const { server, visit } = stage("--rules", SCRIPTS);

const pebbles = (...commands) => server.game({ kind: "pebbles" }, ...commands);
const workshop = () => server.game({ kind: "constructor", clock: "manual" });
const take = (actor, count) => ({ type: "take", actor, count });
const labelled = (page, label) => page.getByLabel(label, { exact: true });
const unfold = (page, name) => page.locator("summary", { hasText: name }).click();

/** Waits for the view's tree to have `value` under `key`. */
const shows = (page, key, value) =>
  page.locator(`.tree dt:text-is("${key}") + dd`).getByText(value, { exact: true }).waitFor();

/** Waits for the notes of a field to hold `text`. */
async function noted(page, label, text) {
  await see(page.locator(`#${await labelled(page, label).getAttribute("aria-describedby")}`), text);
}

/** Runs `work` on a server that has, as its only script, an edit of the workshop's. */
async function withEdit(from, to, work) {
  const restart = async (rules) => {
    await server.kill();
    server.flags = ["--rules", rules];
    await server.start();
  };
  const edited = join(server.data, "edited.js");
  writeFileSync(edited, readFileSync(join(SCRIPTS, "workshop.js"), "utf8").replace(from, to));
  await restart(edited);
  await work().finally(() => restart(SCRIPTS));
}

test("the home page starts an installed kind from its setup, and Invite offers its seats", async () => {
  const page = await visit(server.signInLink);
  await see(page, "Seats: north, south");
  await press(page, "New game of Pebbles");
  await noted(page, "Pile", "How many pebbles. 1 to 50. Default: 5.");
  await labelled(page.getByRole("dialog"), "Name").fill("On the beach");
  await labelled(page, "Pile").fill("51");
  await press(page, "Start");
  await noted(page, "Pile", "maximum of 50");
  await labelled(page, "Pile").fill("7");
  await press(page, "Start");
  await shows(page, "pile", "7");
  await see(page.getByRole("heading"), "On the beach");

  await press(page, "Invite");
  await page.getByRole("combobox", { name: "Seat" }).selectOption("south");
  await press(page, "Make link");
  await see(await visit(await page.getByLabel("Link for south").inputValue()), "Moves for south");
  await page.goto(server.signInLink);
  await press(page, "Invite to On the beach");
  assert.deepEqual(await page.getByRole("combobox", { name: "Seat" }).getByRole("option").allTextContents(), [
    "north",
    "south",
  ]);
});

test("two players play to the end, each with their own secret, and export the open log", async () => {
  const game = await pebbles();
  const [north, south] = [
    await visit(await game.link("player", "north")),
    await visit(await game.link("player", "south")),
  ];
  await shows(south, "south", "feather");
  assert.equal(await south.getByText(/acorn|Take: count|Top up|Game master|Export/).count(), 0);
  await button(north, "Take: count 2").dblclick();
  await hear(south, "north takes 2.");
  await press(south, "Take: count 1");
  await shows(north, "pile", "2");
  await press(north, "Take: count 2");
  await see(north, "Game over: north (you) wins");
  await see(south, "Game over: north wins");
  const [download] = await Promise.all([south.waitForEvent("download"), press(south, "Export the log")]);
  assert.equal(JSON.parse(readFileSync(await download.path(), "utf8").split("\n")[0]).game, game.id);
});

test("a board is laid out as a square, and a draw with a closed log offers no export", async () => {
  const page = await visit(await (await workshop()).link("player", "wren"));
  const corner = (index) => page.locator(`.cells dt:text-is("${index}")`).boundingBox();
  const [first, third, fourth] = [await corner(0), await corner(2), await corner(3)];
  assert.deepEqual([third.y, fourth.x], [first.y, first.x]);
  await Promise.all([page.waitForResponse(/\/scripts$/), press(page, "Shut")]);
  await page.waitForResponse(/\/games\/[^/]+$/);
  await see(page, "Game over: a draw");
  assert.equal(await page.getByRole("main").getByRole("button").count(), 0);
});

test("a GM sees and acts as the seat that they take", async () => {
  const page = await visit(await (await pebbles()).link("gm"));
  await press(page, "Top up");
  await shows(page, "pile", "15");
  const lines = () => page.getByRole("log").locator("p").allTextContents();
  await page.locator("[role=log] p").nth(1).waitFor();
  const [, secret] = await lines();
  await press(page, "north", "Take: count 1");
  await hear(page, "north takes 1.");
  assert.deepEqual(await lines(), ["The game begins.", "north takes 1."]);
  assert.equal(await page.getByText(/feather|Top up|Advance clock/).count(), 0);
  await unfold(page, "Take");
  await labelled(page, "Count").fill("2");
  await press(page, "Send take");
  await see(page.getByRole("alert"), "Wait for your turn.");
  await press(page, "south", "Take: count 2", "Game master");
  await shows(page, "north", "acorn");
  await shows(page, "pile", "12");
  await hear(page, secret);
});

test("the timeline shows any version as any seat saw it", async () => {
  const page = await visit((await pebbles(take("north", 2), take("south", 1))).adminLink("timeline"));
  await shows(page, "pile", "2");
  await press(page, "One version back");
  await page.getByLabel("As seen by").selectOption("south");
  assert.ok(await button(page, "Take: count 2").isDisabled());
  await shows(page, "pile", "3");
  assert.equal(await page.getByText("acorn").count(), 0);
});

test("a view follows an event that is hidden from its viewer, and the clock", async () => {
  const [hidden, timed] = [await pebbles(), await workshop()];
  const spectator = await visit(await hidden.link("spectator"));
  await hear(spectator, "The game begins.");
  await hidden.send({ type: "top_up" });
  await shows(spectator, "pile", "15");

  const [player, gm] = [await visit(await timed.link("player", "wren")), await visit(timed.adminLink())];
  await shows(player, "age", "young");
  await unfold(gm, "Advance clock");
  await labelled(gm, "Ms").fill("5000");
  await press(gm, "Send advance clock");
  await shows(player, "age", "old");
});

test("a form sends every sort of field, and an error stands beside its field with the text kept", async () => {
  const game = await workshop();
  const page = await visit(game.adminLink());
  await page.getByLabel("A player's id").fill("wren");
  await press(page, "Take the seat");
  await unfold(page, "Place order");
  await noted(page, "Note", "Default: no rush.");
  await labelled(page, "Amount").fill("a few");
  await labelled(page, "Extra").fill("{oops");
  await press(page, "Send place order");
  await noted(page, "Amount", "Write a whole number.");
  await noted(page, "Metal", "This is needed.");
  await noted(page, "Extra", "Write JSON");
  assert.equal(await labelled(page, "Amount").inputValue(), "a few");

  const street = "<b>Mill</b> Lane";
  await press(page, "Add to Sizes", "Add to Sizes");
  const typed = { Amount: "3", Extra: "[true]", Street: street, "Sizes 1": "1", "Sizes 2": "10", "Sizes 3": "4" };
  for (const [label, text] of Object.entries(typed)) await labelled(page, label).fill(text);
  await labelled(page, "Metal").selectOption("7");
  await labelled(page, "Wrapped").uncheck();
  await press(page, "Send place order");
  await noted(page, "Sizes 2", "maximum of 9");
  assert.equal(await page.evaluate(() => document.activeElement.value), "10");
  await press(page, "Remove Sizes 2", "Send place order");
  await shows(page, "street", street);
  const { amount, note, wrapped, metal, sizes, address, extra } = (await game.state()).order;
  assert.deepEqual(
    [amount, note, wrapped, metal, sizes, address, extra],
    [3, "no rush", false, 7, [1, 4], { street }, [true]],
  );
});

test("a large branch starts folded, and opens a page at a time", async () => {
  const page = await visit(await (await workshop()).link("player", "wren"));
  await press(page, "Stock");
  await unfold(page, "250 items");
  await shows(page, "99", "part number 99 of 250");
  await press(page, "Show more (150 left)", "Show more (50 left)");
  await shows(page, "249", "part number 249 of 250");
});

test("a command that the rules fail on is sent once, and only a GM is told where", async () => {
  const game = await workshop();
  const sent = [];
  const prepare = (page) =>
    page.on("websocket", (socket) =>
      socket.on("framesent", ({ payload }) => sent.push(JSON.parse(payload).command.type)),
    );
  const player = await visit(await game.link("player", "wren"), { prepare });
  await press(player, "Jam");
  await see(player.getByRole("alert"), /rules failed/i);
  assert.equal(await player.getByText("spanner").count(), 0);
  await press(player, "Stock");
  await hear(player, "Something changes.");
  assert.deepEqual(sent, ["jam", "stock"]);

  const gm = await visit(game.adminLink());
  await gm.getByLabel("A player's id").fill("wren");
  await press(gm, "Take the seat", "Jam");
  await see(gm.getByRole("alert"), /workshop\.js:\d+.*a secret spanner/);
});

test("a view that fails is shown and not read again, and the admin upgrades the game out of it", async () => {
  const game = await workshop();
  const player = await visit(await game.link("player", "wren"));
  await press(player, "Curse");
  await see(player.getByRole("alert"), /rules failed/i);
  let requests = 0;
  player.on("request", () => requests++);
  await withEdit("state.isCursed)", "false)", async () => {
    const admin = await visit(game.adminLink());
    await see(admin.getByRole("alert"), "a cursed view");
    await press(admin, "Upgrade the rules");
    await shows(admin, "difficulty", "hard");
    assert.equal(requests, 0);
    await press(player, "Try again");
    await shows(player, "difficulty", "hard");
  });
});

test("a tick that fails is shown, and holds the clock until the admin upgrades the game", async () => {
  const game = await workshop();
  await game.send({ type: "light_fuse", actor: "wren" });
  const page = await visit(game.adminLink());
  await unfold(page, "Advance clock");
  await labelled(page, "Ms").fill("500");
  await press(page, "Send advance clock");
  await see(page.getByRole("alert"), "a damp fuse");
  await withEdit("=> fuse,", "=> null,", async () => {
    await press(page, "Upgrade the rules");
    await button(page, "Upgrade the rules").waitFor({ state: "detached" });
    await labelled(page, "Ms").fill("5000");
    await press(page, "Send advance clock");
    await shows(page, "age", "old");
  });
});

test("an upgrade gives the players the new script's commands", async () => {
  const game = await workshop();
  const [admin, player] = [await visit(game.adminLink()), await visit(await game.link("player", "wren"))];
  await Promise.all([button(player, "Stock").waitFor(), see(admin, "Play as")]);
  assert.equal(await button(admin, "Upgrade the rules").count(), 0);
  await withEdit("stock:", "restock:", async () => {
    await press(admin, "Upgrade the rules");
    await press(player, "Restock");
    await see(admin, "250 items");
    assert.equal(await button(admin, "Upgrade the rules").count(), 0);
  });
});

test("a compiled kind with no screen is played from its schemas", async () => {
  const game = await encounter(server);
  const body = "export const KINDS = {}; export const knownKind = () => null;";
  const prepare = (page) =>
    page.route("**/console/kinds.js", (route) => route.fulfill({ contentType: "text/javascript", body }));
  const page = await visit(game.adminLink(), { prepare });
  await unfold(page, "Add combatant");
  await labelled(page.getByRole("form", { name: "Send add combatant" }), "Monster").fill("Wolf");
  await press(page, "Send add combatant");
  await hear(page, "Wolf");
});

test("a game whose kind cannot be read says so", async () => {
  const json = { type: "urn:skald:problem:internal", code: "internal", status: 500, detail: "It broke." };
  const prepare = (page) => page.route("**/kind", (route) => route.fulfill({ status: 500, json }), { times: 1 });
  const page = await visit(await (await pebbles()).link("spectator"), { prepare });
  await see(page.getByRole("alert"), "It broke.");
  await press(page, "Try again");
  await shows(page, "pile", "5");
});
