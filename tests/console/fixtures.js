// A real server and a real Chromium for one file of tests.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, afterEach, before } from "node:test";

import { chromium } from "playwright-core";

export const ADMIN_KEY = "the+console&tests=admin/key";
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };
export const PROGRAM = process.env.SKALD_BIN ?? "target/debug/skald";

function findChromium() {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser"].map((name) => join(folder, name)),
  );
  return (
    process.env.CHROMIUM ?? paths.find(existsSync) ?? assert.fail("Install chromium, or set CHROMIUM to its path.")
  );
}

export class Server {
  data = mkdtempSync(join(tmpdir(), "skald-console-"));
  url = "http://127.0.0.1:0";

  /** More flags for `serve`. */
  flags = [];

  /** After a kill, it starts on the same port and data. */
  async start() {
    const flags = ["serve", "--listen", new URL(this.url).host, "--data", this.data, "--log-level", "error"];
    this.process = spawn(PROGRAM, [...flags, ...this.flags], {
      env: { SKALD_ADMIN_KEY: ADMIN_KEY },
      stdio: ["ignore", "pipe", "inherit"],
    });
    const [first] = await Promise.race([once(this.process.stdout, "data"), once(this.process, "exit")]);
    [this.url] = `${first}`.match(/http:\S+/) ?? assert.fail("The server did not start.");
    return this;
  }

  async kill() {
    if (this.process.kill("SIGKILL")) await once(this.process, "exit");
  }

  async remove() {
    await this.kill();
    rmSync(this.data, { recursive: true });
  }

  async call(path, body, method = body ? "POST" : "GET") {
    const answer = await fetch(this.url + path, {
      method,
      headers: { Authorization: `Bearer ${ADMIN_KEY}` },
      body: JSON.stringify(body),
    });
    const text = await answer.text();
    assert.ok(answer.ok, text);
    return text && JSON.parse(text);
  }

  /** A new game, as the admin. */
  async game(request, ...commands) {
    const { id } = await this.call("/v1/games", request);
    const game = {
      id,
      send: (command) => this.call(`/v1/games/${id}/commands`, command),
      state: async () => (await this.call(`/v1/games/${id}`)).state,
      events: async (type) =>
        (await this.call(`/v1/games/${id}/events?limit=1000`)).events.filter((event) => event.type === type),
      link: async (role, actor) =>
        `${this.url}/#game=${id}&token=${(await this.call(`/v1/games/${id}/tokens`, { role, actor })).token}`,
      adminLink: (tab = "") => `${this.signInLink}&game=${id}&tab=${tab}`,
    };
    for (const command of commands) await game.send(command);
    return game;
  }

  get signInLink() {
    return `${this.url}/#key=${encodeURIComponent(ADMIN_KEY)}`;
  }
}

/** Any error on a page, a breach of its policy or a request to another site fails the test. */
export function stage(...flags) {
  const [server, faults] = [Object.assign(new Server(), { flags }), []];
  let browser;
  before(async () => {
    [browser] = await Promise.all([chromium.launch({ executablePath: findChromium() }), server.start()]);
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    assert.deepEqual(faults.splice(0), []);
  });
  after(() => Promise.all([browser?.close(), server.remove()]));

  /** Opens `url` in a browser that shares nothing with the others. */
  async function visit(url, { prepare, ...options } = {}) {
    const page = await (await browser.newContext({ reducedMotion: "reduce", ...options })).newPage();
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on(
      "console",
      (message) => /Content.Security.Policy|Trusted/.test(message.text()) && faults.push(message.text()),
    );
    page.on("request", (request) => request.url().includes(new URL(url).host) || faults.push(request.url()));
    await prepare?.(page);
    await page.goto(url);
    return page;
  }
  return { server, visit };
}

/** The button with this name, within `scope`. */
export const button = (scope, name) => scope.getByRole("button", { name, exact: true });

export async function press(scope, ...names) {
  for (const name of names) await button(scope, name).click();
}

/** Waits for `text` to be on show. */
export const see = (scope, text) => scope.getByText(text).first().waitFor();

/** Waits for a line of the story or the dialog. */
export const hear = (page, text) => see(page.getByRole("log"), text);

/** Waits for a bar, such as "Wren HP", to show `value`. */
export const meter = (page, name, value) =>
  page
    .getByRole("meter", { name })
    .and(page.locator(`[aria-valuenow="${value}"]`))
    .waitFor();

export const noSheet = (page) => page.getByRole("dialog").waitFor({ state: "detached" });
