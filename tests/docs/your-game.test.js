// docs/your-game.md goes as written, and the examples that it points to play.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PROGRAM = resolve(process.env.SKALD_BIN ?? join(ROOT, "target/debug/skald"));
const DEFAULT_URL = "http://127.0.0.1:7777";
const TIMEOUT_MS = 120_000;

const blocksOf = (page) =>
  [...readFileSync(join(ROOT, page), "utf8").matchAll(/^```(\w+)\n(.*?)^```$/gms)].map(([, language, text]) => ({
    language,
    text,
  }));

/** Whole lines, one after the other, in which `...` stands for anything. */
function assertPrinted(output, promised) {
  const escaped = promised.split("...").map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  assert.match(output, new RegExp(`^${escaped.join(".*")}`, "m"));
}

/** A reader's terminals in an empty folder, with `skald` installed. They go when the test ends. */
class Desk {
  root = mkdtempSync(join(tmpdir(), "skald-docs-"));
  folder = join(this.root, "game");
  // A free port, since the default one may be a real server's.
  env = { PATH: this.root + delimiter + process.env.PATH, SKALD_LISTEN: "127.0.0.1:0" };

  constructor(context) {
    mkdirSync(this.folder);
    symlinkSync(PROGRAM, join(this.root, "skald"));
    writeFileSync(join(this.root, "session"), "");
    context.after(async () => {
      if (this.server?.kill("SIGKILL")) await once(this.server, "exit");
      rmSync(this.root, { recursive: true });
    });
  }

  async serve(command) {
    const options = { cwd: this.folder, env: { ...this.env, SKALD_LOG_LEVEL: "error" } };
    this.server = spawn("sh", ["-c", `exec ${command}`], { ...options, stdio: ["ignore", "pipe", "inherit"] });
    const [first] = await Promise.race([once(this.server.stdout, "data"), once(this.server, "exit")]);
    [this.env.SKALD_SERVER] = `${first}`.match(/http:\S+/) ?? assert.fail("The server did not start.");
  }

  /** Gives what `commands` print. Their variables and functions stay for the next. */
  type(commands) {
    const local = commands.replaceAll(DEFAULT_URL, () => this.env.SKALD_SERVER ?? assert.fail("No server runs."));
    const script = `set -aeo pipefail; . ../session\n${local}\n{ export -p; declare -f; } > ../session`;
    const options = { cwd: this.folder, env: this.env, encoding: "utf8", timeout: TIMEOUT_MS };
    const { status, stdout, stderr } = spawnSync("bash", ["-c", script], options);
    assert.equal(status, 0, `${commands}\n${stdout}${stderr}`);
    return stdout;
  }

  async call(path, body) {
    const key = readFileSync(join(this.folder, "skald-data/admin.key"), "utf8").trim();
    const request = { method: body ? "POST" : "GET", headers: { authorization: `Bearer ${key}` } };
    const answer = await fetch(`${this.env.SKALD_SERVER}/v1${path}`, { ...request, body: JSON.stringify(body) });
    assert.ok(answer.ok, await answer.clone().text());
    return answer.json();
  }

  /** A new game whose time stands still. */
  async begin(kind) {
    const { id } = await this.call("/games", { kind, clock: "manual", seed: "docs" });
    return {
      send: (command) => this.call(`/games/${id}/commands`, command),
      read: (query = "") => this.call(`/games/${id}${query}`),
    };
  }
}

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
  assert.deepEqual(report, { records: 4, chain: "ok", rules: "ok", seal: "ok", fault: null });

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
