// The package as a user gets it: packed, and installed outside the checkout.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";

import { press, see, stage } from "../console/fixtures.js";
import { Proxy } from "./proxy.js";

const COUNT = 30;
const inCheckout = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const { server, visit } = stage(
  ...["--rules", inCheckout("tests/client/tally.js"), "--rules", inCheckout("examples/tic-tac-toe.js")],
  ...["--public-kinds", "tic-tac-toe", "--cors-origin", "*"],
);
const folder = mkdtempSync(join(tmpdir(), "skald-client-"));

async function run(program, ...words) {
  const ran = promisify(execFile)(program, words, { cwd: folder, timeout: 120_000 });
  return (await ran.catch((error) => assert.fail(error.message + error.stdout))).stdout;
}

before(async () => {
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  const tarball = (await run("npm", "pack", "--silent", inCheckout("clients/js"))).trim();
  await run("npm", "install", "--offline", "--no-audit", `./${tarball}`);
  for (const file of ["player.js", "typed.ts"]) copyFileSync(inCheckout(`tests/client/${file}`), join(folder, file));
});
after(() => rmSync(folder, { recursive: true }));

/** Has `play` go through every kind of fault, and checks that each command counted once. */
async function playThroughFaults(context, play) {
  const game = await server.game({ kind: "tally" });
  const { code } = await server.call(`/v1/games/${game.id}/invites`, { role: "player" });
  const proxy = await Proxy.start(context, server.url, folder);
  const [joins, reads, handshakes] = [
    ["lose", 502],
    [200, undefined, 404, undefined, undefined, undefined, 401, undefined, 403, undefined, "drop"],
    [503, undefined, 401],
  ];
  proxy.onRequest = ({ url }) =>
    url.startsWith("/v1/") ? (url === "/v1/join" ? joins : url.includes("/ws?") ? handshakes : reads).shift() : 404;
  let [answers, restart] = [0, null];
  proxy.onCommand = () => (proxy.frames.length % 7 === 0 ? "drop" : undefined);
  proxy.onPush = (frame) => {
    if (!frame.ref) return;
    if (++answers === 20) restart = server.kill().then(() => server.start());
    if (answers % 5 === 0) return "drop";
  };

  const { receipt, ...result } = await play(proxy.url, code);
  await (restart ?? assert.fail("The server was not restarted."));
  const numbers = [...Array(COUNT).keys()];
  assert.deepEqual(result, { numbers, heard: numbers, shown: numbers, statuses: ["closed", "live", "reconnecting"] });
  assert.deepEqual(await game.state(), { numbers });
  assert.deepEqual(receipt, await server.call(`/v1/games/${game.id}/receipt`));
  assert.deepEqual([joins, reads, handshakes], [[], [], []]);
  assert.ok(proxy.frames.length > COUNT);
  for (const part of [({ key }) => key, ({ nonce }) => nonce])
    assert.equal(new Set(proxy.frames.map(part)).size, COUNT);
}

test("in Node, each command counts once through drops, error pages and a restart", { timeout: 120_000 }, (context) =>
  playThroughFaults(context, async (url, code) => {
    const script = `import { play } from "./player.js";
      import WebSocket from "${pathToFileURL(inCheckout("node_modules/ws/wrapper.mjs"))}";
      console.log(JSON.stringify(await play({ ...${JSON.stringify({ url, code, count: COUNT })}, WebSocket })));`;
    return JSON.parse(await run(process.execPath, "--input-type=module", "--eval", script));
  }),
);

test("in Chromium, each command counts once through the same", { timeout: 120_000 }, (context) =>
  playThroughFaults(context, async (url, code) => {
    const imports = { "skald-client": "./node_modules/skald-client/src/index.js" };
    writeFileSync(join(folder, "blank.html"), `<script type="importmap">${JSON.stringify({ imports })}</script>`);
    const page = await visit(`${url}/files/blank.html`);
    const options = { url, code, count: COUNT };
    return page.evaluate(async (options) => (await import("/files/player.js")).play(options), options);
  }),
);

test("the example page, in under 60 lines and from another origin, matches two players who finish", async (context) => {
  const html = readFileSync(inCheckout("examples/browser/index.html"), "utf8");
  assert.ok(html.trimEnd().split("\n").length < 60);
  writeFileSync(join(folder, "index.html"), html.replace("http://127.0.0.1:7777", server.url));
  const site = await Proxy.start(context, server.url, folder);
  const sit = async (actor) => {
    const page = await visit("about:blank");
    await page.goto(`${site.url}/files/index.html`);
    await see(page, `You are ${actor}.`);
    return page;
  };
  const pages = [await sit("x"), await sit("o")];
  for (const [turn, cell] of [4, 0, 3, 1, 5].entries()) await press(pages[turn % 2], `Cell ${cell}: free`);
  for (const page of pages) await Promise.all([see(page, "x wins"), see(page, "x marks cell 5.")]);
});

test("its types take the built-in kinds' commands and views, and reject mistakes", async () => {
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  assert.equal(await run(inCheckout("node_modules/.bin/tsc"), ...flags, "typed.ts"), "");
});

test("its types are those of today's schemas", async () => {
  assert.equal(await run(process.execPath, inCheckout("clients/js/generate-types.js"), "--check"), "");
});

test("it depends on nothing, and the console links to each of its files", () => {
  assert.deepEqual(readdirSync(join(folder, "node_modules")), [".package-lock.json", "skald-client"]);
  const filesOf = (path) => readdirSync(inCheckout(path)).map((file) => realpathSync(join(inCheckout(path), file)));
  assert.deepEqual(filesOf("crates/gateway/console/skald-client"), filesOf("clients/js/src"));
});
