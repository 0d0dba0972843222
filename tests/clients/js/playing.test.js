import assert from "node:assert/strict";
import { test } from "node:test";
import { AGAINST_BOTS, connect, myTurn, playOut, SERVER, sum, until } from "./support.js";

test("deltas travel on the wire, and listeners get the whole view", async (t) => {
  const { client, line, table } = await myTurn(t);
  const { client: spectator, line: plain } = connect(t);
  plain.outgoing = (frame) => [{ ...frame, deltas: undefined }];
  await spectator.watch(table.id);
  const merged = [];
  table.on("update", (update) => merged.push(update));
  await playOut(table);
  await until(() => plain.heard.at(-1).seq === table.seq);

  assert.ok(line.heard.some((frame) => frame.view && !("options" in frame.view)));
  assert.ok(merged.length >= 55);
  for (const { seq, view } of merged) {
    assert.deepEqual(view, plain.heard.find((frame) => frame.seq === seq).view);
  }
  assert.equal(sum((await client.record(table.id)).totals), 25);
});

test("fields, events, messages, codes and values from a later server do no harm", async (t) => {
  const { client, line, table } = await myTurn(t);
  line.incoming = (frame) => {
    frame.events?.unshift({ type: "kraken_sighted" });
    if (frame.view) Object.assign(frame.view, { weather: "foul", status: "storm" });
    return [{ type: "tide_turned" }, { ...frame, extra: [1] }];
  };
  await playOut(table);
  assert.equal(sum(table.view.totals), 25);

  line.incoming = ({ re }) => [{ type: "error", re, code: "mutiny", message: "No." }];
  await assert.rejects(client.quickMatch(), { name: "BlackbeardError", code: "mutiny" });
});

test("the countdown is right on a device whose clock is ten minutes off", async (t) => {
  const wrong = Date.now() + 600_000;
  t.mock.method(Date, "now", () => wrong);
  const { table } = await myTurn(t);
  assert.ok(table.timeLeft() > 15_000 && table.timeLeft() <= 30_000, `${table.timeLeft()}`);
});

test("a refusal names its code and field, and the client goes on", async (t) => {
  const { client, table } = await myTurn(t);
  await assert.rejects(table.play("F7"), { code: "invalid_request", field: "card" });
  await assert.rejects(client.watch("NOWHERE"), { code: "table_not_found" });
  await assert.rejects(client.record(table.id), { code: "wrong_status" });
  await assert.rejects(client.watch("X".repeat(20_000)), { code: "invalid_request" });
  await table.play(table.you.legal[0]);
});

test("a player on autopilot has the seat back even if their card is refused", async (t) => {
  const { client } = connect(t);
  const table = await client.createTable({ ...AGAINST_BOTS, options: { bot_delay_ms: 5000 } });
  await table.autopilot(true);
  await assert.rejects(table.play("F7"));
  await until(() => !table.view.seats[0].autopilot);
});

test("friends find a public table, and the host removes one and starts", async (t) => {
  const [host, friend, stranger] = [connect(t), connect(t), connect(t)].map(({ client }) => client);
  const table = await host.createTable({ seats: 4, options: { public: true } });
  assert.ok((await friend.publicTables()).tables.some((listed) => listed.table === table.id));
  const theirs = await friend.joinTable(` ${table.id.toLowerCase()} `, { seat: 2 });
  const unwanted = await stranger.joinTable(table.id);
  await table.removePlayer(stranger.welcome.player.id);
  await table.start("easy");
  await until(() => theirs.view.status === "playing" && !unwanted.you);

  assert.equal(theirs.you.seat, 2);
  assert.deepEqual(await friend.myTables(), [table.id]);
  await theirs.leave();
  assert.deepEqual(await friend.myTables(), []);
});

test("every way to a seat sends entropy, and a rematch is a new table", async (t) => {
  const { client, line, table } = await myTurn(t);
  await table.autopilot(true);
  await until(() => table.view.result);
  assert.notEqual((await table.rematch()).id, table.id);
  await client.joinTable((await client.quickMatch({ seats: 5 })).id);

  const ways = ["create_table", "rematch", "quick_match", "join_table"];
  const entropy = ways.map((type) => line.requests(type)[0].entropy);
  assert.equal(new Set(entropy.filter((text) => text.length === 32)).size, 4);
  assert.equal((await client.record(table.id)).entropy[0], entropy[0]);
});

test("a caller's own key gives the same table again", async (t) => {
  const { client } = connect(t);
  const wish = { seats: 3, key: "friday" };
  assert.equal(await client.createTable(wish), await client.createTable(wish));
});

test("trouble at a watched table reaches that table's listeners", async (t) => {
  const { line, table } = await myTurn(t);
  const codes = [];
  table.on("error", ({ code }) => codes.push(code));
  line.deliver({ type: "error", re: null, table: table.id, code: "internal", message: "Broken." });
  assert.deepEqual(codes, ["internal"]);
});

test("a server's address may be given in either form", async (t) => {
  for (const url of [`${SERVER}/`, `${SERVER.replace("http", "ws")}/ws`]) {
    const { client } = connect(t, {}, url);
    assert.equal((await client.ready()).protocol, 1);
    assert.ok((await client.publicTables()).tables);
  }
  assert.throws(() => connect(t, {}, "localhost:8000"), /no server address/);
});
