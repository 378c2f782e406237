// Prints every event in position order, one line of JSON each, and resumes where it left off.
//
//   node examples/consumer/follow.js NATS_URL POSITION_FILE

import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";

import { AckPolicy, jetstreamManager } from "@nats-io/jetstream";
import { connect } from "@nats-io/transport-node";

/**
 * @typedef {object} CloudEvent
 * @property {string} id `<game id>:<version>`
 * @property {string} type
 * @property {string} position Counted from 1 across all games, zero-padded.
 * @property {boolean} [imported]
 * @property {unknown} [data]
 * @property {string} [dataref] Where to fetch an event that is too large for a message.
 */

const STREAM = "SKALD_EVENTS";
// One for each run, so that the position file alone says where to go on.
const CONSUMER = `follow-${randomUUID()}`;

/**
 * Your own work goes here. A crash just after it repeats this one event, unless you save the
 * position in the same transaction.
 * @param {CloudEvent} event
 */
function handle({ position, id, type, imported, data, dataref }) {
  console.log(JSON.stringify({ position, id, type, imported, data, dataref }));
}

/**
 * Handles what arrives within a second and is past the position in `file`.
 * @param {import("@nats-io/transport-node").NatsConnection} connection
 * @param {string} file
 */
async function handleBatch(connection, file) {
  const manager = await jetstreamManager(connection, { checkAPI: false });
  // Asked for each time, since a stream that is wiped takes its consumers with it.
  await manager.consumers.add(STREAM, {
    durable_name: CONSUMER,
    inactive_threshold: 300e9,
    ack_policy: AckPolicy.Explicit,
    // With more in flight, a redelivered event could come after a later one and be skipped.
    max_ack_pending: 1,
    ack_wait: 5e9,
  });
  const consumer = await manager.jetstream().consumers.get(STREAM, CONSUMER);
  let last = existsSync(file) ? BigInt(readFileSync(file, "utf8")) : 0n;
  for await (const message of await consumer.fetch({ max_messages: 1000, expires: 1000 })) {
    /** @type {CloudEvent} */
    const event = message.json();
    if (BigInt(event.position) > last) {
      handle(event);
      last = BigInt(event.position);
      writeFileSync(`${file}.new`, `${last}\n`, { flush: true });
      renameSync(`${file}.new`, file);
    }
    message.ack();
  }
}

const [address, file] = process.argv.slice(2);
if (!address || !file || !address.startsWith("nats://")) {
  console.error("usage: follow.js nats://[USER:PASSWORD@]HOST:PORT POSITION_FILE");
  process.exit(2);
}

const { host, username, password } = new URL(address);
const login = username ? { user: decodeURIComponent(username), pass: decodeURIComponent(password) } : {};
const connection = await connect({ servers: host, maxReconnectAttempts: -1, ...login });
while (!connection.isClosed()) {
  try {
    await handleBatch(connection, file);
  } catch (error) {
    console.error(`follow: ${error}; trying again`);
    await pause(1000);
  }
}
console.error(`follow: the connection closed: ${await connection.closed()}`);
process.exitCode = 1;
