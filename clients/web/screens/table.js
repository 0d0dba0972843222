/** @import { BlackbeardError, Client, Table } from "../../js/src/index.js" */
/** @import { Route } from "../routes.js" */
/** @import { Scene } from "../table/scenes.js" */
/** @import { Exit } from "./exit.js" */
import { tellParent } from "../device/frame.js";
import { clearNotifications, notifyOfTurn } from "../device/notifications.js";
import { sound } from "../device/sounds.js";
import { keepEvidence, keepReturnUrl, noteEndSeen, releaseSeatToken } from "../device/tables.js";
import { offerReminders } from "../home/reminder.js";
import { closeDialog } from "../parts/dialog.js";
import { setTitle, toast } from "../parts/notices.js";
import { guest, seatClient } from "../player.js";
import { currentRoute, tableRoute } from "../routes.js";
import { isMyTurn } from "../table/advice.js";
import { Director } from "../table/director.js";
import { gameScreen } from "../table/game.js";
import { explain } from "../text/errors.js";
import { t } from "../text/text.js";
import { exitFrom } from "./exit.js";
import { lessonAt } from "./lessons.js";
import { awaitStart } from "./rematch.js";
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

  const finding = route.watch && !reserved ? undefined : findExit();
  // Once the game has begun, a table without spectators no longer tells.
  const joining = reserved && !route.watch;
  if (joining) await finding?.catch(() => {});
  const [entry, found] = await Promise.allSettled([
    joining ? client.joinTable(id, { signal }) : client.watch(id, { signal }),
    finding,
  ]);
  if (entry.status === "rejected") return fail(entry.reason);
  // The entry waits for a server that is away, and the snapshot does not.
  if (found.status === "rejected") await findExit().catch(() => {});
  const table = entry.value;
  const exit = exitFrom(id);
  const lesson = lessonAt(client, table);
  const depart = () => reserved || stopWatching(client, table, Boolean(lesson));
  const earlier = await gameBefore(client, table, signal);
  if (signal.aborted) return depart();
  if (earlier) {
    if (table.you) awaitStart(table, earlier);
    return location.replace(tableRoute(earlier));
  }
  signal.addEventListener("abort", depart);
  follow({ client, table, exit, lobbySeat, watching: route.watch, lesson, signal }, fail);
}

/**
 * A rematch gathers at the result of its game. This gives that, if the player was in it.
 * @param {Client} client
 * @param {Table} table
 * @param {AbortSignal} signal
 */
async function gameBefore(client, table, signal) {
  const of = table.view.waiting?.rematch?.of;
  const game = of && (await client.watch(of, { signal }).catch(() => null));
  if (!game) return null;
  if (game.you && game.view.rematch === table.id && table.view.status === "waiting") return of;
  game.unwatch().catch(() => {});
  return null;
}

/**
 * The seat is kept, except in a quick match that has not begun, or in a lesson that is done.
 * @param {Client} client
 * @param {Table} table
 * @param {boolean} learning
 */
function stopWatching(client, table, learning) {
  if (currentRoute().table === table.id) return;
  const { view, you } = table;
  const searching = view.starts_at !== null && view.seats.some(({ player }) => !player);
  if (you && (searching || (learning && view.last_trick))) {
    noteEndSeen(table.id);
    table.leave().catch(() => {});
  } else {
    table.unwatch().catch(() => {});
    offerReminders(client, table).catch(() => {});
  }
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
      if (table.you) noteEndSeen(table.id, status === "ended");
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
    // A spectator's watch is forbidden when a game that takes none begins.
    table.on("error", (error) =>
      ["table_not_found", "forbidden"].includes(error.code) ? fail(error) : toast(explain(error)),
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
  addEventListener("visibilitychange", () => clearNotifications(table.id), { signal });
  clearNotifications(table.id);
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
