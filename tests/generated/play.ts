// Plays with the types that `openapi-typescript` wrote to api.d.ts.

import assert from "node:assert/strict";

import createClient from "openapi-fetch";

import type { paths } from "./api.js";

const headers = { Authorization: `Bearer ${process.env.SKALD_ADMIN_KEY}` };
const client = createClient<paths>({ baseUrl: process.env.SKALD_URL, headers });

const created = await client.POST("/v1/games", { body: { kind: "chores", setup: { prices: { "Ice Wand": 5 } } } });
assert.ok(created.data, created.error?.detail);
const params = { path: { id: created.data.id } };

const answer = await client.POST("/v1/games/{id}/commands", {
  params,
  body: { type: "add_hero", id: "wren", name: "Wren" },
});
const event = answer.data?.events[0];
assert.ok(event?.type === "HeroAdded", answer.error?.detail);

const { data: view } = await client.GET("/v1/games/{id}", { params });
assert.ok(view?.kind === "chores");

const misspelt = await client.POST("/v1/games/{id}/commands", {
  params,
  // @ts-expect-error There is no such command.
  body: { type: "add_heor", id: "bo", name: "Bo" },
});

// Default values make no field required.
const encounter = await client.POST("/v1/games", { body: { kind: "encounter", setup: {} } });
assert.ok(encounter.data, encounter.error?.detail);
const added = await client.POST("/v1/games/{id}/commands", {
  params: { path: { id: encounter.data.id } },
  body: { type: "add_combatant", name: "Ogre", side: "enemy", max_hp: 59, ac: 11, saves: { str: 4 } },
});
assert.ok(added.data, added.error?.detail);

const heroes: string[] = view.state.heroes.map((hero) => hero.name);
const [version, name]: [number, string] = [event.version, event.data.name];
console.log(JSON.stringify({ added: name, version, heroes, misspelt: misspelt.error?.status }));
