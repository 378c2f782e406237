import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { on, once } from "node:events";
import { join } from "node:path";
import { test } from "node:test";

import { household } from "./games.js";
import { ADMIN_KEY, PROGRAM, button, hear, meter, press, see, stage } from "./fixtures.js";
import { DEVICES, inspect } from "./inspection.js";

const { server, visit } = stage();

test("only the admin key signs in, and the games are listed", async () => {
  await server.game({ kind: "encounter", name: "Listed" });
  const page = await visit(server.url);
  for (const key of ["a guess", ADMIN_KEY]) {
    await page.getByLabel("Admin key").fill(key);
    await press(page, "Sign in");
    await see(page, key === ADMIN_KEY ? "Listed" : "That is not the admin key.");
  }
  await press(page, "Sign out");
  await page.reload();
  await page.getByLabel("Admin key").waitFor();
});

test("on a terminal, serve prints a link that signs the owner in and leaves the address bar", async (t) => {
  const serve = `echo pid $$; exec "$PROGRAM" serve --listen 127.0.0.1:0 --data "$DATA"`;
  const env = { PATH: process.env.PATH, PROGRAM, DATA: join(server.data, "second"), SKALD_ADMIN_KEY: ADMIN_KEY };
  const terminal = spawn("script", ["-qfc", serve, "/dev/null"], { env });
  let printed = "";
  t.after(() => process.kill(Number(printed.match(/pid (\d+)/)[1])) && once(terminal, "exit"));
  for await (const [text] of on(terminal.stdout, "data", { signal: AbortSignal.timeout(20_000) })) {
    if (/console: \S+\s/.test((printed += text))) break;
  }
  const page = await visit(printed.match(/console: (\S+)/)[1]);
  await see(page, "No games yet.");
  assert.ok(!page.url().includes("key"));
});

test("a wrong sign-in link says so", async () => {
  const page = await visit(server.url);
  const playersToken = (await (await household(server)).link("spectator")).split("token=")[1];
  for (const key of ["cut-short", "caf%C3%A9%E2%80%A6", playersToken]) {
    await page.goto(`${server.url}/#key=${key}`);
    await see(page.getByRole("alert"), "That sign-in link is wrong");
    await page.reload();
    await page.getByLabel("Admin key").waitFor();
    assert.equal(await page.getByRole("alert").count(), 0);
  }
});

for (const [device, options] of Object.entries(DEVICES)) {
  test(`on a ${device}, a list that failed loads by itself, the newest game first and above the demos`, async () => {
    const names = [1, 2, 3, 4, 5, 6, 7].map((count) => `${device} ${count}`);
    for (const name of names) await server.game({ kind: "encounter", name });
    let isDown = true;
    // Small pages, so that the newest games are not on the first.
    const list = (route) =>
      isDown
        ? route.fulfill({ status: 521, body: "<h1>Down</h1>" })
        : route.continue({ url: route.request().url().replace("limit=1000", "limit=3") });
    const prepare = (page) => page.route(/v1\/games\?/, list);
    const page = await visit(server.signInLink, { ...options, prepare });
    await see(page.getByRole("alert"), "The games could not be loaded.");
    isDown = false;
    await see(page, names.at(-1));
    const listed = () => page.getByRole("listitem").locator("strong").allTextContents();
    assert.deepEqual(await listed(), names.toReversed().slice(0, 5));
    const top = async (name) => (await page.getByRole("heading", { name, exact: true }).boundingBox()).y;
    assert.ok((await top("Games")) < (await top("Chore battle")));
    assert.deepEqual(await inspect(page, `${device}-games`), []);

    await page.getByRole("button", { name: "Show older" }).press("Enter");
    assert.deepEqual((await listed()).slice(0, 7), names.toReversed());
    await page.getByLabel("Find a game").fill(names[1].toUpperCase());
    assert.deepEqual(await listed(), [names[1]]);
  });
}

test("each demo starts in one click", async () => {
  const page = await visit(server.signInLink);
  for (const [demo, first] of [
    ["chore battle", "Tackle"],
    ["dungeon", "Say"],
    ["encounter", "Next turn"],
  ]) {
    await press(page, `Try the ${demo}`);
    await button(page, first).waitFor();
    await page.goBack();
  }
  await see(page, "Ambush at the ford");
});

test("a file that is no log is refused with the server's reason", async () => {
  const page = await visit(server.signInLink);
  await page
    .getByLabel("Drop a log file here")
    .setInputFiles({ name: "list.json", mimeType: "application/json", buffer: Buffer.from("[]") });
  await see(page.getByRole("alert"), /line 1/i);
});

test("users' text is only text", async () => {
  const name = `<img src=x onerror="window.ran=1"><b>Wren`;
  const game = await household(server, { name });
  const page = await visit(game.adminLink());
  await hear(page, name);
  await page.getByRole("link", { name: "Timeline" }).click();
  await see(page.getByRole("figure"), name);
  assert.equal(await page.locator("main img, main b").count(), 0);
});

test("a fight is played by keyboard alone, and a closed sheet gives the focus back", async () => {
  const page = await visit(await (await household(server)).link("player", "wren"));
  const focused = () => page.evaluate(() => document.activeElement.textContent);
  async function choose(name) {
    await button(page, name).waitFor();
    for (let presses = 0; (await focused()) !== name; presses++) {
      assert.ok(presses < 20, `${name} cannot be reached`);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
  }
  await choose("Goods");
  await choose("Silver Arrow");
  await page.keyboard.press("Escape");
  await choose("Back");
  assert.equal(await focused(), "Goods");
  await choose("Tackle");
  await choose("Dishes");
  await meter(page, "Dust Bunny HP", 60);
  assert.equal(await focused(), "Tackle");
});
