// node boardgame.js PORT [patches]

import { createRequire } from "node:module";

import { legalCards, mayPlay, newGame, play, seatToPlay } from "./rules.js";

// boardgame.io's server is CommonJS, and Immer's two builds cannot read each other's drafts.
const require = createRequire(import.meta.url);
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");
const { original } = require("immer");

const [port, style] = process.argv.slice(2);

const blackbeard = {
  name: "blackbeard",
  disableUndo: true,
  deltaState: style === "patches",
  setup: newGame,
  // The move checks whose turn it is: ending a turn through the framework costs more.
  turn: { activePlayers: ActivePlayers.ALL },
  moves: {
    play({ G, playerID }, card) {
      const game = original(G); // Reading the draft would make a proxy for each array.
      return mayPlay(game, Number(playerID), card) ? play(game, card) : INVALID_MOVE;
    },
  },
  playerView({ G, playerID }) {
    const { hands, round, leader, trick, points, totals } = G;
    const legal = playerID === String(seatToPlay(G)) ? legalCards(G) : [];
    return { round, leader, trick, points, totals, hand: hands[playerID], legal };
  },
};

process.on("SIGUSR2", () => globalThis.gc());
const address = { port: Number(port), host: "127.0.0.1", backlog: 4096 };
await Server({ games: [blackbeard], origins: false }).run({ port: address });
