// Friends, those who want to be, and the people of the last games.

/** @import { BlackbeardError, Client, Table } from "../../js/src/index.js" */
/** @import { Player } from "../../js/src/protocol.js" */
/** @import { Action, Call } from "../parts/controls.js" */
/** @import { Child } from "../parts/dom.js" */
/** @import { Route } from "../routes.js" */
import { keepSeatToken } from "../device/tables.js";
import { button, tool } from "../parts/controls.js";
import { confirm, thenClose } from "../parts/dialog.js";
import { fill, h, refill } from "../parts/dom.js";
import { about } from "../parts/lists.js";
import { announce, toast } from "../parts/notices.js";
import { go, tableRoute } from "../routes.js";
import { every, panel } from "../screens/screen.js";
import { Worded } from "../text/errors.js";
import { t as common } from "../text/text.js";
import { viewerOf } from "../viewer.js";
import { face, nameOf } from "./faces.js";
import { known, t } from "./text.js";

/** No message tells of a request. */
const REFRESH_MS = 15_000;

/** @type {Set<string>} Each is a table and a player, as the server does not tell who is invited. */
const invited = new Set();

/** @type {(table: Table, player: Player) => boolean} */
export const isInvited = (table, player) => invited.has(`${table.id} ${player.id}`);

/** @type {(table: Table, player: Player, call: Call) => Promise<void>} */
export async function invite(table, player, call) {
  await table.invite(player.id, call);
  invited.add(`${table.id} ${player.id}`);
}

/**
 * @param {Player} player
 * @param {Child} note
 * @param {Child[]} actions
 */
export const personRow = (player, note, ...actions) =>
  h("li", {}, face(player), about(h("bdi", {}, nameOf(player)), note), actions);

/**
 * A button among many alike, which tells a screen reader whom it is for.
 * @param {"add" | "accept" | "play" | "invite"} what
 * @param {Player} player
 * @param {Action} action
 */
export function buttonFor(what, player, action) {
  const element = button(t(`friends.${what}`), action);
  element.setAttribute("aria-label", `${t(`friends.${what}`)}: ${nameOf(player)}`);
  return element;
}

/** @param {BlackbeardError} error */
export function refusal(error) {
  const words = known(`friends.refusal.${error.reason}`);
  return words ? new Worded(words) : error;
}

/** @type {(client: Client, player: Player, call: Call) => Promise<void>} */
const befriend = (client, { id }, call) =>
  client.me.addFriend(id, call).catch((error) => {
    throw refusal(error);
  });

/**
 * For the dialog about a player at a table.
 * @param {Client} client
 * @param {Player} player
 * @param {HTMLElement} place
 */
export async function offerFriendship(client, player, place) {
  const lists = await client.me.friends();
  /** @param {Player[]} list */
  const among = (list) => list.some(({ id }) => id === player.id);
  if (among(lists.friends) || among(lists.asked)) {
    const state = t(among(lists.friends) ? "friends.are" : "friends.asked");
    return void fill(place, h("p", { role: "status" }, state));
  }
  /** @param {Call} call */
  const add = (call) =>
    befriend(client, player, call).then(() => offerFriendship(client, player, place));
  fill(place, button(t(among(lists.asking) ? "friends.acceptLong" : "friends.addLong"), add));
}

/**
 * @param {Route} route
 * @param {AbortSignal} signal
 */
export async function friendsScreen(route, signal) {
  const viewer = viewerOf(route, signal);
  const { client, token } = viewer;
  const panels = h("div", { class: "stack people", tabindex: -1 });

  /** @type {(request: Action, done: string) => Action} */
  const act = (request, done) => async (call) => {
    await request(call);
    await refresh();
    announce(done);
    panels.focus({ preventScroll: true }); // The button that was pressed is gone.
  };
  /** @type {(what: "add" | "accept", player: Player) => HTMLElement} */
  const adding = (what, player) => {
    const done = t(what === "add" ? "friends.asked" : "friends.are");
    return buttonFor(
      what,
      player,
      act((call) => befriend(client, player, call), done),
    );
  };
  /** @type {(what: "decline" | "withdraw" | "remove", player: Player) => HTMLElement} */
  function dropping(what, player) {
    const title = t(`friends.${what}`, { name: nameOf(player) });
    /** @param {Call} call */
    const request = (call) => client.me.removeFriend(player.id, call);
    if (what !== "remove") return tool("close", title, act(request, t("friends.removed")));
    const words = { title, text: t("friends.remove.text"), yes: t("friends.remove.yes") };
    const remove = act(thenClose(request), t("friends.removed"));
    return tool("close", title, () => confirm(words, remove));
  }
  /** @param {Player} player */
  const playing = (player) =>
    buttonFor("play", player, async (call) => {
      const table = await client.createTable({ seats: 4 }, call);
      // The waiting room can invite them again.
      const sent = await invite(table, player, call).then(
        () => t("friends.invitedOne", { name: nameOf(player) }),
        () => t("friends.notInvited"),
      );
      if (token) keepSeatToken(table.id, token);
      go(tableRoute(table.id));
      toast(sent);
    });

  /** @type {(title: string, rows: HTMLElement[], empty?: string) => HTMLElement | null} */
  function listed(title, rows, empty) {
    if (rows.length) return panel(title, h("ul", { class: "list" }, rows));
    return empty ? panel(title, h("p", { class: "muted" }, empty)) : null;
  }

  async function refresh() {
    const [{ friends, asked, asking }, recent] = await Promise.all([
      client.me.friends({ signal }),
      client.me.recent({ signal }),
    ]);
    const listedAbove = new Set([...friends, ...asked, ...asking].map(({ id }) => id));
    const strangers = recent.filter(({ id }) => !listedAbove.has(id));
    refill(panels, [friends, asked, asking, strangers], () => [
      listed(
        t("friends.asking"),
        asking.map((one) => personRow(one, null, adding("accept", one), dropping("decline", one))),
      ),
      listed(
        t("friends.mine"),
        [
          ...friends.map((one) => personRow(one, null, playing(one), dropping("remove", one))),
          ...asked.map((one) => personRow(one, t("friends.asked"), dropping("withdraw", one))),
        ],
        t("friends.none"),
      ),
      listed(
        t("friends.recent"),
        strangers.map((one) => personRow(one, null, adding("add", one))),
        recent.length ? undefined : t("friends.recent.none"),
      ),
    ]);
  }

  await client.ready({ signal });
  await refresh();
  every(REFRESH_MS, signal, () => document.hidden || refresh().catch(() => {}));
  viewer.show(common("friends"), [panels]);
}
