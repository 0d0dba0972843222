// The JavaScript library, as an app that remote.py controls.

import { createInterface } from "node:readline";
import { Client } from "../../../../clients/js/src/index.js";
import { WebSocket } from "../../js/support.js";

let client;
let device = { items: {}, failing_reads: 0 };
const tables = new Map();
const news = [];
const releases = [];
const seatsLost = [];
let storageErrors = 0;
const aborts = new Map();
let failure = null;

/** Like a phone's secure store, it takes few characters in a key, and may be locked. */
const storageOf = (device) => ({
  async getItem(key) {
    if (!/^[\w.-]+$/.test(key) || device.failing_reads-- > 0) throw new Error("Refused.");
    return device.items[key] ?? null;
  },
  async setItem(key, value) {
    if (!/^[\w.-]+$/.test(key)) throw new Error("Refused.");
    device.items[key] = value;
  },
});

function follow(table) {
  if (tables.get(table.id)?.table !== table) {
    const followed = { table, views: {}, troubles: [] };
    table.on("update", ({ seq, view }) => (followed.views[seq] = view));
    table.on("error", ({ code }) => followed.troubles.push(code));
    table.on("seat_lost", () => seatsLost.push(table.id));
    tables.set(table.id, followed);
  }
  return table.id;
}

async function all(paged) {
  const items = [];
  for await (const item of paged) items.push(item);
  return items;
}

const at = (id) => tables.get(id).table;

const commands = {
  async open({ timeout, fresh_tokens, storage_key, require_storage, url, ...options }) {
    client?.close();
    const refreshToken =
      fresh_tokens && (() => fresh_tokens.shift() ?? Promise.reject(new Error()));
    const timeoutMs = timeout * 1000;
    failure = null;
    storageErrors = 0;
    client = new Client(url, {
      ...options,
      WebSocket,
      storage: storageOf(device),
      storageKey: storage_key,
      requireStorage: require_storage,
      refreshToken,
      timeoutMs,
    });
    client.on("inbox", ({ table, kind }) => news.push([table, kind]));
    client.on("storage_error", () => storageErrors++);
    client.on("error", ({ code }) => (failure = code));
    return (await client.ready()).player;
  },
  state: () => ({
    online: client.status === "online",
    closed: client.status === "closed",
    player: client.welcome?.player,
    stored: device.items,
    failure,
    news,
    now: client.now(),
    seats_lost: seatsLost,
    storage_errors: storageErrors,
  }),
  table({ table }) {
    const { views, troubles } = tables.get(table);
    const { view, you } = at(table);
    return {
      view,
      you,
      link: at(table).link,
      views,
      troubles,
      seconds_left: at(table).timeLeft() / 1000,
    };
  },
  device: (state) => void Object.assign(device, state),
  wipe() {
    client?.close();
    device = { items: {}, failing_reads: 0 };
    news.length = seatsLost.length = 0;
  },
  call({ owner, method, ordered, named: { key, ...named }, every }) {
    const target = { "": client, me: client.me }[owner] ?? at(owner);
    const name = method.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
    const answer = target[name](...ordered, named, { key });
    return every ? all(answer) : answer;
  },
  retain: ({ table }) => releases.push(at(table).retain()) - 1,
  release: ({ hold }) => releases[hold](),
  suspend: () => client.suspend(),
  resume: () => client.resume(),
  close: () => client.close(),
  rename: ({ name }, patience) => client.rename(name, patience),

  create_table: (table, patience) => client.createTable(table, patience).then(follow),
  join_table: ({ table, seat }, patience) =>
    client.joinTable(table, { seat, ...patience }).then(follow),
  quick_match: ({ seats }, patience) => client.quickMatch({ seats, ...patience }).then(follow),
  watch: ({ table }, patience) => client.watch(table, patience).then(follow),
  rematch: ({ table }, patience) => at(table).rematch(patience).then(follow),
  play: ({ table, card }, patience) => at(table).play(card, patience),
  hint: ({ table }, patience) => at(table).hint(patience),
  start: ({ table, level }, patience) => at(table).start(level, patience),
  find_players: ({ table }, patience) => at(table).findPlayers(patience),
  remove_player: ({ table, player }, patience) => at(table).removePlayer(player, patience),
  autopilot: ({ table, on, seat }, patience) => at(table).autopilot(on, { seat, ...patience }),
  emote: ({ table, emote }) => at(table).emote(emote),
  leave_table: ({ table }, patience) => at(table).leave(patience),
  unwatch: ({ table }, patience) => at(table).unwatch(patience),

  public_tables: (query) => all(client.publicTables(query)),
  snapshot: ({ table }) => client.snapshot(table),
  record: ({ table }) => client.record(table),
  profile: ({ player }) => client.profile(player),
  leaderboard: () => all(client.leaderboard()),
  recover: ({ url, code }) => Client.recover(url, code, { storage: storageOf(device) }),
  sign_in_anew: ({ url, ...proof }) => Client.signIn(url, proof, { storage: storageOf(device) }),
  me: () => client.me.profile(),
  my_tables: (query) => all(client.me.tables(query)),
  recovery_code: () => client.me.recoveryCode(),
  sign_out: () => client.me.signOut(),
  blocks: () => client.me.blocks(),
  block: ({ player }) => client.me.block(player),
  unblock: ({ player }) => client.me.unblock(player),
  report: (report) => client.me.report(report),
  export: () => client.me.export(),
  delete: () => client.me.delete(),
};

async function obey({ id, command, arguments: given }) {
  aborts.set(id, new AbortController());
  try {
    const value = await commands[command](given, { signal: aborts.get(id).signal });
    console.log(JSON.stringify({ id, value }));
  } catch (error) {
    if (error.name !== "BlackbeardError") throw error;
    const { code, field, reason, until } = error;
    console.log(JSON.stringify({ id, code, field, reason, until }));
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const order = JSON.parse(line);
  if (order.cancel) aborts.get(order.cancel).abort();
  else obey(order);
}
client?.close();
