// Follows a page of the docs as its reader would.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PROGRAM = resolve(process.env.SKALD_BIN ?? join(ROOT, "target/debug/skald"));
export const DEFAULT_URL = "http://127.0.0.1:7777";
const TIMEOUT_MS = 120_000;

export const blocksOf = (page) =>
  [...readFileSync(join(ROOT, page), "utf8").matchAll(/^```(\w+)\n(.*?)^```$/gms)].map(([, language, text]) => ({
    language,
    text,
  }));

/** Whole lines, one after the other, in which `...` stands for anything. */
export function assertPrinted(output, promised) {
  const escaped = promised.split("...").map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  assert.match(output, new RegExp(`^${escaped.join(".*")}`, "m"));
}

/** A reader's terminals in an empty folder, with `skald` installed. They go when the test ends. */
export class Desk {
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
