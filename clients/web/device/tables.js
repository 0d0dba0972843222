// What this device remembers of its latest tables.

/** @import { Table } from "../../js/src/index.js" */
import { device, tab } from "./storage.js";

/**
 * @typedef {object} Note
 * @property {string} [token] From a lobby's seat link.
 * @property {string} [returnUrl] For when the table itself has expired.
 * @property {string} [seedHash] As first seen.
 * @property {number} [seenInRound] When that was; 0 is before the first deal.
 * @property {string} [entropy] As first sent.
 * @property {boolean} [endSeen] The player saw it end, or left it, so that its end is no news.
 */

const TABLES_KEPT = 200;

/** @returns {Map<string, Note>} Oldest first. */
function notes() {
  try {
    return new Map(JSON.parse(device.get("tables") ?? "[]"));
  } catch {
    return new Map();
  }
}

/** @param {string} id */
export const noteOn = (id) => notes().get(id) ?? {};

/**
 * @param {string} id
 * @param {Note} fields
 */
function amend(id, fields) {
  const all = notes();
  all.set(id, { ...all.get(id), ...fields });
  device.set("tables", JSON.stringify([...all].slice(-TABLES_KEPT)));
}

/**
 * @param {string} id
 * @param {string} token
 * @param {boolean} [watching] A spectator's is for this tab alone, and displaces no seat's.
 */
export function keepSeatToken(id, token, watching) {
  tab.set(`seat.${id}`, token);
  if (!watching) amend(id, { token });
}

/**
 * Keeps a lobby's token for this tab alone.
 * @param {string} name A table's id, or what a route names with `as`.
 * @param {string} token
 */
export const lendSeatToken = (name, token) => tab.set(`seat.${name}`, token);

/**
 * A tab's own link comes first, so that two tabs can hold two seats at one table.
 * @param {string} id
 */
export const seatToken = (id) => tab.get(`seat.${id}`) ?? noteOn(id).token;

/**
 * Leaves the token to this tab alone, once the seat is of no more use: the device may be shared.
 * @param {string} id
 */
export function releaseSeatToken(id) {
  if (!noteOn(id).token) return;
  tab.set(`seat.${id}`, seatToken(id) ?? null);
  amend(id, { token: undefined });
}

/**
 * @param {string} id
 * @param {string} returnUrl
 */
export const keepReturnUrl = (id, returnUrl) => amend(id, { returnUrl });

/**
 * @param {string} id
 * @param {boolean} [endSeen] False for a player who is back in the game.
 */
export const noteEndSeen = (id, endSeen = true) => amend(id, { endSeen });

/**
 * Keeps what a player needs to check the deals afterwards.
 * @param {Table} table
 */
export function keepEvidence({ id, view, entropy }) {
  const note = noteOn(id);
  if (!note.seedHash && view.status !== "ended")
    amend(id, { seedHash: view.seed_hash, seenInRound: view.round });
  if (!note.entropy && entropy && view.status !== "ended") amend(id, { entropy });
}
