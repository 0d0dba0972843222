import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "../../../clients/js/src/index.js";
import { AGAINST_BOTS, connect, SERVER, until } from "./support.js";

// Both are the same player's.
const { EXPIRED_TOKEN, FRESH_TOKEN } = process.env;

test("the first release's key is still read, even by a storage that fails once", async (t) => {
  const { player } = await connect(t, { token: FRESH_TOKEN }).client.ready();
  const released = `blackbeard.token.${SERVER.replace("http", "ws")}/ws`;
  const kept = new Map([[released, FRESH_TOKEN]]);
  let failures = 1;
  const storage = {
    getItem: (key) => (key === released && failures-- > 0 ? assert.fail("locked") : kept.get(key)),
    setItem: (key, value) => kept.set(key, value),
  };

  assert.deepEqual((await connect(t, { storage }).client.ready()).player, player);

  await until(() => kept.size === 2);
  const plain = `blackbeard.token.ws_3a_2f_2f127.0.0.1_3a${new URL(SERVER).port}_2fws`;
  assert.deepEqual([...kept.keys()], [released, plain]);
  kept.delete(released);
  assert.deepEqual((await connect(t, { storage }).client.ready()).player, player);
});

test("storage that fails does not stop play", async (t) => {
  const fail = () => assert.fail("forbidden");
  const { client } = connect(t, { storage: { getItem: fail, setItem: fail } });
  assert.equal((await client.createTable(AGAINST_BOTS)).you.seat, 0);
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

test("the session's cookie brings a guest back to an empty storage", async (t) => {
  // Node keeps no cookies, so this is the browser's part.
  const { fetch } = globalThis;
  let Cookie = "";
  t.mock.method(globalThis, "fetch", async (url, request) => {
    const response = await fetch(url, { ...request, headers: { ...request.headers, Cookie } });
    Cookie = response.headers.get("Set-Cookie")?.split(";")[0] ?? Cookie;
    return response;
  });
  const kept = new Map();
  const storage = {
    getItem: (key) => kept.get(key),
    setItem: (key, value) => kept.set(key, value),
  };
  await assert.rejects(Client.restoreSession(SERVER, { storage }), { code: "invalid_token" });
  const { client } = connect(t);
  await client.me.keepSession();

  await Client.restoreSession(SERVER, { storage });

  assert.deepEqual((await connect(t, { storage }).client.ready()).player, client.welcome.player);
});
