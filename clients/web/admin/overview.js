/** @import { Screen } from "./parts.js" */
import { h } from "../parts/dom.js";
import { ask } from "./api.js";
import { badge, grid, isolated, link, panel, time } from "./parts.js";

/** @returns {Promise<Screen>} */
export async function overview() {
  const { nodes, tables, lobbies } = await ask("GET", "admin/overview");
  const counts = Object.entries(tables).map(([status, count]) =>
    link({ tables: status }, [h("b", {}, count.toLocaleString("en")), " ", status]),
  );
  const nodeColumns = ["Node", "State", "Version", "Host", "Watched tables", "Started"];
  const lobbyColumns = ["Lobby", "Webhook", "Unsent", "Last error", "Paused until"];
  const noLobby = "None. Add one with “blackbeard lobby add”.";
  return {
    title: "Overview",
    panels: [
      panel("Tables", h("div", { class: "counts" }, counts)),
      panel("Nodes", grid("Each node", nodeColumns, nodes.map(nodeRow))),
      panel("Lobbies", grid("Each lobby", lobbyColumns, lobbies.map(lobbyRow), noLobby)),
    ],
  };
}

/** @param {any} node */
const nodeRow = (node) => [
  h("code", {}, node.id),
  stateOf(node),
  node.version ?? "not reported",
  node.host,
  node.tables,
  time(node.started_at),
];

/** @param {any} node */
function stateOf(node) {
  if (!node.alive) return [badge("silent", "bad"), " since ", time(node.seen_at)];
  if (node.overloaded) return badge("overloaded", "bad");
  return node.draining ? badge("draining") : badge("up", "good");
}

/** @param {any} lobby */
const lobbyRow = (lobby) => [
  isolated(lobby.name),
  lobby.webhook ?? "none",
  lobby.unsent,
  lobby.error && [badge(lobby.error, lobby.unsent ? "bad" : ""), " ", time(lobby.error_at)],
  time(lobby.paused_until),
];
