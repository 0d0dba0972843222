import assert from "node:assert/strict";
import { test } from "node:test";
import { AGAINST_BOTS, connect } from "./support.js";

// Both are the same player's.
const { EXPIRED_TOKEN, FRESH_TOKEN } = process.env;

test("a stored token brings the same player back, under their new name", async (t) => {
  const kept = new Map();
  const storage = {
    getItem: async (key) => kept.get(key) ?? null,
    setItem: async (key, value) => kept.set(key, value),
  };
  const { client } = connect(t, { name: "Anne", storage });
  await assert.rejects(client.rename("\u202e"), { field: "name" });
  await client.rename("Mary");

  const { player } = await connect(t, { storage }).client.ready();
  assert.deepEqual(player, { id: client.welcome.player.id, name: "Mary" });
});

test("storage that fails does not stop play", async (t) => {
  const fail = () => assert.fail("forbidden");
  const { client } = connect(t, { storage: { getItem: fail, setItem: fail } });
  assert.equal((await client.createTable(AGAINST_BOTS)).you.seat, 0);
});

test("an expired token with no hook is a distinct error", async (t) => {
  const { client } = connect(t, { token: EXPIRED_TOKEN });
  const told = new Promise((resolve) => client.on("error", resolve));
  await assert.rejects(client.quickMatch(), { code: "token_expired" });
  assert.equal((await told).code, "token_expired");
  assert.equal(client.status, "closed");
});

test("the hook refreshes an expired token, if need be twice, and the seat is kept", async (t) => {
  const { id, you } = await connect(t, { token: FRESH_TOKEN }).client.createTable({ seats: 3 });
  const codes = [];
  const refreshToken = async ({ code }) => {
    if (codes.push(code) === 1) throw new Error("The lobby is down.");
    return FRESH_TOKEN;
  };
  const table = await connect(t, { token: EXPIRED_TOKEN, refreshToken }).client.watch(id);
  assert.deepEqual(table.you, you);
  assert.deepEqual(codes, ["token_expired", "token_expired"]);
});

test("a hook that gives null goes on as a new guest", async (t) => {
  const { client } = connect(t, { name: "Anne", token: "forged", refreshToken: () => null });
  assert.equal((await client.ready()).player.name, "Anne");
});
