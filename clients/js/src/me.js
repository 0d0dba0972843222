/** @import { Call, Http } from "./http.js" */
/** @import { Patience } from "./patience.js" */
/** @import { Export, OwnProfile, OwnTablePage, Player, ReportRequest } from "./protocol.js" */
/** @import { Session } from "./session.js" */

/** The player's own routes. They work while suspended, and never show the player as present. */
export class Me {
  #http;
  #session;
  #client;

  /**
   * @param {Http} http
   * @param {Session} session
   * @param {{ ready(patience: Patience): Promise<{ token: string }>, close(): void }} client
   */
  constructor(http, session, client) {
    this.#http = http;
    this.#session = session;
    this.#client = client;
  }

  /**
   * The player, with their statistics and rating.
   * @param {Patience} [patience]
   * @returns {Promise<OwnProfile>}
   */
  profile(patience = {}) {
    return this.#ask("", {}, patience);
  }

  /**
   * One page of the player's tables, newest first.
   * @param {{ status?: string, after?: string | null } & Patience} [query]
   * @returns {Promise<OwnTablePage>}
   */
  tables({ status, after, ...patience } = {}) {
    return this.#ask("/tables", { query: { status, after } }, patience);
  }

  /**
   * A code that brings this guest back on any device. It replaces the last one.
   * @param {Patience} [patience]
   * @returns {Promise<string>}
   */
  async recoveryCode(patience = {}) {
    return (await this.#ask("/recovery", { method: "POST" }, patience)).code;
  }

  /**
   * Signs every other device out. This client stores the new token and goes on.
   * It cannot be given up, since only its answer has that token.
   */
  async signOut() {
    const answer = this.#askAs(await this.#token({}), "/sign-out", { method: "POST" }, {});
    await this.#session.exchangeToken(answer.then(({ token }) => token));
  }

  /**
   * Those whom the player has blocked.
   * @param {Patience} [patience]
   * @returns {Promise<Player[]>}
   */
  async blocks(patience = {}) {
    return (await this.#ask("/blocks", {}, patience)).players;
  }

  /**
   * Keeps that player from this one's quick matches and hosted tables.
   * @param {string} player Their id.
   * @param {Patience} [patience]
   */
  async block(player, patience = {}) {
    await this.#ask(`/blocks/${encodeURIComponent(player)}`, { method: "PUT" }, patience);
  }

  /**
   * @param {string} player Their id.
   * @param {Patience} [patience]
   */
  async unblock(player, patience = {}) {
    await this.#ask(`/blocks/${encodeURIComponent(player)}`, { method: "DELETE" }, patience);
  }

  /**
   * Tells the operator about another player.
   * @param {ReportRequest} report
   * @param {Patience} [patience]
   */
  async report(report, patience = {}) {
    await this.#ask("/reports", { method: "POST", body: report }, patience);
  }

  /**
   * All that the server stores about the player.
   * @param {Patience} [patience]
   * @returns {Promise<Export>}
   */
  export(patience = {}) {
    return this.#ask("/export", {}, patience);
  }

  /** Erases the player, on the server and on this device, and closes the client. */
  async delete() {
    const erased = this.#askAs(await this.#token({}), "", { method: "DELETE" }, {});
    await this.#session.exchangeToken(
      erased.then(() => {
        this.#client.close();
        return "";
      }),
    );
    await this.#session.identity.forget();
  }

  /** @param {Patience} patience */
  async #token(patience) {
    return (await this.#session.identity.token) || (await this.#client.ready(patience)).token;
  }

  /**
   * @param {string} path
   * @param {Call} call
   * @param {Patience} patience
   */
  async #ask(path, call, patience) {
    return this.#askAs(await this.#token(patience), path, call, patience);
  }

  /**
   * @param {string} token
   * @param {string} path
   * @param {Call} call
   * @param {Patience} patience
   */
  #askAs(token, path, call, patience) {
    return this.#session.identity.show(token, (token) =>
      this.#http.ask(`/v1/me${path}`, { ...call, token }, patience),
    );
  }
}
