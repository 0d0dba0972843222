// Who this browser is: a guest, and at a lobby's table whoever its seat link names.

import { Client } from "../js/src/index.js";
import { showLinkStatus } from "./parts/notices.js";

const SERVER = new URL(".", location.href).href;
const NAME = "blackbeard.name";

const browserStore = tolerant(() => localStorage);
const tabStore = tolerant(() => sessionStorage);

/** The name that the player chose, if they have. */
export const chosenName = () => browserStore.getItem(NAME) ?? "";

export const guest = connect({
  name: chosenName() || undefined,
  storage: browserStore,
  refreshToken: () => null,
});

/** @param {string} name Empty keeps the name that the server gave. */
export async function chooseName(name) {
  if (!name) return;
  if (name !== (await guest.ready()).player.name) await guest.rename(name);
  browserStore.setItem(NAME, name);
}

/**
 * @param {string} table
 * @param {string} token
 */
export function keepSeatToken(table, token) {
  tabStore.setItem(`blackbeard.seat.${table}`, token);
}

/**
 * A client for the seat that a lobby gave this tab at that table, if it gave one.
 * @param {string} table
 * @param {AbortSignal} signal Closes the client.
 */
export function seatClient(table, signal) {
  const token = tabStore.getItem(`blackbeard.seat.${table}`);
  if (!token) return null;
  const client = connect({ token }, signal);
  signal.addEventListener("abort", () => client.close());
  return client;
}

/**
 * @param {ConstructorParameters<typeof Client>[1]} options
 * @param {AbortSignal} [signal]
 */
function connect(options, signal) {
  const client = new Client(SERVER, options);
  client.on("status", (status) => showLinkStatus(client, status));
  addEventListener("online", () => client.resume(), { signal });
  addEventListener("visibilitychange", () => document.hidden || client.resume(), { signal });
  return client;
}

/**
 * Storage that falls back on memory where the browser forbids it, or it is full.
 * @param {() => Storage} storage
 */
function tolerant(storage) {
  /** @type {Map<string, string>} */
  const memory = new Map();
  return {
    /** @param {string} key */
    getItem(key) {
      try {
        return memory.get(key) ?? storage().getItem(key);
      } catch {
        return null;
      }
    },
    /** @type {(key: string, value: string) => void} */
    setItem(key, value) {
      try {
        storage().setItem(key, value);
      } catch {
        memory.set(key, value);
      }
    },
  };
}
