// The owner's service keys and webhooks.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Receiver, status } from "../webhooks/receiver.js";
import { button, press, see, stage } from "./fixtures.js";
import { DEVICES, inspect } from "./inspection.js";

const { server, visit } = stage();

for (const [device, options] of Object.entries(DEVICES)) {
  test(`on a ${device}, a service key has only its scopes, is shown once, and is revoked`, async () => {
    const page = await visit(server.signInLink, options);
    await press(page, "Service keys");
    const sheet = page.getByRole("dialog");
    const name = sheet.getByLabel("Name");
    await name.press("Enter");
    await see(sheet, "Name it after the service");
    await name.fill("Lobby");
    await name.press("Enter");
    await see(sheet, "Tick at least one");
    await sheet.getByLabel(/^read:/).press("Space");
    await sheet.getByLabel("Lasts").selectOption({ label: "30 days" });
    await name.press("Enter");
    const headers = { Authorization: `Bearer ${await sheet.getByLabel("Key for Lobby").inputValue()}` };
    const answer = async (path) => (await fetch(server.url + path, { headers })).status;
    assert.deepEqual([await answer("/v1/games"), await answer("/v1/events")], [200, 403]);
    await see(sheet.getByRole("listitem"), "read · until");
    assert.deepEqual(await inspect(page, `${device}-keys`), []);

    await page.keyboard.press("Escape");
    await press(page, "Service keys", "Revoke Lobby", "Keep");
    assert.equal(await sheet.getByLabel("Key for Lobby").count(), 0);
    assert.equal(await answer("/v1/games"), 200);
    await button(page, "Revoke Lobby").press("Enter");
    await press(page, "Revoke it");
    await button(page, "Revoked Lobby").waitFor();
    assert.equal(await answer("/v1/games"), 401);
  });

  test(`on a ${device}, a webhook signs with the secret shown, says why it is stuck, and is deleted`, async (t) => {
    const receiver = await new Receiver().start();
    t.after(() => receiver.stop());
    receiver.otherwise = status(500);
    const page = await visit(server.signInLink, options);
    await press(page, "Webhooks");
    const sheet = page.getByRole("dialog");
    const address = sheet.getByLabel("Address");
    await sheet.getByLabel("Event types").fill("GameCreated, FightWon");
    await sheet.getByLabel("chores").check();
    await address.fill("my hook");
    await address.press("Enter");
    await see(sheet.getByRole("alert"), "Give a whole address");
    await address.fill(receiver.url);
    await address.press("Enter");
    receiver.secret = await sheet.getByLabel("Secret for").inputValue();
    await see(sheet.getByRole("listitem"), "chores · GameCreated, FightWon");

    await server.game({ kind: "encounter" });
    const { id } = await server.game({ kind: "chores" });
    assert.match(JSON.stringify((await receiver.events(1))[0]), new RegExp(id));
    await see(sheet, /Stuck.*500/);
    assert.deepEqual(await inspect(page, `${device}-webhooks`), []);
    await press(page, `Delete ${receiver.url}`, "Delete it");
    await button(page, `Deleted ${receiver.url}`).waitFor();
    assert.deepEqual((await server.call("/v1/webhooks")).webhooks, []);
  });
}
