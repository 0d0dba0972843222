// node colyseus.js PORT
//
// Plain messages, one a seat for each card. State synchronisation would wait for the next patch
// and filter a view for each seat.

import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";

import { legalCards, mayPlay, newGame, play, seatToPlay } from "./rules.js";

const PLAY = 0;
const UPDATE = 1;

class Table extends Room {
  maxClients = 4;
  game = newGame();

  onCreate() {
    this.patchRate = 3_600_000; // There is no state to patch, and null would start a faster timer.
    this.onMessage(PLAY, (client, card) => this.play(client, card));
  }

  onJoin() {
    if (this.clients.length === this.maxClients) this.deal({});
  }

  play(client, card) {
    const seat = this.clients.indexOf(client);
    if (!mayPlay(this.game, seat, card)) return client.error(400, "You may not play that card.");
    const { round } = this.game;
    const game = (this.game = play(this.game, card));
    const news = { seat, card, next: seatToPlay(game) };
    if (game.round !== round) return this.deal(news);
    if (game.trick.length === 0) news.points = game.points;
    const next = this.clients[news.next];
    this.broadcast(UPDATE, news, { except: next });
    next.send(UPDATE, { ...news, legal: legalCards(game) });
  }

  deal(news) {
    const { round, totals, hands, leader } = this.game;
    this.clients.forEach((client, seat) => {
      const legal = seat === leader ? hands[seat] : [];
      client.send(UPDATE, { ...news, round, totals, hand: hands[seat], legal });
    });
  }
}

process.on("SIGUSR2", () => globalThis.gc());
// It pings as seldom as Blackbeard does. Its default is every three seconds.
const transport = new WebSocketTransport({ pingInterval: 15_000 });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("blackbeard", Table);
await server.listen(Number(process.argv[2]), "127.0.0.1", 4096);
