import { BlackbeardError } from "./error.js";
import { pause } from "./patience.js";

/**
 * @typedef {object} TokenStorage `localStorage` fits, and so does a phone's secure store.
 * @property {(key: string) => string | null | Promise<string | null>} getItem
 * @property {(key: string, value: string) => unknown} setItem
 */

const READS = 3;
const READ_PAUSE_MS = 100;

/** @param {"read" | "written"} done */
export const storageError = (done) =>
  new BlackbeardError({ code: "storage_error", message: `The token cannot be ${done}.` });

/** The token on the device. Storage may be locked, full or forbidden, and shared with other tabs. */
export class TokenStore {
  /** Set while the storage has never been read, and so may hold a player who is not known here. */
  unread = false;
  #everRead = false;
  #storage;
  #troubled;
  /** The key to write, then those that may hold an earlier token. */
  #keys;
  /** @type {string | null} What this client last read or wrote there. */
  #seen = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {string} socket The server's websocket address.
   * @param {{ storage?: TokenStorage, storageKey?: string }} options
   * @param {(error: BlackbeardError) => void} [troubled]
   */
  constructor(socket, { storage, storageKey }, troubled) {
    const released = `blackbeard.token.${socket}`;
    // Secure stores take only letters, digits, ".", "-" and "_" in a key.
    const plain = released.replace(
      /[^a-z0-9.-]/gi,
      (sign) => `_${sign.charCodeAt(0).toString(16)}`,
    );
    this.#storage = storage;
    this.#troubled = troubled;
    this.#keys = [...(storageKey ? [storageKey] : []), plain, released];
  }

  /** The stored token, if it can be read and this client has not seen it before; else null. */
  unseen() {
    return this.#inTurn(async () => {
      const stored = await this.#read(READS);
      this.#everRead ||= stored !== undefined;
      this.unread = !this.#everRead;
      if (stored === undefined) this.#troubled?.(storageError("read"));
      if (stored === undefined || stored === this.#seen) return null;
      return (this.#seen = stored);
    });
  }

  /**
   * Stores a token, unless that would overwrite one that this client has not seen.
   * @param {string} token
   */
  renew(token) {
    return this.#inTurn(async () => {
      if (!this.unread && (await this.#read(1)) === this.#seen) await this.#write(token);
    });
  }

  /** @param {string} token */
  replace(token) {
    return this.#inTurn(async () => this.unread || this.#write(token));
  }

  clear() {
    return this.#inTurn(async () => {
      if (!this.unread) for (const key of this.#keys) await this.#write("", key);
    });
  }

  /**
   * @template Value
   * @param {() => Promise<Value>} step
   */
  #inTurn(step) {
    const done = this.#queue.then(step);
    this.#queue = done;
    return done;
  }

  /**
   * Gives undefined if there is no telling what is stored.
   * @param {number} oldKeyTries A secure store always refuses that key, and so has nothing under it.
   */
  async #read(oldKeyTries) {
    for (const key of this.#keys) {
      const old = key === this.#keys.at(-1);
      const stored = await this.#readKey(key, old ? oldKeyTries : READS);
      if (stored || (stored === undefined && !old)) return stored;
    }
    return null;
  }

  /**
   * @param {string} key
   * @param {number} tries
   */
  async #readKey(key, tries) {
    for (let reads = 1; ; reads++) {
      try {
        return (await this.#storage?.getItem(key)) ?? null;
      } catch {
        if (reads === tries) return undefined;
        await pause(READ_PAUSE_MS * reads);
      }
    }
  }

  /** @param {string} token */
  async #write(token, key = this.#keys[0]) {
    try {
      await this.#storage?.setItem(key, token);
      this.#seen = token || null;
    } catch {
      if (key === this.#keys[0]) this.#troubled?.(storageError("written"));
    }
  }
}
