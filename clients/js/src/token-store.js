/**
 * @typedef {object} TokenStorage `localStorage` and React Native's `AsyncStorage` both fit.
 * @property {(key: string) => string | null | Promise<string | null>} getItem
 * @property {(key: string, value: string) => unknown} setItem
 */

const READS = 3;
const READ_PAUSE_MS = 100;

/** The token on the device. Storage may be locked, full or forbidden, and shared with other tabs. */
export class TokenStore {
  #storage;
  /** The key to write, then those that may hold an earlier token. */
  #keys;
  /** @type {string | null} What this client last read or wrote there. */
  #seen = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {string} socket The server's websocket address.
   * @param {{ storage?: TokenStorage, storageKey?: string }} options
   */
  constructor(socket, { storage, storageKey }) {
    const released = `blackbeard.token.${socket}`;
    // Secure stores take only letters, digits, ".", "-" and "_" in a key.
    const plain = released.replace(
      /[^a-z0-9.-]/gi,
      (sign) => `_${sign.charCodeAt(0).toString(16)}`,
    );
    this.#storage = storage;
    this.#keys = [...(storageKey ? [storageKey] : []), plain, released];
  }

  /** The stored token, if it can be read and this client has not seen it before; else null. */
  unseen() {
    return this.#inTurn(async () => {
      const stored = await this.#read(READS);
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
      if ((await this.#read(1)) === this.#seen) await this.#write(token);
    });
  }

  /** @param {string} token */
  replace(token) {
    return this.#inTurn(() => this.#write(token));
  }

  clear() {
    return this.#inTurn(async () => {
      for (const key of this.#keys) await this.#write("", key);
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
        await new Promise((resolve) => setTimeout(resolve, READ_PAUSE_MS * reads));
      }
    }
  }

  /** @param {string} token */
  async #write(token, key = this.#keys[0]) {
    try {
      await this.#storage?.setItem(key, token);
      this.#seen = token || null;
    } catch {
      // The player has the token for this visit only.
    }
  }
}
