import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { AGAINST_BOTS, connect, myTurn, playOut, SERVER, sum, until } from "./support.js";

const is = (type) => (frame) => frame.type === type;

describe("a bad link", { concurrency: true }, () => {
  for (const [when, direction, type] of [
    ["before", "outgoing", "play"],
    ["after", "incoming", "ok"],
  ]) {
    test(`a card counts once if the link drops ${when} it is committed`, async (t) => {
      const { line, table } = await myTurn(t);
      line.lose(direction, is(type), () => line.cut());
      await table.play(table.you.legal[0]);
      const [first, again] = line.requests("play");
      assert.deepEqual(again, first);
      assert.equal(table.you.hand.length, 9);
    });
  }

  test("a table is created once if the reply is lost", async (t) => {
    const { client, line } = connect(t);
    line.lose("incoming", is("ok"), () => line.cut());
    const table = await client.createTable(AGAINST_BOTS);
    assert.equal(line.requests("create_table").length, 2);
    assert.deepEqual(await client.myTables(), [table.id]);
  });

  test("a reply that never comes is asked for again", async (t) => {
    const { line, table } = await myTurn(t, { timeoutMs: 1500 });
    line.lose("incoming", is("ok"));
    await table.play(table.you.legal[0]);
    assert.ok(line.requests("play").length > 1);
  });

  test("a link that has gone silent is replaced", async (t) => {
    const { client, line, table } = await myTurn(t, { timeoutMs: 1500 });
    const dead = line.sockets.at(-1);
    line.incoming = (frame) => (line.sockets.at(-1) === dead ? [] : [frame]);
    await until(() => line.sockets.at(-1) !== dead && client.status === "online");
    assert.ok(line.requests("ping").length);
    await table.play(table.you.legal[0]);
  });

  test("a request is sent again when the server says to, and no sooner", async (t) => {
    const { line, table } = await myTurn(t);
    const refusal = { type: "error", code: "becalmed", message: "Later.", retry_after_ms: 300 };
    line.lose("outgoing", is("play"), ({ id }) => line.deliver({ ...refusal, re: id }));
    const began = performance.now();
    await table.play(table.you.legal[0]);
    assert.ok(performance.now() - began > 250);
    assert.equal(table.you.hand.length, 9);
  });

  test("a missed update is cured by a resync", async (t) => {
    const { line, table } = await myTurn(t);
    line.lose("incoming", is("update"));
    await table.emote("hello");
    await table.emote("arr");
    await playOut(table);
    assert.equal(line.requests("watch").length, 1);
    assert.equal(sum(table.view.totals), 25);
  });

  test("a resync replaces everything, even with a lower seq", async (t) => {
    const { line, table } = await myTurn(t);
    const first = line.heard.find(is("update"));
    await table.play(table.you.legal[0]);
    line.deliver(first);
    assert.deepEqual([table.seq, table.view, table.you], [first.seq, first.view, first.you]);
  });

  test("an emote is never sent twice, and the newest wish is the last sent", async (t) => {
    const { line, table } = await myTurn(t);
    line.outgoing = () => [];
    const requests = [table.emote("wow"), table.autopilot(true), table.autopilot(false)];
    line.outgoing = (frame) => [frame];
    line.cut();
    await Promise.all(requests);
    assert.equal(line.requests("emote").length, 1);
    assert.deepEqual(
      line.requests("autopilot").map(({ on }) => on),
      [true, true, false],
    );
  });

  test("a suspended app is away, and its requests wait for it", async (t) => {
    const { client, table } = await myTurn(t);
    const seen = await connect(t).client.watch(table.id);
    client.suspend();
    const played = table.play(table.you.legal[0]);
    await until(() => !seen.view.seats[0].connected);
    client.resume();
    await played;
    await until(() => seen.view.seats[0].connected);
  });

  test("an unwatched table is not watched again", async (t) => {
    const { client, line, table } = await myTurn(t);
    await table.unwatch();
    line.cut();
    await until(() => line.sockets.length === 2);
    await client.myTables();
    assert.deepEqual(line.requests("watch"), []);
  });

  test("no server is an error for `ready`, and closing fails what waits", async (t) => {
    const { client } = connect(t, { timeoutMs: 200 }, `${SERVER}/nowhere`);
    const waiting = client.quickMatch();
    await assert.rejects(client.ready(), { code: "unreachable" });
    client.close();
    await assert.rejects(waiting, { code: "closed" });
  });
});
