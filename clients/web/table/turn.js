/** @import { Call } from "../parts/controls.js" */
/** @import { Visit } from "../screens/table.js" */
/** @import { Scene } from "./scenes.js" */
import { sound } from "../device/sounds.js";
import { announce, toast } from "../parts/notices.js";
import { playsForcedCards } from "../parts/settings.js";
import { explain } from "../text/errors.js";
import { duration, t } from "../text/text.js";
import { cardName } from "../text/words.js";
import { isMyTurn, whyBarred } from "./advice.js";
import { Hand } from "./hand.js";
import { Prompt, URGENT_MS } from "./prompt.js";

/** After a card the hand rests this long, so that a double tap or key press cannot play another. */
const REST_MS = 900;
/** On a good link the reply comes sooner, and "Sending" would only flicker. */
const SLOW_MS = 400;

/** The player's side of the table: their hand, the prompt, and the card that they choose. */
export class Turn {
  hand = new Hand((card) => this.#choose(card));
  prompt = new Prompt();
  #visit;
  /** @type {Scene} */
  #scene;
  /** @type {string | null} A card that is on its way to the server. */
  #sent = null;
  #sentAt = -Infinity;
  /** @type {{ card: string, turn?: number } | undefined} */
  #hint;
  /** @type {number | undefined} The last turn whose low clock was announced. */
  #hurried;
  /** @type {{ turn?: number, at: number } | undefined} When to play this turn's only legal card. */
  #forced;

  /** @param {Visit} visit */
  constructor(visit) {
    this.#visit = visit;
    this.#scene = { view: visit.table.view, you: visit.table.you, events: [] };
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    this.prompt.follow(scene);
    this.#draw();
  }

  /** Moves the clock on, and gives the milliseconds left to the person who is to play. */
  tick() {
    const { view, taken } = this.#scene;
    const seat = view.turn && view.seats[view.turn.seat];
    const thinking = seat && !seat.bot && !seat.autopilot && !taken && this.#isCurrent();
    const left = thinking ? this.#visit.table.timeLeft() : null;
    this.prompt.showTime(left);
    if (left && left < URGENT_MS && isMyTurn(this.#scene) && this.#hurried !== view.turn?.number) {
      this.#hurried = view.turn?.number;
      announce(t("say.hurry", { time: duration(left, "long") }));
      sound("hurry");
    }
    this.#playIfForced();
    this.#draw();
    return left;
  }

  /** It waits as a bot does, since a card that came at once would tell the others it was forced. */
  #playIfForced() {
    const { view, you } = this.#scene;
    if (you?.legal.length !== 1 || !isMyTurn(this.#scene) || !this.#isCurrent()) return;
    if (this.#visit.lesson || !playsForcedCards()) return;
    const turn = view.turn?.number;
    if (!this.#forced || this.#forced.turn !== turn)
      this.#forced = { turn, at: performance.now() + Math.max(REST_MS, view.options.bot_delay_ms) };
    if (performance.now() < this.#forced.at || this.#isResting()) return;
    this.#forced.at = Infinity;
    this.#choose(you.legal[0]);
  }

  /** @param {Call} call */
  async askForHint(call) {
    const turn = this.#scene.view.turn?.number;
    if (!this.#isCurrent() || !isMyTurn(this.#scene)) return this.#tell(t("error.not_your_turn"));
    const card = await this.#visit.table.hint(call);
    if (turn !== this.#scene.view.turn?.number) return;
    this.#hint = { card, turn };
    this.#tell(t("advice.hint", { card: cardName(card) }));
  }

  /** Whether the turn on show is the one that the server is waiting for. */
  #isCurrent() {
    const { turn } = this.#scene.view;
    return turn !== null && turn.number === this.#visit.table.view.turn?.number;
  }

  #isResting() {
    const { taken } = this.#scene;
    return Boolean(taken || this.#sent) || performance.now() < this.#sentAt + REST_MS;
  }

  /** @param {string} card */
  async #choose(card) {
    if (this.#isResting() || !this.#isCurrent()) return;
    if (!this.#scene.you?.legal.includes(card)) return this.#tell(whyBarred(this.#scene, card));
    this.#sent = card;
    this.#sentAt = performance.now();
    this.#draw();
    if (this.#visit.client.status !== "online") announce(this.#sending() ?? "");
    try {
      // It needs no time limit: a card that comes too late is refused.
      await this.#visit.table.play(card);
    } catch (error) {
      if (!this.#visit.signal.aborted) toast(explain(error));
    }
    this.#sent = null;
    this.#draw();
  }

  /** @param {string} text */
  #tell(text) {
    this.prompt.tell(text);
    announce(text);
    this.#draw();
  }

  #sending() {
    if (!this.#sent || !this.#isCurrent()) return null;
    const card = cardName(this.#sent);
    if (this.#visit.client.status !== "online") return t("advice.offline", { card });
    return performance.now() > this.#sentAt + SLOW_MS ? t("advice.sending", { card }) : null;
  }

  #draw() {
    const { view, you } = this.#scene;
    this.prompt.draw(this.#sending());
    if (!you) return;
    const hinted = this.#hint?.turn === view.turn?.number ? this.#hint?.card : null;
    const legal = this.#isCurrent() && !this.#isResting() ? you.legal : [];
    this.hand.show(you.hand, legal, this.#sent ?? hinted ?? null);
  }
}
