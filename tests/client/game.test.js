// What a connected game does at each kind of answer and fault.

import assert from "node:assert/strict";
import { generateKeyPairSync, sign } from "node:crypto";
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { after, before, test as anyTest } from "node:test";
import { fileURLToPath } from "node:url";

import WebSocket from "ws";

import { connect, join } from "../../clients/js/src/index.js";
import { Server } from "../console/fixtures.js";
import { dungeon } from "../console/games.js";
import { Proxy, inTurn, problem } from "./proxy.js";

const test = (name, body) => anyTest(name, { timeout: 60_000 }, body);
const signer = generateKeyPairSync("ed25519");
const server = new Server();

before(() => {
  const jwks = joinPath(server.data, "jwks.json");
  writeFileSync(jwks, JSON.stringify({ keys: [{ ...signer.publicKey.export({ format: "jwk" }), kid: "1" }] }));
  server.flags = ["--rules", fileURLToPath(new URL("tally.js", import.meta.url))];
  server.flags.push("--jwks", jwks, "--jwt-issuer", "tests", "--jwt-audience", "skald");
  return server.start();
});
after(() => server.remove());

function jwt(seconds) {
  const claims = { sub: "user", iss: "tests", aud: "skald", exp: Math.ceil(Date.now() / 1000) + seconds };
  const parts = [{ alg: "EdDSA", kid: "1" }, claims].map((part) => Buffer.from(JSON.stringify(part)));
  const text = parts.map((part) => part.toString("base64url")).join(".");
  return `${text}.${sign(null, Buffer.from(text), signer.privateKey).toString("base64url")}`;
}

const add = (number) => ({ type: "add", number });

/** The next value of `name` that is `wanted`. */
const next = (game, name, wanted = () => true) =>
  new Promise((resolve) => game.on(name, (value) => wanted(value) && resolve(value)));
const becomes = (game, status) => next(game, "status", (value) => value === status);

/** A game with the seat `a`, which `open` connects to through a proxy. */
async function table(context, making = server.game({ kind: "tally" })) {
  const [gm, proxy] = await Promise.all([making, Proxy.start(context, server.url)]);
  const seat = await server.call(`/v1/games/${gm.id}/tokens`, { role: "player", actor: "a", user: "user" });
  const open = async (options) => {
    const game = await connect({ url: `${proxy.url}/`, game: gm.id, token: seat.token, WebSocket, ...options });
    context.after(game.close);
    return game;
  };
  const revoke = () => server.call(`/v1/games/${gm.id}/tokens/${seat.id}`, undefined, "DELETE");
  return { gm, proxy, open, revoke, other: (number) => gm.send({ ...add(number), actor: "b" }) };
}

test("a game opens with its view, presence and a receipt, and a refusal has its code and a receipt", async (context) => {
  const game = await (await table(context)).open();
  assert.deepEqual([game.status, game.state, game.outcome], ["live", { numbers: [] }, null]);
  if (game.present.length === 0) await next(game, "change");
  assert.deepEqual(game.present, ["a"]);
  const { seq } = game.receipt.receipt;
  await assert.rejects(game.send(add(-1)), { code: "negative", detail: "It is below zero.", status: 409 });
  assert.equal(game.receipt.receipt.seq, seq + 1);
  await assert.rejects(game.send(add(1), { ifVersion: 99 }), { code: "version_mismatch" });
});

test("events are the new ones, or all past `after`, until a listener stops", async (context) => {
  const { open, other } = await table(context);
  await other(1);
  const heard = [[], [], []];
  const fresh = await open();
  fresh.on("event", ({ version }) => heard[0].push(version));
  const whole = await open({ after: 0 });
  whole.on("event", ({ version }) => heard[1].push(version));
  const stop = whole.on("event", ({ version }) => heard[2].push(version) && stop());
  await Promise.all([...[fresh, whole].map((game) => next(game, "event", ({ version }) => version === 3)), other(2)]);
  assert.deepEqual(heard, [[3], [1, 2, 3], [1]]);
});

test("a 429 or 503 is waited out under the same key, and nothing overtakes it", async (context) => {
  const { open, proxy } = await table(context);
  proxy.onRequest = inTurn([problem(429, "rate_limited"), problem(503, "unavailable")]);
  const game = await open();
  proxy.onCommand = inTurn([problem(429, "rate_limited", { retry_ms: 500 }), problem(503, "unavailable")]);
  const began = performance.now();
  await Promise.all([game.send(add(1), { key: "one" }), game.send(add(2), { key: "two" })]);
  assert.ok(performance.now() - began >= 500);
  assert.deepEqual(
    proxy.frames.map(({ key }) => key),
    ["one", "one", "one", "two"],
  );
  assert.deepEqual(game.state.numbers, [1, 2]);
});

test("a refusal that `retryOn` names is sent again under a new key", async (context) => {
  const { open, proxy } = await table(context, dungeon(server, "Wren"));
  const game = await open({ retryOn: ["too_early"] });
  proxy.onCommand = inTurn([problem(409, "too_early", { retry_ms: 1 })]);
  await game.send({ type: "join", name: "Ash" });
  assert.equal(new Set(proxy.frames.map(({ key }) => key)).size, 2);
});

test("a silent connection is given up, with a command under way or without", async (context) => {
  const { open, proxy, other } = await table(context);
  const game = await open({ timeoutMs: 1000 });
  proxy.silence();
  await game.send(add(1));
  proxy.silence();
  await Promise.all([next(game, "change", ({ state }) => state.numbers.length === 2), other(2)]);
  assert.deepEqual(game.state.numbers, [1, 2]);
});

