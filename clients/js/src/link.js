/** @import { ClientMessage, ServerMessage } from "./protocol.js" */

/**
 * @typedef {object} LinkHandlers
 * @property {() => void} opened
 * @property {(message: ServerMessage) => void} received
 * @property {(code?: number) => void} lost
 */

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 10_000;
/** A new socket costs little, so a doubtful one gets little time. */
const PROBE_MS = 500;
const OPEN = 1;

/** A websocket that notices when it has died, and comes back. */
export class Link {
  #dial;
  #timeoutMs;
  #handlers;
  /** @type {WebSocket | null} */
  #socket = null;
  /**
   * The one thing awaited: the next attempt, the next ping, or a sign of life.
   * @type {ReturnType<typeof setTimeout> | undefined}
   */
  #timer;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #probe;
  #failures = 0;
  #welcomedAt = Infinity;

  /**
   * @param {() => WebSocket} dial
   * @param {number} timeoutMs
   * @param {LinkHandlers} handlers
   */
  constructor(dial, timeoutMs, handlers) {
    this.#dial = dial;
    this.#timeoutMs = timeoutMs;
    this.#handlers = handlers;
  }

  /** Connects now, or replaces the present socket unless it soon shows that it works. */
  test() {
    if (!this.#socket) return this.open();
    this.send({ type: "ping" });
    this.#probe ??= setTimeout(() => this.reopen(), PROBE_MS);
  }

  /** Gives this socket up, and opens another at once. */
  reopen() {
    this.#drop();
    this.open();
    this.#handlers.lost();
  }

  open() {
    if (this.#socket) return;
    const socket = (this.#socket = this.#dial());
    socket.onopen = () => {
      this.#endProbe();
      this.#handlers.opened();
    };
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onclose = ({ code }) => this.retry(code);
    // Node 22's own class reports a failed connection with no close to follow.
    socket.onerror = () => this.#socket === socket && this.retry();
    this.#after(this.#timeoutMs, () => this.retry());
  }

  close() {
    this.#endProbe();
    clearTimeout(this.#timer);
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  /**
   * Gives this socket up, and opens another after a pause that grows and is jittered.
   * @param {number} [code] Why the server closed it.
   * @param {number} [waitMs] What the server asked for, on top of the pause.
   */
  retry(code, waitMs = 0) {
    this.#drop();
    // A server that welcomes and then drops at once is still failing.
    if (performance.now() - this.#welcomedAt > FIRST_RETRY_MS) this.#failures = 0;
    this.#welcomedAt = Infinity;
    const longest = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    this.#after(waitMs + longest * (0.5 + Math.random() / 2), () => this.open());
    this.#handlers.lost(code);
  }

  /** @param {ClientMessage} message */
  send(message) {
    if (this.#socket?.readyState === OPEN) this.#socket.send(JSON.stringify(message));
  }

  #drop() {
    const socket = /** @type {{ terminate?: () => void } | null} */ (this.#socket);
    this.close();
    // `ws` would keep the process alive for half a minute, waiting for a dead peer's goodbye.
    socket?.terminate?.();
  }

  #endProbe() {
    clearTimeout(this.#probe);
    this.#probe = undefined;
  }

  /** @param {string} text */
  #receive(text) {
    let message;
    try {
      message = JSON.parse(text);
    } catch {
      return this.retry();
    }
    // Any other frame may have been waiting since before the network changed.
    if (message.type === "pong") this.#endProbe();
    if (message.type === "welcome") this.#welcomedAt = performance.now();
    this.#after(this.#timeoutMs, () => this.#ping());
    this.#handlers.received(message);
  }

  #ping() {
    this.send({ type: "ping" });
    this.#after(this.#timeoutMs / 2, () => this.retry());
  }

  /**
   * @param {number} delayMs
   * @param {() => void} action
   */
  #after(delayMs, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delayMs);
  }
}
