// A lobby with no cast, typed only by what openapi-typescript makes of /v1/openapi.json:
//
//   npx openapi-typescript http://127.0.0.1:8000/v1/openapi.json -o blackbeard.d.ts
//
// It seats two users, bans one, and prints what it learns.
import createClient from "openapi-fetch";
import type { components, paths, webhooks } from "./blackbeard.js";

type Problem = components["schemas"]["Problem"];
type Notice = webhooks[keyof webhooks]["post"]["requestBody"]["content"]["application/json"];

const [baseUrl, key] = process.argv.slice(2);
const blackbeard = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${key}` } });

async function ok<Data>(request: Promise<{ data?: Data; error?: Problem }>): Promise<Data> {
  const { data, error } = await request;
  if (data === undefined) throw new Error(`${error?.code}: ${error?.message}`);
  return data;
}

function describe(notice: Notice): string {
  switch (notice.type) {
    case "table_started":
      return `started with ${notice.seats.length}`;
    case "turn_waiting":
      return `call ${notice.player.external_id}`;
    case "table_ended":
      return `${notice.result.cause}, ${notice.seats.filter((seat) => seat.no_show).length} absent`;
    default:
      return `${notice.type} at ${notice.table}, with ${JSON.stringify(notice.metadata)}`;
  }
}

const anne = { id: "41", name: "Anne" };
const mary = { id: "42", name: "Mary" };

const { player } = await ok(blackbeard.POST("/v1/tokens", { body: { player: anne } }));
const { table, seats } = await ok(
  blackbeard.POST("/v1/tables", {
    params: { header: { "Idempotency-Key": "match-17" } },
    body: {
      seats: [{ player: anne }, { player: mary }, { bot: "easy" }],
      options: { rounds: 1 },
      metadata: { match: 17 },
      when_deserted: "play_on",
    },
  }),
);
const links = seats.flatMap((seat) => ("url" in seat ? [seat.url] : []));
const params = { path: { table } };
const snapshot = await ok(blackbeard.GET("/v1/tables/{table}", { params }));
const page = await ok(blackbeard.GET("/v1/tables", { params: { query: { user: mary.id } } }));

await ok(blackbeard.DELETE("/v1/tables/{table}", { params }));
const record = await ok(blackbeard.GET("/v1/tables/{table}/record", { params }));
const timeline = await ok(blackbeard.GET("/v1/tables/{table}/timeline", { params }));

const ban = await ok(blackbeard.POST("/v1/users/ban", { body: { id: mary.id } }));
const { error } = await blackbeard.POST("/v1/tokens", { body: { player: mary } });

let feed = await ok(blackbeard.GET("/v1/feed"));
while (!feed.items.length) {
  feed = await ok(blackbeard.GET("/v1/feed", { params: { query: { after: feed.next } } }));
}

// @ts-expect-error The types refuse what the server would.
const unknownLevel: components["schemas"]["SeatRequest"] = { bot: "expert" };

console.log(
  JSON.stringify({
    user: player.external_id,
    links: links.length,
    metadata: snapshot.metadata,
    listed: page.tables.map((each) => each.view.seats.map((seat) => seat.player?.external_id)),
    recorded: record.seats.map((seat) => seat.player?.external_id),
    timeline: timeline.items.map((item) => item.type),
    ban: [ban.banned, error?.code],
    notices: feed.items.map(describe),
  }),
);