test("a quiet connection that has missed nothing is kept", async (context) => {
  const { open, proxy } = await table(context);
  const game = await open({ timeoutMs: 1500 });
  const asked = [];
  await new Promise((resolve) => {
    proxy.onRequest = ({ url }) => void (asked.push(url) === 4 && resolve());
  });
  assert.deepEqual([game.status, asked.filter((url) => url.endsWith("/presence")).length], ["live", 2]);
});

test("a patch that does not fit brings the whole view again", async (context) => {
  const { open, proxy, other } = await table(context);
  const game = await open();
  proxy.onPush = inTurn([{ patch: [{ op: "remove", path: "/lost" }] }], (frame) => frame.patch || frame.view);
  await Promise.all([becomes(game, "live"), other(1)]);
  assert.deepEqual(game.state.numbers, [1]);
});

test("a token that is revoked in an outage closes the game, and rejects what waits", async (context) => {
  const { open, proxy, revoke } = await table(context);
  const game = await open();
  proxy.onRequest = () => 401;
  proxy.drop();
  assert.equal((await next(game, "problem")).code, "offline");
  const sent = game.send(add(1));
  await revoke();
  proxy.onRequest = () => {};
  await assert.rejects(sent, { code: "unauthorized" });
  assert.deepEqual([game.status, game.problem.code], ["closed", "unauthorized"]);
  await assert.rejects(open(), { code: "unauthorized" });
});

test("Skald's own 500 does not close a game, but fails a first connection", async (context) => {
  const { open, proxy } = await table(context);
  const game = await open();
  proxy.onRequest = inTurn([problem(500, "rules_failed")]);
  proxy.drop();
  const [failure] = await Promise.all([next(game, "problem"), becomes(game, "live")]);
  assert.deepEqual([failure.code, game.problem], ["rules_failed", null]);
  proxy.onRequest = inTurn([problem(500, "rules_failed")]);
  await assert.rejects(open(), { code: "rules_failed" });
});

test("a JWT that expires is renewed, though the sign-in fails once", async (context) => {
  const { open } = await table(context);
  const [first, asked] = [jwt(3), []];
  const token = async ({ renew }) => {
    if (asked.push(renew) === 2) throw new Error("The sign-in is away.");
    return renew ? jwt(600) : first;
  };
  const game = await open({ token });
  await becomes(game, "reconnecting");
  await game.send(add(1));
  assert.deepEqual([asked[0], asked.at(-1), game.state.numbers], [false, true, [1]]);
  await assert.rejects(open({ token: () => first }), { code: "unauthorized" });
});

test("a restore from a backup is told as a rewind, and events go on from there", async (context) => {
  const { open, other } = await table(context);
  const backup = `${server.data}-backup`;
  context.after(() => rmSync(backup, { recursive: true }));
  const restart = async (from, to) => {
    await server.kill();
    rmSync(to, { recursive: true, force: true });
    cpSync(from, to, { recursive: true });
    await server.start();
  };
  await restart(server.data, backup);
  const game = await open();
  await Promise.all([next(game, "event"), game.send(add(1))]);
  const [version] = await Promise.all([next(game, "rewind"), becomes(game, "live"), restart(backup, server.data)]);
  assert.deepEqual([version, game.state.numbers], [1, []]);
  const [event] = await Promise.all([next(game, "event"), other(2)]);
  assert.deepEqual([event.version, event.data], [2, { number: 2 }]);
});

test("pending commands outlast a reload and count once, and only an unsent one can be cancelled", async (context) => {
  const { open, proxy, gm } = await table(context);
  const first = await open();
  proxy.onPush = inTurn(["drop"], (frame) => frame.ref);
  const results = Promise.allSettled([1, 2, 3].map((number) => first.send(add(number))));
  await becomes(first, "reconnecting");
  assert.deepEqual(
    first.pending.slice(0, 2).map(({ key }) => first.cancel(key)),
    [false, true],
  );
  first.close();
  assert.deepEqual(
    (await results).map(({ reason }) => reason.code),
    ["closed", "cancelled", "closed"],
  );
  const second = await open();
  await Promise.all(JSON.parse(JSON.stringify(first.pending)).map((kept) => second.send(kept.command, kept)));
  assert.deepEqual([second.pending, await gm.state()], [[], { numbers: [1, 3] }]);
});

test("a command that cannot be read is rejected, and the backlog has a bound", async (context) => {
  const game = await (await table(context)).open();
  for (const length of [100_000, 300_000])
    await assert.rejects(game.send(add("9".repeat(length))), { code: "too_large" });
  await assert.rejects(game.send(add("\ud800")), { code: "invalid" });
  const waiting = Promise.allSettled(Array.from({ length: 1024 }, () => game.send(add(1))));
  await assert.rejects(game.send(add(1)), { code: "backlog" });
  game.close();
  await waiting;
});

test("a wrong code or option is told at once, and an outage when the signal ends the wait", async (context) => {
  const { open, proxy } = await table(context);
  await assert.rejects(join({ url: proxy.url, code: "0000-0000" }), { code: "not_found" });
  for (const mistake of [{ url: "ftp://127.0.0.1" }, { token: undefined }, { after: -1 }, { WebSocket: null }])
    await assert.rejects(open(mistake), TypeError);
  proxy.onRequest = () => 502;
  await assert.rejects(open({ signal: AbortSignal.timeout(200) }), { code: "offline" });
  const signal = AbortSignal.timeout(200);
  await assert.rejects(join({ url: proxy.url, code: "0000-0000", signal }), { code: "offline" });
});
