// Clients that generators make of the OpenAPI document pass a strict type checker, and play.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, before, test } from "node:test";

import { ADMIN_KEY, Server } from "../console/fixtures.js";

const DOCUMENT = resolve("schemas/openapi.json");
const PATH = [resolve("target/venv/bin"), resolve("node_modules/.bin"), process.env.PATH].join(delimiter);
const PLAYED = { added: "Wren", version: 2, heroes: ["Wren"], misspelt: 400 };

const root = mkdtempSync(join(tmpdir(), "skald-generated-"));
const server = new Server();

before(() => {
  const rules = mkdtempSync(join(root, "rules-"));
  for (const script of ["tic-tac-toe.js", "card-duel.js"]) copyFileSync(join("examples", script), join(rules, script));
  server.flags = ["--rules", rules];
  return server.start();
});

after(async () => {
  await server.remove();
  rmSync(root, { recursive: true });
});

/** A user's project, with `files` from this folder. `run` gives what a program printed. */
function project(...files) {
  const cwd = mkdtempSync(join(root, "project-"));
  symlinkSync(resolve("node_modules"), join(cwd, "node_modules"));
  writeFileSync(join(cwd, "package.json"), JSON.stringify({ type: "module" }));
  for (const file of files) copyFileSync(new URL(file, import.meta.url), join(cwd, file));
  const env = { PATH, SKALD_URL: server.url, SKALD_ADMIN_KEY: ADMIN_KEY };
  const run = (program, ...args) =>
    new Promise((done, fail) =>
      execFile(program, args, { cwd, env, timeout: 600_000 }, (error, stdout, stderr) =>
        error ? fail(new Error(`${error.message}\n${stdout}`)) : done(stdout + stderr),
      ),
    );
  return { cwd, run };
}

function operations(file) {
  const { paths } = JSON.parse(readFileSync(file, "utf8"));
  return Object.values(paths).flatMap((methods) => Object.values(methods).map(({ operationId }) => operationId));
}

async function generateTypeScript({ cwd, run }, document) {
  assert.doesNotMatch(await run("openapi-typescript", document, "--output", "api.d.ts"), /warn|error|⚠|✘/i);
  const types = readFileSync(join(cwd, "api.d.ts"), "utf8");
  for (const name of operations(document)) assert.ok(types.includes(`operations["${name}"]`), name);
}

async function generatePython({ cwd, run }, document) {
  // The generator runs `ruff --fix`, whose default rules retype its `__exit__` in a way that mypy rejects.
  writeFileSync(join(cwd, "ruff.toml"), 'lint.select = ["F", "I"]');
  const flags = ["--path", document, "--meta", "none", "--output-path", "skald_api", "--fail-on-warning"];
  await run("openapi-python-client", "generate", ...flags);
  const modules = readdirSync(join(cwd, "skald_api/api/default")).filter((name) => name !== "__init__.py");
  assert.equal(modules.length, operations(document).length);
}

test("a TypeScript client has every route, plays, and rejects a misspelt command", async () => {
  const user = project("play.ts");
  await generateTypeScript(user, DOCUMENT);
  await user.run("tsc", "--strict", "--module", "nodenext", "--target", "es2023", "--types", "node", "play.ts");
  assert.deepEqual(JSON.parse(await user.run("node", "play.js")), PLAYED);
});

test("a Python client has every route, plays, and rejects a misspelt command", async () => {
  const user = project("play.py");
  await generatePython(user, DOCUMENT);
  assert.deepEqual(JSON.parse(await user.run("python", "play.py")), PLAYED);
  await user.run("mypy", "--strict", "play.py", "skald_api");
});

test("both generators take a server's own document, with its scripted kinds", async () => {
  const user = project();
  const document = join(user.cwd, "openapi.json");
  writeFileSync(document, JSON.stringify(await server.call("/openapi.json")));
  await Promise.all([generateTypeScript(user, document), generatePython(user, document)]);
  assert.match(readFileSync(join(user.cwd, "api.d.ts"), "utf8"), /type: "mark"/);
  await user.run("python", "-c", "from skald_api.models import TicTacToeMarkCommand");
});
