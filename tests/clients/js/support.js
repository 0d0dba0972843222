// test_library.py starts the server, and runs the tests in this folder against it.

import { createRequire } from "node:module";
import { Client } from "../../../clients/js/src/index.js";

const { WebSocket } = createRequire(new URL("../../../clients/js/", import.meta.url))("ws");

export const SERVER = process.env.SERVER;
export const AGAINST_BOTS = {
  seats: 6,
  bots: Array(5).fill("easy"),
  options: { rounds: 1, bot_delay_ms: 0 },
};

/** Real sockets that a test can listen in on and meddle with. */
export class Line {
  sent = [];
  heard = [];
  sockets = [];
  /** Each gives the frames to pass on in place of this one. */
  outgoing = (frame) => [frame];
  incoming = (frame) => [frame];

  WebSocket = (() => {
    const line = this;
    return class extends WebSocket {
      constructor(url) {
        super(url);
        line.sockets.push(this);
      }

      send(text) {
        line.sent.push(JSON.parse(text));
        for (const frame of line.outgoing(JSON.parse(text))) super.send(JSON.stringify(frame));
      }

      emit(event, ...details) {
        if (event !== "message") return super.emit(event, ...details);
        line.heard.push(JSON.parse(details[0]));
        for (const frame of line.incoming(JSON.parse(details[0]))) this.deliver(frame);
      }

      deliver(frame) {
        super.emit("message", Buffer.from(JSON.stringify(frame)), false);
      }
    };
  })();

  cut() {
    this.sockets.at(-1).terminate();
  }

  deliver(frame) {
    this.sockets.at(-1).deliver(frame);
  }

  /** Loses the next frame in that direction that passes the test, and then calls `then`. */
  lose(direction, test, then = () => {}) {
    this[direction] = (frame) => {
      if (!test(frame)) return [frame];
      this[direction] = (later) => [later];
      then(frame);
      return [];
    };
  }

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

export async function playOut(table) {
  for (;;) {
    await until(() => table.you.legal.length || table.view.result);
    if (table.view.result) return;
    await table.play(table.you.legal[0]);
  }
}

export const sum = (numbers) => numbers.reduce((total, number) => total + number);
