/** @import { BlackbeardError, Client, Table } from "../../js/src/index.js" */
/** @import { Route } from "../routes.js" */
/** @import { Scene } from "../table/scenes.js" */
/** @import { Exit } from "./exit.js" */
import { tellParent } from "../device/frame.js";
import { notifyOfTurn } from "../device/notifications.js";
import { sound } from "../device/sounds.js";
import { keepEvidence, keepReturnUrl, releaseSeatToken } from "../device/tables.js";
import { closeDialog } from "../parts/dialog.js";
import { setTitle, toast } from "../parts/notices.js";
import { guest, seatClient } from "../player.js";
import { currentRoute } from "../routes.js";
import { isMyTurn } from "../table/advice.js";
import { Director } from "../table/director.js";
import { gameScreen } from "../table/game.js";
import { explain } from "../text/errors.js";
import { t } from "../text/text.js";
import { exitFrom } from "./exit.js";
import { lessonAt } from "./lessons.js";
import { resultScreen } from "./result.js";
import { every, show, showFailure, showLoading } from "./screen.js";
import { waitingRoom } from "./waiting-room.js";

/**
 * @typedef {object} Visit One stay at a table.
 * @property {Client} client
 * @property {Table} table
 * @property {Exit} exit
 * @property {boolean} lobbySeat Whether the player came by a lobby's seat link.
 * @property {boolean} watching Whether they came to watch, rather than for a seat.
 * @property {ReturnType<typeof lessonAt>} lesson
 * @property {AbortSignal} signal
 */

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
 * @param {Route} route
 * @param {AbortSignal} signal
 */
export async function tableScreen(route, signal) {
  const id = route.table;
  const reserved = seatClient(id, signal);
  const client = reserved ?? guest();
  const lobbySeat = Boolean(reserved);
  showLoading(exitFrom(id).link());

  /** @param {unknown} error */
  function fail(error) {
    if (signal.aborted) return;
    releaseSeatToken(id);
    closeDialog();
    showFailure(error, exitFrom(id).link("primary"));
  }

  /** It comes over HTTP, so it is known even if the seat link is refused. */
  async function findExit() {
    const { return_url } = await client.snapshot(id, { signal });
    if (return_url) keepReturnUrl(id, return_url);
  }

  const [entry, found] = await Promise.allSettled([
    reserved ? reserved.joinTable(id, { signal }) : client.watch(id, { signal }),
    route.watch || findExit(),
  ]);
  if (entry.status === "rejected") return fail(entry.reason);
  // The entry waits for a server that is away, and the snapshot does not.
  if (found.status === "rejected") await findExit().catch(() => {});
  const table = entry.value;
  const exit = exitFrom(id);
  const lesson = lessonAt(client, table, route.lesson);
  const depart = () => reserved || stopWatching(table, Boolean(lesson));
  if (signal.aborted) return depart();
  signal.addEventListener("abort", depart);
  follow({ client, table, exit, lobbySeat, watching: route.watch, lesson, signal }, fail);
}

/**
 * The seat is kept, except in a quick match that has not begun, or in a lesson.
 * @param {Table} table
 * @param {boolean} learning
 */
function stopWatching(table, learning) {
  if (currentRoute().table === table.id) return;
  const { view, you } = table;
  const searching = view.starts_at !== null && view.seats.some(({ player }) => !player);
  (you && (searching || learning) ? table.leave() : table.unwatch()).catch(() => {});
}

/**
 * @param {Visit} visit
 * @param {(error: BlackbeardError) => void} fail
 */
function follow(visit, fail) {
  const { client, table, signal } = visit;
  /** @type {Phase | undefined} */
  let phase;
  let status = "";
  const director = new Director(table, signal, (scene) => {
    if (!phase || scene.view.status !== status) {
      if (phase && scene.view.status === "ended") sound("end");
      status = scene.view.status;
      phase = phaseFor(status, visit, () => director.skip());
      closeDialog();
      show(phase.element);
      keepEvidence(table);
      if (status === "playing") tellParent("started", table.id);
      if (status === "ended") {
        tellParent("ended", table.id);
        releaseSeatToken(table.id);
      }
    }
    phase.show(scene);
    phase.tick?.();
  });

  /** @type {number | undefined} */
  let cued;
  function cueTurn() {
    const turn = isMyTurn(table) ? table.view.turn?.number : undefined;
    setTitle(turn === undefined ? undefined : `● ${t("turn.yours")}`);
    if (turn !== undefined && turn !== cued) notifyOfTurn(table.id);
    cued = turn;
  }

  const stops = [
    table.on("update", cueTurn),
    table.on("error", (error) =>
      error.code === "table_not_found" ? fail(error) : toast(explain(error)),
    ),
    client.on("error", fail),
  ];
  signal.addEventListener("abort", () => stops.forEach((stop) => stop()));
  every(TICK_MS, signal, () => phase?.tick?.());
  addEventListener(
    "keydown",
    (event) => document.querySelector("dialog[open]") || phase?.press?.(event),
    { signal },
  );
  tellParent("ready", table.id);
  director.begin();
  cueTurn();
}

/**
 * @param {string} status
 * @param {Visit} visit
 * @param {() => void} skip
 * @returns {Phase}
 */
function phaseFor(status, visit, skip) {
  if (status === "waiting") return waitingRoom(visit);
  return status === "ended" ? resultScreen(visit) : gameScreen(visit, skip);
}
