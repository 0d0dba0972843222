/** @import { BlackbeardError } from "./error.js" */
/** @import { ClientOptions } from "./session.js" */
import { TokenStore } from "./token-store.js";

/** Which token to show, and where the next one comes from when it is refused. */
export class Identity {
  /** @type {Promise<string | null>} Null makes a new guest. */
  token;
  /**
   * A sign-out or an erasure whose answer was lost. It is finished if the token proves void.
   * @type {{ path: string, finish: () => Promise<void> } | null}
   */
  unsettled = null;
  #store;
  #refreshToken;
  /** Whether the app chose the token, so that it goes before whatever is stored. */
  #given;
  #stored = false;

  /**
   * @param {string} socket The server's websocket address.
   * @param {ClientOptions} options
   * @param {(error: BlackbeardError) => void} troubled Hears of storage that fails.
   */
  constructor(socket, options, troubled) {
    this.#store = new TokenStore(socket, options, troubled);
    this.#refreshToken = options.refreshToken;
    this.#given = Boolean(options.token);
    this.token = options.token ? Promise.resolve(options.token) : this.#store.unseen();
  }

  /** Whether the storage could not be read, so that this may not be the device's own player. */
  get inDoubt() {
    return this.#store.unread;
  }

  /** Takes the stored token, if that can be read now. */
  readAgain() {
    const standIn = this.token;
    this.token = this.#store.unseen().then((stored) => stored ?? standIn);
  }

  /** @param {string} token From a `welcome`. */
  keep(token) {
    this.unsettled = null;
    this.token = Promise.resolve(token);
    if (this.#given && !this.#stored) this.#store.replace(token);
    else this.#store.renew(token);
    this.#stored = true;
  }

  /**
   * Takes the token that `next` gives, or keeps the present one if that fails.
   * @param {Promise<string>} next
   */
  async exchange(next) {
    const old = this.token;
    this.token = next.catch(() => old);
    const token = await next;
    this.token = next;
    await this.#store.replace(token);
  }

  /**
   * Looks for another token, and tells whether there is any point in trying again.
   * @param {BlackbeardError} refusal
   */
  async replace(refusal) {
    if (this.unsettled && refusal.code === "invalid_token") {
      await this.unsettled.finish().catch(() => {});
      return true;
    }
    const refused = await this.token;
    // Another tab may have signed out, and stored the token that goes on.
    const stored = this.#given ? null : await this.#store.unseen();
    if (stored) {
      this.token = Promise.resolve(stored);
      return true;
    }
    const hook = this.#refreshToken;
    if (!hook) return false;
    // If the hook fails, the old token is refused again and the hook gets another try.
    this.token = (async () => hook(refusal))().catch(() => refused);
    return true;
  }

  /**
   * Calls a route. A lobby's token may run out while its socket stays open, so the hook gets a try.
   * @template Value
   * @param {string | null} token
   * @param {(token: string | null) => Promise<Value>} ask
   */
  show(token, ask) {
    return ask(token).catch(async (/** @type {BlackbeardError} */ error) => {
      const fresh = error.code === "token_expired" && (await this.#refreshToken?.(error));
      if (!fresh) throw error;
      this.token = Promise.resolve(fresh);
      return ask(fresh);
    });
  }

  forget() {
    return this.#store.clear();
  }
}
