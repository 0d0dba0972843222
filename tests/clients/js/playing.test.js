import assert from "node:assert/strict";
import { test } from "node:test";
import { connect, myTurn, SERVER, until } from "./support.js";

test("the countdown is right on a device whose clock is ten minutes off", async (t) => {
  const wrong = Date.now() + 600_000;
  t.mock.method(Date, "now", () => wrong);
  const { table } = await myTurn(t);
  assert.ok(table.timeLeft() > 15_000 && table.timeLeft() <= 30_000, `${table.timeLeft()}`);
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

test("a caller's own key gives the same table again", async (t) => {
  const { client } = connect(t);
  const wish = { seats: 3, key: "friday" };
  assert.equal(await client.createTable(wish), await client.createTable(wish));
});

test("a server's address may be given in either form", async (t) => {
  for (const url of [`${SERVER}/`, `${SERVER.replace("http", "ws")}/ws`]) {
    const { client } = connect(t, {}, url);
    assert.equal((await client.ready()).protocol, 1);
    assert.ok((await client.publicTables()).tables);
  }
  assert.throws(() => connect(t, {}, "localhost:8000"), /no server address/);
});

test("entropy needs no `getRandomValues`, and the table remembers it", async (t) => {
  t.mock.getter(globalThis, "crypto", () => ({ randomUUID: () => "" }));
  const { client, line } = connect(t);
  const tables = [await client.createTable({ seats: 3 }), await client.createTable({ seats: 3 })];

  const sent = line.requests("create_table").map(({ entropy }) => entropy);
  assert.deepEqual(
    sent,
    tables.map(({ entropy }) => entropy),
  );
  assert.match(sent[0], /^[0-9a-f]{32}$/);
  assert.notEqual(sent[0], sent[1]);
});

test("React's retain, release and retain again sends nothing", async (t) => {
  const { line, table } = await myTurn(t);
  table.retain()();
  table.retain();
  await table.play(table.you.legal[0]);
  assert.deepEqual([...line.requests("unwatch"), ...line.requests("watch")], []);
});

test("a screen that comes back is not frozen by one that opened the table meanwhile", async (t) => {
  const { client, line, table } = await myTurn(t);
  table.retain()();
  await until(() => line.requests("unwatch").length);
  const others = await client.watch(table.id);
  const release = others.retain();

  table.retain();
  release();
  const [card] = table.you.legal;
  await table.play(card);

  await until(() => !table.you.hand.includes(card) && table.you.legal.length);
  assert.equal(table.view.seats.length, 6);
  assert.equal(line.requests("unwatch").length, 1);
});

test("a guest takes another avatar", async (t) => {
  const { client } = connect(t);
  await client.setAvatar(7);
  assert.equal(client.welcome.player.avatar, 7);
});
