// A proxy on loopback that fails as a test tells it to.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, request } from "node:http";
import { join } from "node:path";

import WebSocket, { WebSocketServer } from "ws";

const PAGE = "<html><h1>Something is wrong</h1></html>";

export const problem = (status, code, more) => ({
  type: `urn:skald:problem:${code}`,
  status,
  code,
  detail: "Not now.",
  ...more,
});

export class Proxy {
  /** For a request or a handshake: nothing to pass it, "drop", "lose" for its answer, a page's status, or a problem. */
  onRequest = () => {};
  /** For a client's frame: nothing to pass it, "drop" for the connection, or the problem to answer with. */
  onCommand = () => {};
  /** For a server's frame: nothing to pass it, "drop" for the connection, or a frame to send in its place. */
  onPush = () => {};
  /** Every frame that a client has sent. */
  frames = [];
  #links = new Set();

  /** Serves the files of `folder` under /files/. */
  static async start(context, target, folder) {
    const proxy = new Proxy();
    const server = createServer((asked, answer) =>
      asked.url.startsWith("/files/") ? serveFile(folder, asked, answer) : proxy.#forward(target, asked, answer),
    );
    server.on("upgrade", (asked, socket, head) => proxy.#upgrade(target, asked, socket, head));
    await once(server.listen(0, "127.0.0.1"), "listening");
    proxy.url = `http://127.0.0.1:${server.address().port}`;
    context.after(() => {
      proxy.drop();
      server.close().closeAllConnections();
    });
    return proxy;
  }

  drop() {
    for (const link of this.#links) link.drop();
  }

  /** The open sockets pass nothing more, and do not close. */
  silence() {
    for (const link of this.#links) link.isSilent = true;
  }

  #forward(target, asked, answer) {
    const fault = this.onRequest(asked);
    if (fault === "drop") return answer.destroy();
    if (typeof fault === "number") return answer.writeHead(fault, { "Content-Type": "text/html" }).end(PAGE);
    if (typeof fault === "object") return answer.writeHead(fault.status).end(JSON.stringify(fault));
    const far = request(target + asked.url, { method: asked.method, headers: asked.headers, agent: false }, (reply) => {
      reply.on("error", () => answer.destroy());
      if (fault === "lose") reply.resume().on("end", () => answer.destroy());
      else reply.pipe(answer.writeHead(reply.statusCode, reply.headers));
    });
    asked.pipe(far).on("error", () => (answer.headersSent ? answer.destroy() : answer.writeHead(502).end(PAGE)));
  }

  #upgrade(target, asked, socket, head) {
    const refuse = (status) => socket.end(`HTTP/1.1 ${status} No\r\nContent-Length: ${PAGE.length}\r\n\r\n${PAGE}`);
    socket.on("error", () => {});
    const fault = this.onRequest(asked);
    if (fault) return typeof fault === "number" ? refuse(fault) : socket.destroy();
    const far = new WebSocket(target.replace("http", "ws") + asked.url);
    far.on("error", () => refuse(502));
    socket.on("close", () => far.terminate());
    far.on("open", () =>
      new WebSocketServer({ noServer: true }).handleUpgrade(asked, socket, head, (near) => this.#link(near, far)),
    );
  }

  #link(near, far) {
    const link = { isSilent: false, drop: () => near.terminate() };
    this.#links.add(link);
    const isOpen = () => !link.isSilent && near.readyState === WebSocket.OPEN;
    near.on("error", link.drop).on("close", () => this.#links.delete(link));
    far.on("close", () => link.isSilent || near.close());
    near.on("message", (data) => {
      if (!isOpen()) return;
      const frame = JSON.parse(data);
      this.frames.push(frame);
      const fault = this.onCommand(frame);
      if (fault === "drop") link.drop();
      else if (fault) near.send(JSON.stringify({ ref: frame.ref, error: fault }));
      else far.send(`${data}`);
    });
    far.on("message", (data) => {
      if (!isOpen()) return;
      const fault = this.onPush(JSON.parse(data));
      if (fault === "drop") link.drop();
      else near.send(fault ? JSON.stringify(fault) : `${data}`);
    });
  }
}

async function serveFile(folder, asked, answer) {
  const path = new URL(asked.url, "http://proxy").pathname.slice("/files/".length);
  const body = await readFile(join(folder, path)).catch(() => null);
  const type = path.endsWith(".js") ? "text/javascript" : "text/html";
  answer.writeHead(body ? 200 : 404, { "Content-Type": type }).end(body);
}

/** A hook that gives each of `faults` in turn to what `applies` to, and then passes everything. */
export const inTurn =
  (faults, applies = () => true) =>
  (subject) =>
    applies(subject) ? faults.shift() : undefined;
