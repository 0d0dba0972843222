// test_library.py starts the server, and runs the tests in this folder against it.

import { createRequire } from "node:module";
import { Client } from "../../../clients/js/src/index.js";

export const { WebSocket } = createRequire(new URL("../../../clients/js/", import.meta.url))("ws");

export const SERVER = process.env.SERVER;
export const AGAINST_BOTS = {
  seats: 6,
  bots: Array(5).fill("easy"),
  options: { rounds: 1, bot_delay_ms: 0 },
};

/** Real sockets that a test can listen in on. */
class Line {
  sent = [];

  WebSocket = (() => {
    const line = this;
    return class extends WebSocket {
      send(text) {
        line.sent.push(JSON.parse(text));
        super.send(text);
      }
    };
  })();

  requests(type) {
    return this.sent.filter((frame) => frame.type === type);
  }
}

/** A client that closes when the test ends. */
export function connect(test, options = {}, url = SERVER) {
  const line = new Line();
  const client = new Client(url, { WebSocket: line.WebSocket, timeoutMs: 30_000, ...options });
  test.after(() => client.close());
  return { client, line };
}

export async function until(condition) {
  const giveUp = performance.now() + 30_000;
  while (!condition()) {
    if (performance.now() > giveUp) throw new Error(`Never came true: ${condition}`);
    await new Promise((resolve) => setTimeout(resolve, 2));
  }
}

/** A game against bots, at the player's first turn. */
export async function myTurn(test, options) {
  const { client, line } = connect(test, options);
  const table = await client.createTable(AGAINST_BOTS);
  await until(() => table.you.legal.length);
  return { client, line, table };
}
