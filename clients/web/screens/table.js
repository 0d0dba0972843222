/** @import { Client, Table } from "../../js/src/index.js" */
/** @import { Scene } from "../table/scenes.js" */
import { closeDialog } from "../parts/dialog.js";
import { setTitle, toast } from "../parts/notices.js";
import { guest, seatClient } from "../player.js";
import { currentRoute } from "../routes.js";
import { Director } from "../table/director.js";
import { gameScreen } from "../table/game.js";
import { explain } from "../words.js";
import { resultScreen } from "./result.js";
import { every, show, showFailure } from "./screen.js";
import { waitingRoom } from "./waiting-room.js";

/**
 * @typedef {object} Phase The screen for one status of a table.
 * @property {HTMLElement} element
 * @property {(scene: Scene) => void} show
 * @property {() => void} [tick] Moves its countdown on.
 * @property {(event: KeyboardEvent) => void} [press] Takes keys while no dialog is open.
 */

const TICK_MS = 200;

/**
 * Follows a table from its waiting room to its result.
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function tableScreen(id, signal) {
  const reserved = seatClient(id, signal);
  const client = reserved ?? guest;
  const table = await (reserved ? reserved.joinTable(id) : guest.watch(id));
  const stopWatching = () => {
    if (!reserved && currentRoute().table !== id) table.unwatch().catch(() => {});
  };
  if (signal.aborted) return stopWatching();

  /** @type {Phase | undefined} */
  let phase;
  let status = "";
  const director = new Director(table, signal, (scene) => {
    if (!phase || scene.view.status !== status) {
      status = scene.view.status;
      phase = phaseFor(status, client, table, () => director.skip());
      closeDialog();
      show(phase.element);
    }
    phase.show(scene);
    phase.tick?.();
  });
  const cueTurn = () => setTitle(table.you?.legal.length ? "● Your turn" : undefined);
  const stops = [
    table.on("update", cueTurn),
    table.on("error", (error) =>
      error.code === "table_not_found" ? showFailure(error) : toast(explain(error)),
    ),
    client.on("error", showFailure),
    stopWatching,
  ];
  signal.addEventListener("abort", () => stops.forEach((stop) => stop()));
  every(TICK_MS, signal, () => phase?.tick?.());
  addEventListener(
    "keydown",
    (event) => document.querySelector("dialog[open]") || phase?.press?.(event),
    { signal },
  );
  director.begin();
  cueTurn();
}

/**
 * @param {string} status
 * @param {Client} client
 * @param {Table} table
 * @param {() => void} skip
 * @returns {Phase}
 */
function phaseFor(status, client, table, skip) {
  if (status === "waiting") return waitingRoom(client, table);
  if (status === "ended") return resultScreen(table, client === guest);
  return gameScreen(table, skip);
}
