// What the shared widgets do for every screen: presses, errors, drafts and the story's scroll.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, button, hear, meter, press, see, stage } from "./fixtures.js";
import { encounter, household } from "./games.js";
import { DEVICES, inspect } from "./inspection.js";

const { server, visit } = stage();

/** Opens a GM's page of an encounter, with `bench.js` as its screen. */
async function bench(options) {
  const game = await encounter(server);
  const prepare = (page) =>
    page.route("**/console/kinds.js", (route) => route.fulfill({ path: "tests/console/bench.js" }));
  const page = await visit(await game.link("gm"), { ...options, prepare });
  await button(page, "Hit Ogre").waitFor();
  const state = async (id) => (await game.state()).combatants.find((each) => each.id === id);
  return { game, page, state };
}

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
  });

test("a double click or a held Enter is one command, and a row stays under a pressed button", async () => {
  const { game, page, state } = await bench(DEVICES.desktop);
  await button(page, "Hit Wren").dblclick();
  await button(page, "Hit Pell").focus();
  for (let repeats = 0; repeats < 4; repeats++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await see(page, "Pell 11");
  assert.deepEqual([(await state("wren")).hp, (await state("pell")).hp], [11, 11]);

  await page.mouse.move(...(await centreOf(button(page, "Hit Osric"))));
  await page.mouse.down();
  await game.send({ type: "remove_combatant", combatant: "wren" });
  await page.evaluate(() => window.heard("CombatantRemoved"));
  await page.mouse.up();
  await see(page, "Osric 11");
  assert.equal((await state("tamsin")).hp, 12);
});

test("a double tap does not land on the row that moves up", async () => {
  const { game, page } = await bench(PHONE);
  const [x, y] = await centreOf(button(page, "Remove Wren"));
  const touch = await page.context().newCDPSession(page);
  // The taps carry their own times, so they are 200 ms apart however slow the machine is.
  async function tap(timestamp) {
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }], timestamp });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp: timestamp + 0.02 });
  }
  const began = Date.now() / 1000;
  await tap(began);
  await button(page, "Remove Wren").waitFor({ state: "detached" });
  await tap(began + 0.2);
  await button(page, "Hit Tamsin").tap();
  await see(page, "Tamsin 11");
  assert.equal((await game.events("CombatantRemoved")).length, 1);
});

for (const [device, options] of Object.entries(DEVICES)) {
  test(`on a ${device}, an error is in the screen's words and in sight, and a draft outlives any drawing`, async () => {
    const { game, page } = await bench(options);
    const [name, most] = ["Called", "Most hit points"].map((label) => page.getByLabel(label, { exact: true }));
    await name.fill("Imp");
    await most.fill("plenty");
    await press(page, "Add");
    const fault = page.locator("label").getByRole("alert");
    assert.match(await fault.textContent(), /^Most hit points must be .*"plenty"/);
    assert.deepEqual([await most.inputValue(), await most.getAttribute("aria-invalid")], ["plenty", "true"]);
    assert.ok(await isInSight(fault));
    assert.deepEqual(await inspect(page, `${device}-fault`), []);

    await most.fill("9");
    await fault.waitFor({ state: "detached" });
    await page.getByLabel("Side").selectOption("party");
    await name.focus();
    await game.send({ type: "next_turn" });
    await page.getByLabel("Note").waitFor();
    await page.keyboard.type("ish");
    const values = [name, most, page.getByLabel("Side"), page.getByLabel("Note")].map((each) => each.inputValue());
    assert.deepEqual(await Promise.all(values), ["Impish", "9", "party", ""]);
    await press(page, "Add");
    await see(page, "Impish 9");
    await page.waitForFunction(() => document.querySelector("[name=name]").value === "");

    await press(page, "Redo");
    assert.ok(await isInSight(page.getByRole("complementary", { name: "Notices" }).getByRole("alert")));
    assert.deepEqual(await inspect(page, `${device}-remark`), []);
  });
}

test("a story follows its end, but not while its reader has gone back", async () => {
  const { game, page } = await bench(PHONE);
  const log = page.getByRole("log");
  const gap = () => log.evaluate((story) => story.scrollHeight - story.scrollTop - story.clientHeight);
  const scroll = (top) => log.evaluate((story, to) => (story.scrollTop = to), top);
  async function arrive(name) {
    await game.send({ type: "add_combatant", name, max_hp: 1 });
    await hear(page, name);
  }
  for (const name of ["Ant", "Bat", "Cod", "Doe", "Eel", "Fox"]) await arrive(name);
  assert.ok((await gap()) < 2);
  await scroll(0);
  await arrive("Gnu");
  assert.ok((await gap()) > 40);
  await scroll(9999);
  await arrive("Hen");
  assert.ok((await gap()) < 2);
  await scroll(0);
  await arrive("Ibis");
  await press(page, "Hit Wren");
  await see(page, "Wren 11");
  assert.ok((await gap()) < 2);
});

test("complaints and commands are put into words", async () => {
  const page = await visit(await (await household(server)).link("spectator"));
  await meter(page, "Wren HP", 40);
  const said = await page.evaluate(async () => {
    const { commandInWords, reword } = await import("/console/input/wording.js");
    const names = new Map([["ogre-2", "Ogre 2"]]);
    const labelOf = (path) => ({ "beast.name": "Beast" })[path];
    return [
      ...[
        "`beast.name` is missing.",
        "`pack[0].max_hp` must be a string, not null.",
        '"ogre-2" is not "`a` is missing".',
      ].map((detail) => reword(detail, labelOf, names)),
      commandInWords(
        { type: "deal_damage", combatants: ["ogre-2"], max_hp: 0, critical: true, half: [], fight: "f1" },
        names,
      ),
    ];
  });
  assert.deepEqual(said, [
    "Beast is needed.",
    "Pack 1 max HP must be text.",
    'Ogre 2 is not "`a` is missing".',
    "Deal damage: Ogre 2, Max HP 0, Critical",
  ]);
});
