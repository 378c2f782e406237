// An endpoint on loopback that verifies each delivery with the official library.

import { EventEmitter, once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

import { Webhook } from "standardwebhooks";

export const TIMEOUT_MS = 60_000;

export const status = (code, headers) => (response) => response.writeHead(code, headers).end();
export const hang = () => {};
export const hangUp = (response) => response.destroy();

export class Receiver {
  /** Every request so far, as `{at, path, headers, body}`. */
  requests = [];

  /** How the next requests are answered, and how the rest are. */
  next = [];
  otherwise = status(204);

  #arrivals = new EventEmitter();
  #server = createServer(async (request, response) => {
    const body = await text(request).catch(() => null);
    if (body === null) return;
    this.requests.push({ at: performance.now(), path: request.url, headers: request.headers, body });
    (this.next.shift() ?? this.otherwise)(response);
    this.#arrivals.emit("request");
  });

  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#server.address().port}/hook`;
    return this;
  }

  stop() {
    this.#server.close().closeAllConnections();
  }

  /** The event of every request, once there are `count`. A false signature throws. */
  async events(count) {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    while (this.requests.length < count) await once(this.#arrivals, "request", { signal });
    return this.requests.map(({ body, headers }) => new Webhook(this.secret).verify(body, headers));
  }

  async positions(count) {
    return (await this.events(count)).map((event) => Number(event.position));
  }
}
