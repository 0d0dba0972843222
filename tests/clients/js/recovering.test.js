import assert from "node:assert/strict";
import { test } from "node:test";
import { connect, SERVER } from "./support.js";

test("a connection that fails with no `close`, as on Node 22, is soon tried again", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const sockets = [];
  class Failing {
    constructor() {
      sockets.push(this);
    }
    close() {
      this.onerror();
    }
  }
  const { client } = connect(t, { WebSocket: Failing });

  for (const [failures, longestMs] of [500, 1000, 2000].entries()) {
    sockets.at(-1).onerror();
    t.mock.timers.tick(longestMs / 2 - 1);
    assert.equal(sockets.length, failures + 1);
    t.mock.timers.tick(longestMs / 2 + 1);
    assert.equal(sockets.length, failures + 2);
  }
  assert.equal(client.status, "reconnecting");
});

test("a request that runs out of time is never sent", async (t) => {
  const { client, line } = connect(t);
  client.suspend();
  await assert.rejects(client.quickMatch({ timeoutMs: 1 }), { code: "unreachable" });
  client.resume();
  await client.createTable({ seats: 3 });
  assert.deepEqual(line.requests("quick_match"), []);
});

test("no server is an error for `ready` and a route, and closing fails what waits", async (t) => {
  const { client } = connect(t, { timeoutMs: 200 }, `${SERVER}/nowhere`);
  const waiting = client.quickMatch();
  await assert.rejects(client.ready(), { code: "unreachable" });
  await assert.rejects(client.me.profile(), { code: "unreachable" });
  client.close();
  await assert.rejects(waiting, { code: "closed" });
});
