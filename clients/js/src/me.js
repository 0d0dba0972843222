/** @import { Caller } from "./caller.js" */
/** @import { BlackbeardError } from "./error.js" */
/** @import { Call } from "./http.js" */
/** @import { Patience } from "./patience.js" */
/** @import { NewToken, ReportRequest, SignInRequest } from "./protocol.js" */
/** @import { Session } from "./session.js" */
import { pause } from "./patience.js";
import { randomText } from "./random.js";
import { OwnRoutes } from "./routes.js";

const TRIES = 3;
const RETRY_MS = 250;
/** After these, there is no telling whether the server did it. */
const UNKNOWN = ["unreachable", "unavailable"];

/** The player's own routes. They work while suspended, and never show the player as present. */
export class Me extends OwnRoutes {
  #caller;
  #session;
  #client;
  #erased = false;

  /**
   * @param {Caller} caller
   * @param {Session} session
   * @param {{ close(): void }} client
   */
  constructor(caller, session, client) {
    super(caller);
    this.#caller = caller;
    this.#session = session;
    this.#client = client;
  }

  /**
   * Tells the operator about another player.
   * @param {ReportRequest} report
   * @param {Patience} [patience]
   */
  async report(report, patience = {}) {
    const path = "/v1/me/reports";
    await this.#caller.ask(path, { method: "POST", body: report, token: "needed" }, patience);
  }

  /**
   * Links a new identity to this guest. A known one has its own player, and this client becomes them.
   * @param {SignInRequest} proof
   * @param {Patience} [patience]
   * @returns {Promise<NewToken>}
   */
  async signIn(proof, patience = {}) {
    const call = { method: "POST", body: proof };
    const answer = await this.#caller.ask("/v1/sign-in", { ...call, token: "needed" }, patience);
    await this.#session.exchangeToken(Promise.resolve(answer.token));
    return answer;
  }

  /**
   * Sets the cookie that `Client.restoreSession` reads. Only for a guest, on the server's own pages.
   * @param {Patience} [patience]
   */
  async keepSession(patience = {}) {
    await this.#caller.ask("/v1/session", { method: "PUT", token: "needed" }, patience);
  }

  /**
   * Signs every other device out. This client stores the new token and goes on.
   * It cannot be given up, since only its answer has that token.
   */
  async signOut() {
    const { welcome } = this.#session;
    // A server too old to tell the time would not let another origin send the header.
    const key = welcome && !welcome.now ? undefined : randomText();
    await this.#voidToken("/v1/me/sign-out", { method: "POST", key }, (answer) =>
      this.#session.exchangeToken(answer.then(({ token }) => token)),
    );
  }

  /** Erases the player, on the server and on this device, and closes the client. */
  async delete() {
    if (this.#erased) return;
    await this.#voidToken("/v1/me", { method: "DELETE" }, async (answer) => {
      const erased = answer.then(() => {
        this.#erased = true;
        this.#client.close();
        return "";
      });
      await this.#session.exchangeToken(erased);
      await this.#session.identity.forget();
    });
  }

  /**
   * Makes a call that voids the token. While its answer is missing, every repeat is the same call.
   * @param {string} path
   * @param {Call} call
   * @param {(answer: Promise<any>) => Promise<void>} conclude
   */
  async #voidToken(path, call, conclude) {
    const { identity } = this.#session;
    if (identity.unsettled?.path === path) return identity.unsettled.finish();
    const token = await this.#caller.token({});
    let unanswered = false;
    const ask = async () => {
      for (let tries = 1; ; tries++) {
        try {
          const answer = await this.#caller.askAs(token, path, call, {});
          identity.unsettled = null;
          return answer;
        } catch (thrown) {
          const { code } = /** @type {BlackbeardError} */ (thrown);
          if (code === "invalid_token" && unanswered && call.method === "DELETE") return;
          unanswered ||= UNKNOWN.includes(code);
          const open = unanswered && (UNKNOWN.includes(code) || code === "rate_limited");
          identity.unsettled = open ? { path, finish } : null;
          if (!open || tries === TRIES) throw thrown;
          await pause(RETRY_MS * tries);
        }
      }
    };
    /** @returns {Promise<void>} */
    const finish = () => conclude(ask());
    await finish();
  }
}
