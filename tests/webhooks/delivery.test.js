// Webhooks of a real server, against receivers that behave and receivers that do not.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { Webhook, WebhookVerificationError } from "standardwebhooks";

import { ADMIN_KEY, Server } from "../console/fixtures.js";
import { Receiver, TIMEOUT_MS, hang, hangUp, status } from "./receiver.js";

const HERO = { type: "add_hero", id: "mira", name: "Mira 🐑" };
const GRANT = { type: "grant", actor: "mira", ap: 1 };

/** A server for one test. */
async function stage(t) {
  const server = await new Server().start();
  t.after(() => server.remove());
  const list = async () => (await server.call("/v1/webhooks")).webhooks;

  /** A receiver with a webhook of its own. */
  async function subscribe(request = {}, behaviour = {}) {
    const receiver = Object.assign(await new Receiver().start(), behaviour);
    t.after(() => receiver.stop());
    return Object.assign(receiver, await server.call("/v1/webhooks", { url: receiver.url, ...request }));
  }

  /** The receiver's webhook, once `holds` is true of it. */
  async function listed({ id }, holds) {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    for (;;) {
      const hook = (await list()).find((hook) => hook.id === id);
      if (holds(hook)) return hook;
      await setTimeout(20, null, { signal });
    }
  }

  const reaches = (receiver, position) => listed(receiver, (hook) => hook.position === position && !hook.last_error);
  const fails = (receiver) => listed(receiver, (hook) => hook.last_error);
  /** A game of two events, and one more for each command. */
  const household = (...commands) => server.game({ kind: "chores" }, HERO, ...commands);
  return { server, list, subscribe, reaches, fails, household };
}

