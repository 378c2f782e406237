// Links, codes, the join page, presence, revoking and proof.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

import jsQR from "jsqr";

import { PROGRAM, button, meter, press, see, stage } from "./fixtures.js";
import { dungeon, encounter, household } from "./games.js";
import { DEVICES, inspect } from "./inspection.js";

const { server, visit } = stage("--rules", "tests/console/scripts");

const tokensOf = async (game) => (await server.call(`/v1/games/${game.id}/tokens`)).tokens;
const offered = (page) => page.getByRole("combobox", { name: "Plays as" }).getByRole("option").allTextContents();
const row = (page, text) => page.getByRole("dialog").getByRole("listitem").filter({ hasText: text });

/** What a camera reads in the QR code as it is drawn. */
async function scan(page) {
  const picture = await page.getByRole("img", { name: "QR code" }).screenshot();
  const { data, width, height } = await page.evaluate(
    async (bytes) => {
      const bitmap = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const canvas = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
      canvas.drawImage(bitmap, 0, 0);
      const { data, width, height } = canvas.getImageData(0, 0, bitmap.width, bitmap.height);
      return { data: data.join(), width, height };
    },
    [...picture],
  );
  return jsQR(Uint8ClampedArray.from(data.split(",")), width, height).data;
}

async function save(page, label) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, label)]);
  const path = join(server.data, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

for (const [device, options] of Object.entries(DEVICES)) {
  test(`on a ${device}, a hero is invited by QR code, shows as present, and is revoked by a double tap`, async () => {
    const game = await household(server);
    await game.send({ type: "add_hero", id: "h2", name: "Mia" });
    const page = await visit(game.adminLink(), options);
    await press(page, "Invite");
    assert.deepEqual(await offered(page), ["Wren", "Mia"]);
    await page.getByLabel("Plays as").selectOption({ label: "Mia" });
    await press(page, "Make link");
    const link = await page.getByLabel("Link for Mia").inputValue();
    assert.equal(await scan(page), link);
    await press(page, "Copy");
    await see(page, "Copied.");

    const guest = await visit(link, options);
    await see(guest.getByRole("contentinfo"), "Connected: you");
    await see(row(page, "Mia"), "Here now");
    await game.link("player", "wren");
    const next = button(page, "Revoke Wren");
    await next.waitFor();
    const faults = await inspect(page, `${device}-invite`);

    await button(page, "Revoke Mia").dblclick();
    await next.scrollIntoViewIfNeeded();
    const place = await next.boundingBox();
    await button(page, "Revoke it").dblclick();
    await see(guest.getByRole("alert"), "revoked");
    await button(page, "Revoked Mia").waitFor();
    await see(page, "This link has ended.");
    assert.deepEqual(await next.boundingBox(), place);
    assert.equal(await next.getAttribute("aria-expanded"), "false");
    assert.deepEqual(
      (await tokensOf(game)).map(({ actor }) => actor),
      ["wren"],
    );
    assert.deepEqual([...faults, ...(await inspect(page, `${device}-revoked`))], []);
  });

  test(`on a ${device}, a friend joins a dungeon by code as someone new`, async () => {
    const game = await dungeon(server, "Wren");
    const page = await visit(game.adminLink(), options);
    await press(page, "Invite");
    assert.deepEqual(await offered(page), ["A new player"]);
    await page.getByLabel("People").fill("2");
    await press(page, "Make code");
    const code = await page.getByText(/^\w{4}-\w{4}$/).textContent();
    assert.equal(await scan(page), `${server.url}/#join=${code}`);
    const faults = await inspect(page, `${device}-code`);

    const guest = await visit(server.url, options);
    await guest.getByRole("link", { name: "join with a code" }).click();
    await guest.getByLabel("Your name").fill("<b>Pell");
    for (const [typed, fault] of [
      ["ABC", "A code has 8 letters and digits"],
      ["0000-0000", "That code does not work."],
    ]) {
      await guest.getByLabel("Code").fill(typed);
      await guest.keyboard.press("Enter");
      await see(guest.getByRole("alert"), fault);
      assert.equal(await guest.getByLabel("Code").inputValue(), typed);
    }
    faults.push(...(await inspect(guest, `${device}-join`)));
    await guest.getByLabel("Code").fill(code.toLowerCase().replace("-", " "));
    await guest.keyboard.press("Enter");
    await guest.getByLabel("Your character's name").waitFor();
    await see(row(page, "<b>Pell"), "Here now");
    await see(row(page, "Code for a new player"), "1 of 2 left");

    await guest.goto(`${server.url}/#join=${code}`);
    await press(guest, "Join");
    await see(page, "This code is used up");
    await press(page, "Make link");
    await page.getByLabel("Link for a new player").waitFor();
    assert.equal(new Set(["wren", ...(await tokensOf(game)).map(({ actor }) => actor)]).size, 4);
    assert.deepEqual(faults, []);
  });

  test(`on a ${device}, a player's receipt and the GM's log pass the command that Proof shows`, async () => {
    const game = await household(server);
    const player = await visit(await game.link("player", "wren"), options);
    await press(player, "Tackle", "Dishes");
    await meter(player, "Dust Bunny HP", 60);
    const gm = await visit(await game.link("gm"), options);
    await see(gm.getByRole("contentinfo"), "Connected: Wren");
    await game.send({ type: "add_hero", id: "pell", name: "Pell" });

    await press(player, "Proof");
    const seqOf = async (label) => JSON.parse(readFileSync(await save(player, label))).receipt.seq;
    assert.deepEqual([await seqOf("Save one as of now"), await seqOf("Save my receipt")], [5, 4]);
    await see(player, "-4.json");
    assert.equal(await button(player, "Export the log").count(), 0);
    await press(gm, "Proof");
    await save(gm, "Export the log");

    const [, ...words] = (await player.getByLabel("To check the log").inputValue()).split(" ");
    const { stdout } = await promisify(execFile)(resolve(PROGRAM), [...words, "--json"], { cwd: server.data });
    const { seal, receipts } = JSON.parse(stdout);
    assert.deepEqual([seal, receipts], ["ok", "ok"]);
    assert.deepEqual(await inspect(gm, `${device}-proof`), []);
  });
}

test("by keyboard, a game master is revoked alone or with all whom they invited", async () => {
  const game = await encounter(server);
  for (const name of ["Alone", "Cascade"]) {
    const { token } = await server.call(`/v1/games/${game.id}/tokens`, { role: "gm", name });
    await fetch(`${server.url}/v1/games/${game.id}/tokens`, {
      method: "POST",
      headers: { Authorization: `Bearer ${token}` },
      body: JSON.stringify({ role: "spectator", name: `Guest of ${name}` }),
    });
  }
  const page = await visit(game.adminLink());
  await button(page, "Invite").press("Enter");
  assert.deepEqual(await offered(page), ["Wren", "Pell", "Osric", "Tamsin", "Ogre", "Guard"]);
  await see(row(page, "Guest of Alone"), "invited by Alone");
  for (const [name, tabs] of [
    ["Alone", 2],
    ["Cascade", 3],
  ]) {
    await button(page, `Revoke ${name}`).press("Enter");
    for (let count = 0; count < tabs; count++) await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await button(page, `Revoked ${name}`).waitFor();
  }
  await button(page, "Ended Guest of Cascade").waitFor();
  assert.deepEqual(
    (await tokensOf(game)).map(({ name }) => name),
    ["Guest of Alone"],
  );
});

test("a link whose answer was lost is made once, and can be shown again after a reload", async () => {
  const game = await dungeon(server);
  const page = await visit(game.adminLink());
  await press(page, "Invite");
  const name = page.getByLabel("Who gets it");
  await name.fill("x".repeat(101));
  await name.press("Enter");
  await see(page.getByRole("alert"), "A name has 1 to 100 characters");
  await name.fill("Pell");
  const lose = (route) => route.fetch().then(() => route.abort());
  await page.route("**/tokens", lose, { times: 1 });
  await name.press("Enter");
  await see(page.getByRole("alert"), "cannot be reached");
  await name.press("Enter");
  const link = await page.getByLabel("Link for Pell").inputValue();
  assert.equal((await tokensOf(game)).length, 1);

  await page.reload();
  await press(page, "Invite", "Show Pell");
  assert.equal(await page.getByLabel("Link for Pell").inputValue(), link);
});

test("a household with no hero says what to do first", async () => {
  const page = await visit((await server.game({ kind: "chores" })).adminLink());
  await press(page, "Invite");
  await see(page, "There is nobody to play yet.");
  assert.equal(await button(page, "Make link").count(), 0);
  await page.getByLabel("Role").selectOption("spectator");
  await press(page, "Make link");
  await page.getByLabel("Link for a spectator").waitFor();
});

test("the console's QR library is the release that package.json names", () => {
  for (const [ours, theirs] of Object.entries({
    "index.js": "dist/index.mjs",
    "index.d.ts": "dist/index.d.ts",
    LICENSE: "LICENSE",
  }))
    assert.ok(
      readFileSync(`crates/gateway/console/uqr/${ours}`).equals(readFileSync(`node_modules/uqr/${theirs}`)),
      ours,
    );
});
