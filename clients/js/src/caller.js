/** @import { Call, Http } from "./http.js" */
/** @import { Identity } from "./identity.js" */
/** @import { Patience } from "./patience.js" */

/**
 * One page if it is awaited; with `for await`, every item from that page on.
 * @template Page, Item
 * @typedef {Promise<Page> & AsyncIterable<Item>} Paged
 */

/** @typedef {Omit<Call, "token"> & { token?: "needed" | "if_any" }} Route */

/** Calls routes as the player. */
export class Caller {
  #http;
  #identity;
  #ready;

  /**
   * @param {Http} http
   * @param {Identity} identity
   * @param {(patience: Patience) => Promise<{ token: string }>} ready
   */
  constructor(http, identity, ready) {
    this.#http = http;
    this.#identity = identity;
    this.#ready = ready;
  }

  /**
   * A new guest has none until their first welcome.
   * @param {Patience} patience
   */
  async token(patience) {
    return (await this.#identity.token) || (await this.#ready(patience)).token;
  }

  /**
   * @param {string} path
   * @param {Route} route
   * @param {Patience} patience
   * @returns {Promise<any>}
   */
  async ask(path, { token: use, ...call }, patience) {
    if (!use) return this.#http.ask(path, call, patience);
    const needed = use === "needed" || call.query?.around;
    const token = await (needed ? this.token(patience) : this.#identity.token);
    return this.askAs(token, path, call, patience);
  }

  /**
   * @param {string | null} token
   * @param {string} path
   * @param {Call} call
   * @param {Patience} patience
   */
  askAs(token, path, call, patience) {
    return this.#identity.show(token, (token) =>
      this.#http.ask(path, { ...call, token }, patience),
    );
  }

  /**
   * @param {string} items The page's field that lists them.
   * @param {string} path
   * @param {Route} route
   * @param {Patience} patience
   * @returns {Paged<any, any>}
   */
  page(items, path, route, patience) {
    const first = this.ask(path, route, patience);
    /** @param {string} after */
    const following = (after) =>
      this.ask(path, { ...route, query: { ...route.query, around: null, after } }, patience);
    return Object.assign(first, {
      async *[Symbol.asyncIterator]() {
        for (let page = await first; ; page = await following(page.next)) {
          yield* page[items];
          if (!page.next) return;
        }
      },
    });
  }
}
