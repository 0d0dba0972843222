// Plays a game against three bots: node examples/bot.js http://localhost:8000

import { Client } from "../src/index.js";

const WebSocket = globalThis.WebSocket ?? (await import("ws")).WebSocket;
const client = new Client(process.argv[2], { name: "Parrot", WebSocket });
await client.ready();
const table = await client.createTable({
  seats: 4,
  bots: ["easy", "easy", "easy"],
  options: { rounds: 1, bot_delay_ms: 0 },
});

function act() {
  const card = table.you?.legal[0];
  if (card) table.play(card).catch((error) => table.view.result || console.warn(error.message));
  if (table.view.result) {
    console.log("Totals:", table.view.totals.join(" "));
    client.close();
  }
}
table.on("update", act);
act();
