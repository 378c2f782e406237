import assert from "node:assert/strict";
import { test } from "node:test";

import { dungeon, encounter, household } from "./games.js";
import { hear, meter, press, see, stage } from "./fixtures.js";
import { DEVICES, inspect } from "./inspection.js";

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

/** Stands between a page and the server. While `status` is set, it answers as a proxy does whose server is away. */
class Gate {
  status = null;
  /** Whether commands pass, and nothing comes back. */
  isDeaf = false;
  #sockets = [];

  prepare = async (page) => {
    await page.route("**/v1/**", (route) =>
      this.status
        ? route.fulfill({ status: this.status, contentType: "text/html", body: "<h1>Something is wrong</h1>" })
        : route.continue(),
    );
    await page.routeWebSocket(/\/ws/, (socket) => {
      if (this.status) return socket.close();
      this.#sockets.push(socket);
      socket.connectToServer().onMessage((frame) => this.isDeaf || socket.send(frame));
    });
  };

  async shut(status) {
    this.status = status;
    await Promise.all(this.#sockets.splice(0).map((socket) => socket.close()));
  }
}

test("a proxy's page is an outage, before the game opens and after", async () => {
  const gate = Object.assign(new Gate(), { status: 404 });
  const page = await visit(await (await household(server)).link("player", "wren"), { prepare: gate.prepare });
  await page.waitForResponse((response) => response.status() === 404);
  gate.status = null;
  for (const status of [404, 500, 521, 200]) {
    await see(page.getByRole("status"), "Live");
    await Promise.all([page.waitForResponse((response) => response.status() === status), gate.shut(status)]);
    await see(page.getByRole("status"), "Offline");
    gate.status = null;
  }
  await press(page, "Defend");
  await meter(page, "Wren HP", 35);
});

for (const [device, options] of Object.entries(DEVICES)) {
  test(`on a ${device}, waiting moves count once though repeated and reloaded, and can be cancelled`, async () => {
    const [game, gate] = [await encounter(server), new Gate()];
    await game.send({ type: "add_combatant", monster: "Wolf" });
    const page = await visit(await game.link("gm"), { ...options, prepare: gate.prepare });
    await see(page.getByRole("status"), "Live");
    gate.isDeaf = true;
    await press(page, "Next turn");
    await see(page, "1 move waiting");
    await gate.shut(521);
    await see(page, "The connection is lost.");
    await press(page, "Next turn");
    await see(page, "That move is already waiting.");
    await press(page, "Undo", "Roll initiative", "Rename the game");
    await page.getByText("3 moves waiting").click();
    await see(page.getByRole("listitem").filter({ hasText: "Next turn" }), "Already sent");
    assert.deepEqual(await inspect(page, `${device}-waiting`), []);
    await press(page, "Cancel Undo");
    await see(page, "2 moves waiting");

    const { version } = await server.call(`/v1/games/${game.id}`);
    await page.reload();
    Object.assign(gate, { status: null, isDeaf: false });
    await see(page.getByRole("status"), "Live");
    await page.waitForFunction(() => !Object.keys(sessionStorage).some((key) => key.startsWith("skald.moves")));
    const { events } = await server.call(`/v1/games/${game.id}/events?after=${version}`);
    assert.deepEqual([...new Set(events.map(({ type }) => type))], ["InitiativeRolled"]);
  });
}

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
  await press(page, "Invite", "Revoke Wren", "Revoke it");
  await see(guest.getByRole("alert"), "revoked");
});
