// The guest's token, and the cookie that brings it back when the browser has cleared its storage.

/** @import { BlackbeardError } from "../../js/src/index.js" */
/** @import { Welcome } from "../../js/src/protocol.js" */
import { addresses } from "../../js/src/address.js";
import { Client } from "../../js/src/index.js";
import { pause } from "../../js/src/patience.js";
import { TokenStore } from "../../js/src/token-store.js";
import { SERVER } from "../routes.js";
import { framed } from "./frame.js";
import { device } from "./storage.js";

const RETRY_MS = 2000;
const NO_COOKIE = ["invalid_token", "forbidden", "not_found"];

/** The library is to see the failure where the browser forbids storage. */
export const tokenStorage = {
  /** @type {Storage["getItem"]} */
  getItem: (key) => localStorage.getItem(key),
  /** @type {Storage["setItem"]} */
  setItem: (key, value) => localStorage.setItem(key, value),
};

/**
 * Storage that asks the cookie before it admits to having no token, and notes whose token it has.
 * @param {() => Welcome | null | undefined} welcome The guest's newest.
 */
export function guestStorage(welcome) {
  const restored = restore();
  return {
    /** @param {string} key */
    getItem: (key) => restored.then((unstored) => unstored ?? tokenStorage.getItem(key)),
    /** @type {Storage["setItem"]} */
    setItem(key, token) {
      tokenStorage.setItem(key, token);
      const newest = welcome();
      if (newest?.token === token) device.set("guest", newest.player.id);
    },
  };
}

const newStore = () => new TokenStore(addresses(SERVER).socket, { storage: tokenStorage });

/** Stores the cookie's token if there is no other, or gives it if it cannot be stored. */
async function restore() {
  const store = newStore();
  if (await store.unseen()) return null;
  device.set("guest", null);
  // Without a clear answer, a new guest would take the cookie from the old one.
  for (;;) {
    try {
      const token = await tokenFromCookie();
      if (!token) return null;
      await store.renew(token);
      return (await newStore().unseen()) ? null : token;
    } catch (error) {
      await pause(/** @type {BlackbeardError} */ (error).retryAfterMs ?? RETRY_MS);
    }
  }
}

/** Null if there is no good cookie, as in another site's frame. It throws if that is not known. */
export async function tokenFromCookie() {
  try {
    return (await Client.restoreSession(SERVER)).token;
  } catch (error) {
    if (NO_COOKIE.includes(/** @type {BlackbeardError} */ (error).code)) return null;
    throw error;
  }
}

/** @param {Client} client */
export const keepCookie = async (client) => framed || client.me.keepSession();
