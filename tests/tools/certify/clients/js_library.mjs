// The JavaScript library, as `blackbeard certify` runs a client.

import { createRequire } from "node:module";

// An argument names another copy of it, such as a release's.
const { Client } = await import(process.argv[2] ?? "../../../../clients/js/src/index.js");

const requireBesideTheLibrary = createRequire(new URL("../../../../clients/js/", import.meta.url));
const WebSocket = globalThis.WebSocket ?? requireBesideTheLibrary("ws");

const client = new Client(process.env.BLACKBEARD_URL, { WebSocket, timeoutMs: 4000 });
const table = await client.joinTable(process.env.BLACKBEARD_TABLE);

function act() {
  const card = table.you.legal[0];
  if (card) table.play(card).catch((error) => console.warn(error.message));
  if (!table.view.result) return;
  console.log(JSON.stringify(table.view));
  process.exit(0);
}
table.on("update", act);
act();
