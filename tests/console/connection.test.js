import assert from "node:assert/strict";
import { test } from "node:test";

import { dungeon, household } from "./games.js";
import { hear, meter, press, see, stage } from "./fixtures.js";

const { server, visit } = stage();

test("a restart in mid-game shows as offline, and moves made meanwhile are applied once", async () => {
  const game = await household(server);
  const page = await visit(await game.link("player", "wren"));
  await press(page, "Tackle", "Dishes");
  await meter(page, "Dust Bunny HP", 60);
  await server.kill();
  await see(page.getByRole("alert"), "The connection is lost.");
  await press(page, "Defend", "Tackle", "Bins");
  await see(page, "2 moves waiting");
  await server.start();
  await meter(page, "Dust Bunny HP", 30);
  await meter(page, "Wren HP", 35);
  await see(page.getByRole("status"), "Live");
  assert.equal((await game.events("Defended")).length, 1);
  assert.equal(await page.getByRole("log").getByText("Dishes").count(), 1);
});

test("a command whose answer is lost is sent again with its key, and the stream resumes by version", async () => {
  const game = await household(server);
  const [keys, afters] = [[], []];
  const prepare = (page) =>
    page.routeWebSocket(/\/ws/, (socket) => {
      const far = socket.connectToServer();
      afters.push(new URL(socket.url()).searchParams.get("after"));
      socket.onMessage((frame) => {
        keys.push(JSON.parse(frame).key);
        far.send(frame);
      });
      const isFirst = afters.length === 1;
      far.onMessage((frame) => (isFirst && keys.length === 1 ? socket.close() : socket.send(frame)));
    });
  const page = await visit(await game.link("player", "wren"), { prepare });
  await hear(page, "Dust Bunny");
  await press(page, "Defend");
  await hear(page, "5 damage");
  assert.deepEqual([keys.length, new Set(keys).size, afters], [2, 1, ["0", "3"]]);
  assert.equal((await game.events("Defended")).length, 1);
});

test("a command that must wait for its turn is not overtaken", async () => {
  const game = await dungeon(server, "Wren");
  const page = await visit(await game.link("player", "wren"));
  await page.getByLabel("Or type a sentence").focus();
  await page.keyboard.type("attack rat\nattack rat\nattack rat\nsay done\n");
  await hear(page, "done");
  const blows = (await game.events("Attacked")).filter(({ data }) => data.attacker === "wren");
  assert.equal(blows.length, 3);
  assert.ok(blows[2].version < (await game.events("Said"))[0].version);
});

test("a game opens though a first request fails", async () => {
  const prepare = (page) => page.route("**/v1/me", (route) => route.abort(), { times: 1 });
  await meter(await visit(await (await household(server)).link("spectator"), { prepare }), "Wren HP", 40);
});

test("an invite opens its game, and says why when it is revoked", async () => {
  const page = await visit((await household(server)).adminLink());
  await press(page, "Invite", "Make link");
  const link = await page.getByLabel("Link for wren").inputValue();
  assert.match(link, /\/#game=[\w-]+&token=[\w-]+$/);
  const guest = await visit(link);
  await meter(guest, "Wren HP", 40);
  await page.reload();
  await press(page, "Invite", "Revoke");
  await see(guest.getByRole("alert"), "revoked");
});
