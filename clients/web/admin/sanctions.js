// What the operator can do to a player, from their own screen or from a list.

import { h } from "../parts/dom.js";
import { action } from "./action.js";
import { ask } from "./api.js";
import { badge, isolated, time, utc } from "./parts.js";

const BAN_HOURS = { "1 hour": 1, "1 day": 24, "7 days": 168, "30 days": 720 };

export const NOTHING_STORED =
  "Nothing is stored under this id. It is mistyped, or its player has never had a seat, or was " +
  "forgotten after a year away.";

/** @param {any} player */
export const banOf = ({ until }) => [
  badge("banned", "bad"),
  ...(until ? [" until ", time(until)] : [" with no end"]),
];

/**
 * @param {any} player
 * @param {string} text
 */
const about = ({ id, name, stored }, text) => [
  stored === false && h("p", { class: "problem" }, NOTHING_STORED),
  h("p", {}, name && [h("b", {}, isolated(name)), " "], h("code", {}, id), text),
];

/**
 * @param {any} player
 * @param {string} deed
 * @param {object} [body]
 */
const post = ({ id }, deed, body) => ask("POST", `admin/players/${id}/${deed}`, body);

/** @param {any} player */
const lasting = ({ until }) => (until ? `until ${utc(until)}` : "with no end");

/** @param {any} player */
export function ban(player) {
  function question() {
    const choices = [
      player.banned && h("option", { value: "same" }, `As now: ${lasting(player)}`),
      ...Object.entries(BAN_HOURS).map(([label, value]) => h("option", { value }, label)),
      h("option", { value: "endless" }, "No end"),
    ];
    const length = h("select", { name: "length" }, choices);
    return [
      about(player, " is disconnected and kept out."),
      h("label", { class: "field" }, h("span", {}, "For how long, from now"), length),
    ];
  }

  /** @param {unknown} length */
  async function endOf(length) {
    if (length === "same") return player.until;
    if (length === "endless") return null;
    const { now } = await ask("GET", `admin/players/${player.id}`);
    return now + Number(length) * 3_600_000;
  }

  return action(player.banned ? "Change ban" : "Ban", question, async (answers) => {
    const banned = await post(player, "ban", { until: await endOf(answers.get("length")) });
    return `${player.id} is banned ${lasting(banned)}.`;
  });
}

/** @param {any} player */
export const unban = (player) =>
  action(
    "Unban",
    () => about(player, " is no longer kept out."),
    () => post(player, "unban").then(() => `The ban on ${player.id} has ended.`),
  );

/** @param {any} player */
export const erase = (player) =>
  action(
    "Erase",
    () => about(player, " loses their name, history, rating and tokens. It cannot be undone."),
    () => post(player, "erase").then(() => `${player.id} has been erased.`),
  );

/** @param {any} player */
export const closeReports = (player) =>
  action(
    "Close reports",
    () => about(player, " leaves the list of reports. The reports stay on their own screen."),
    () => post(player, "reports/close").then(() => `The reports about ${player.id} are closed.`),
  );
