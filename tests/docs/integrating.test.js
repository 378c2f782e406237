// docs/integrating.md goes as written. tests/client plays its page in a browser.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";

import { DEFAULT_URL, Desk, ROOT, assertPrinted, blocksOf } from "./desk.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

test("the page leads from an empty folder to a playing client, a consumer and a webhook", async (context) => {
  const desk = new Desk(context);
  const npm = { npm_config_offline: "true", npm_config_audit: "false", npm_config_cache: join(desk.root, "npm") };
  Object.assign(desk.env, npm, { SKALD_SOURCE: ROOT });
  const port = await freePort();
  let output = "";
  for (const block of blocksOf("docs/integrating.md")) {
    const text = block.text.replaceAll("8080", port);
    if (block.language === "js") {
      const [, file] = text.match(/^\/\/ (\S+)/);
      writeFileSync(join(desk.folder, file), text.replaceAll(DEFAULT_URL, desk.env.SKALD_SERVER));
    } else if (block.language === "text") assertPrinted(output, text);
    else if (text.startsWith("skald serve")) await desk.serve(text);
    else if (text.startsWith("npm install ")) {
      // The checkout's locked copies stand in for the registry.
      for (const name of text.trim().split(" ").slice(2))
        symlinkSync(join(ROOT, "node_modules", name), join(desk.folder, "node_modules", name));
    } else output = desk.type(`trap 'kill $(jobs -p) 2>/dev/null || true' EXIT\n${text}`);
  }
  assert.equal(desk.type("node consume.mjs").match(/marks/g).length, 7);
  assert.equal(desk.type("node consume.mjs"), "Up to date.\n");
  assert.ok(JSON.parse(readFileSync(join(desk.folder, "x.receipt.json"), "utf8")).signature);
});