describe("a webhook", { concurrency: 3 }, () => {
  test("that hangs holds up no other, and is tried again after 15 seconds", async (t) => {
    const { subscribe, reaches, fails, household } = await stage(t);
    const [slow, quick] = [await subscribe({}, { next: [hang] }), await subscribe()];
    const game = await household();
    await slow.events(1);
    await game.send(GRANT);
    assert.deepEqual(await quick.positions(3), [1, 2, 3]);
    assert.equal(slow.requests.length, 1);

    assert.match((await fails(slow)).last_error, /15 seconds/);
    await reaches(slow, 3);
    assert.deepEqual(await slow.positions(4), [1, 1, 2, 3]);
    assert.ok(slow.requests[1].at - slow.requests[0].at > 14_000);
  });

  test("gets the feed's CloudEvents from the head on, signed with its own secret", async (t) => {
    const { server, list, subscribe, reaches, household } = await stage(t);
    await household();
    const [receiver, other] = [await subscribe(), await subscribe()];
    await household(GRANT);
    assert.deepEqual(await receiver.events(3), (await server.call("/v1/events?after=2")).events);

    const [{ headers, body }] = receiver.requests;
    assert.equal(headers["content-type"], "application/cloudevents+json");
    assert.equal(headers["webhook-id"], JSON.parse(body).id);
    assert.throws(() => new Webhook(other.secret).verify(body, headers), WebhookVerificationError);
    const { id, url } = receiver;
    const expected = { id, url, kinds: null, types: null, position: 5, last_error: null };
    assert.deepEqual(await reaches(receiver, 5), expected);
    assert.ok(!JSON.stringify(await list()).includes("whsec_"));
  });

  test("gets only its kinds and types, from its `after`, and its position passes the rest", async (t) => {
    const { server, subscribe, reaches, household } = await stage(t);
    await household();
    await server.game({ kind: "encounter" });
    await household(GRANT);
    for (const [request, positions] of [
      [{ after: 4 }, [5, 6]],
      [{ after: 0, kinds: ["encounter"] }, [3]],
      [{ after: 0, types: ["GameCreated"] }, [1, 3, 4]],
      [{ after: 1, kinds: ["chores"], types: ["GameCreated"] }, [4]],
    ]) {
      const receiver = await subscribe(request);
      await reaches(receiver, 6);
      assert.deepEqual(await receiver.positions(0), positions);
    }
  });

  test("that fails is tried again at growing intervals, and skips nothing", async (t) => {
    const { subscribe, reaches, fails, household } = await stage(t);
    const receiver = await subscribe({}, { next: [status(200), status(500), status(410), hangUp] });
    await household(GRANT);
    const { position, last_error } = await fails(receiver);
    assert.equal(position, 1);
    assert.match(last_error, /500|410|reached/);

    await reaches(receiver, 3);
    assert.deepEqual(await receiver.positions(6), [1, 2, 2, 2, 2, 3]);
    const tries = receiver.requests.slice(1, 5);
    assert.equal(new Set(tries.map(({ headers }) => headers["webhook-id"])).size, 1);
    const pauses = tries.slice(1).map(({ at }, n) => at - tries[n].at);
    assert.ok(pauses[0] < 5000 && pauses.every((pause, n) => pause > 900 * 2 ** n), `${pauses}`);
  });

  test("follows no redirect", async (t) => {
    const { subscribe, reaches, fails, household } = await stage(t);
    const location = "/elsewhere";
    const receiver = await subscribe({}, { next: [status(307, { location }), status(302, { location })] });
    await household();
    assert.match((await fails(receiver)).last_error, /redirect/);
    await reaches(receiver, 2);
    assert.deepEqual(await receiver.positions(4), [1, 1, 1, 2]);
    assert.ok(receiver.requests.every(({ path }) => path === "/hook"));
  });

  test("goes on after a crash, with the event that was in flight", async (t) => {
    const { server, subscribe, reaches, household } = await stage(t);
    const receiver = await subscribe();
    const game = await household();
    await reaches(receiver, 2);
    receiver.next = [hang];
    await game.send(GRANT);
    await game.send(GRANT);
    await receiver.events(3);

    await server.kill();
    await server.start();
    await reaches(receiver, 4);
    assert.deepEqual(await receiver.positions(5), [1, 2, 3, 3, 4]);
  });

  test("gets nothing once it is deleted", async (t) => {
    const { server, list, subscribe, reaches, household } = await stage(t);
    const [deleted, kept] = [await subscribe(), await subscribe()];
    const game = await household();
    await reaches(deleted, 2);
    await server.call(`/v1/webhooks/${deleted.id}`, undefined, "DELETE");
    await assert.rejects(server.call(`/v1/webhooks/${deleted.id}`, undefined, "DELETE"), /not_found/);

    // The other's retry takes a second, in which a delivery to the deleted one would have come.
    kept.next = [status(500)];
    await game.send(GRANT);
    await reaches(kept, 3);
    assert.deepEqual(await deleted.positions(2), [1, 2]);
    const ids = (await list()).map(({ id }) => id);
    assert.deepEqual(ids, [kept.id]);
  });

  test("gets only the end of an erased game, though it was in the middle of its events", async (t) => {
    const { server, subscribe, reaches, household } = await stage(t);
    const [erased, other] = [await household(GRANT), await household()];
    let inFlight;
    const behind = await subscribe({ after: 0 }, { next: [(response) => (inFlight = response)] });
    await behind.events(1);
    await server.call(`/v1/games/${erased.id}`, undefined, "DELETE");
    status(500)(inFlight);

    const late = await subscribe({ after: 0 });
    await Promise.all([reaches(behind, 6), reaches(late, 6)]);
    const [, ...afterwards] = await behind.events(4);
    const ids = afterwards.map(({ id }) => id);
    assert.deepEqual(ids, [`${other.id}:1`, `${other.id}:2`, `${erased.id}:4`]);
    assert.equal(afterwards[2].type, "skald.chores.GameErased");
    assert.deepEqual(await late.events(3), afterwards);
  });

  test("is made by the admin key alone, and only of a sound request", async (t) => {
    const { server, list, household } = await stage(t);
    const { token } = await server.call(`/v1/games/${(await household()).id}/tokens`, { role: "gm" });
    const url = `${server.url}/hook`;
    for (const [bearer, request, code, detail] of [
      [token, { url }, "forbidden", /./],
      [ADMIN_KEY, { url: "hook" }, "invalid", /url/],
      [ADMIN_KEY, { url: url.replace("http", "ftp") }, "invalid", /url/],
      [ADMIN_KEY, { url, kinds: ["chess"] }, "invalid", /kinds/],
      [ADMIN_KEY, { url, kinds: [] }, "invalid", /kinds/],
      [ADMIN_KEY, { url, types: ["skald.chores.FightWon"] }, "invalid", /types/],
    ]) {
      const [headers, body] = [{ Authorization: `Bearer ${bearer}` }, JSON.stringify(request)];
      const problem = await (await fetch(`${server.url}/v1/webhooks`, { method: "POST", headers, body })).json();
      assert.equal(problem.code, code, body);
      assert.match(problem.detail, detail);
    }
    assert.deepEqual(await list(), []);
  });
});
