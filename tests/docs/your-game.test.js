// docs/your-game.md goes as written, and the examples that it points to play.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Desk, ROOT, assertPrinted, blocksOf } from "./desk.js";

test("the page leads from an empty folder to a verified log, and its timer fires", async (context) => {
  const desk = new Desk(context);
  let output = "";
  for (const { language, text } of blocksOf("docs/your-game.md")) {
    if (language === "js") writeFileSync(join(desk.folder, "showdown.js"), text);
    else if (language === "text") assertPrinted(output, text);
    else if (text.startsWith("skald serve")) await desk.serve(text);
    else output = desk.type(text);
  }
  const report = JSON.parse(desk.type('skald verify showdown.jsonl --rules showdown.js --key "$KEY" --json'));
  assert.deepEqual(report, {
    records: 4,
    chain: "ok",
    rules: "ok",
    seal: "ok",
    dice: "ok",
    receipts: null,
    fault: null,
  });

  const game = await desk.begin("showdown");
  await game.send({ type: "choose", actor: "red", sign: "rock" });
  await game.send({ type: "advance_clock", ms: 5 * 60 * 1000 });
  assert.deepEqual((await game.read()).outcome, { winners: ["red"] });
});

for (const example of ["tic-tac-toe", "card-duel"]) {
  test(`bots finish every game of ${example}, and both seats win some`, (context) => {
    const tally = JSON.parse(new Desk(context).type(`skald check '${ROOT}examples/${example}.js' --json`));
    assert.deepEqual([tally.games, tally.unfinished, tally.fault], [200, 0, null]);
    assert.deepEqual(Object.values(tally.wins).map(Boolean), [true, true]);
  });
}

test("tic-tac-toe has at most 60 lines", () => {
  const lines = readFileSync(join(ROOT, "examples/tic-tac-toe.js"), "utf8").trimEnd().split("\n");
  assert.ok(lines.length <= 60, `It has ${lines.length}.`);
});

test("the card duel hides each hand, and its clock plays for whoever does not", async (context) => {
  const desk = new Desk(context);
  await desk.serve(`skald serve --rules '${ROOT}examples'`);
  const game = await desk.begin("card-duel");
  await game.send({ type: "deal", actor: "north" });

  const { state } = await game.read("?as=north");
  assert.equal(state.north.hand.length, 5);
  assert.deepEqual(state.south, { tricks: 0, cards: 5, has_laid: false });

  const { hand } = (await game.read()).state[state.turn.seat];
  const { events } = await game.send({ type: "advance_clock", ms: 30_000 });
  assert.deepEqual(events.find(({ type }) => type === "Played").data, { seat: state.turn.seat, card: hand[0] });

  await game.send({ type: "advance_clock", ms: 9 * 30_000 });
  assert.equal((await game.read()).outcome.winners.length, 1);
});
