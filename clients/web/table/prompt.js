/** @import { Scene } from "./scenes.js" */
import { drawing, icon } from "../parts/art.js";
import { h, refill } from "../parts/dom.js";
import { countdown, t } from "../text/text.js";
import { advice, demand, headline, isMyTurn, onAutopilot, playedForMe } from "./advice.js";
import { leavers } from "./commentary.js";

export const URGENT_MS = 6000;
const NEWS_MS = 6000;

/** Says whose turn it is, what to follow and how long is left; and below that, why. */
export class Prompt {
  #words = h("strong", { class: "headline" });
  #demand = h("span");
  #clock = h("span", { class: "clock", role: "timer", "aria-label": t("turn.timeLeft") });
  #line = h("p", { class: "line" }, this.#words, this.#demand, this.#clock);
  #note = h("p", { class: "note" });
  element = h("div", { class: "prompt" }, this.#line, this.#note);
  /** @type {Scene | undefined} */
  #scene;
  /** What stands in for the advice for a moment, or until the turn is over. */
  #news = { text: "", until: 0, turn: /** @type {number | undefined} */ (undefined) };
  /** @type {string | null} What a bot last played for the player, kept until they play again. */
  #missed = null;

  /** @param {Scene} scene */
  follow(scene) {
    const before = this.#scene;
    this.#scene = scene;
    const missed = playedForMe(scene);
    if (missed !== undefined) this.#missed = missed;
    else if (before && onAutopilot(before) && !onAutopilot(scene)) this.#missed = null;
    const left = leavers(scene, before).join(" ");
    if (left) this.#news = { text: left, until: performance.now() + NEWS_MS, turn: undefined };
  }

  /** @param {string} text About the turn on show. */
  tell(text) {
    const turn = this.#scene?.view.turn?.number;
    this.#news = { text, until: performance.now() + NEWS_MS, turn };
  }

  /** @param {string | null} sending What to say of a card that is slow to reach the server. */
  draw(sending) {
    const scene = this.#scene;
    if (!scene) return;
    const words = sending ? [t("turn.sending")] : headline(scene);
    const asked = sending ? null : demand(scene);
    const note = sending ?? this.#currentNote(scene);
    this.#line.classList.toggle("mine", !sending && isMyTurn(scene));
    const plain = words.map((word) => (word instanceof Node ? word.textContent : word));
    refill(this.#words, plain, () =>
      words.map((word) => (word instanceof Node ? word : h("span", {}, word))),
    );
    refill(this.#note, note, () => note);
    refill(this.#demand, asked, () => {
      if (!asked) return null;
      const { look, text } = asked;
      const symbol = look === "cannon" ? icon("cannon") : look !== "any" && drawing(look);
      return h("span", { class: `demand ${look}` }, symbol, text);
    });
  }

  /** @param {number | null} ms */
  showTime(ms) {
    const text = ms === null ? null : countdown(ms);
    refill(this.#clock, text, () => text);
    this.#clock.classList.toggle("urgent", ms !== null && ms < URGENT_MS);
  }

  /** @param {Scene} scene */
  #currentNote(scene) {
    const { text, until, turn } = this.#news;
    const fresh = performance.now() < until;
    if (fresh && (turn === undefined || turn === scene.view.turn?.number)) return text;
    if (scene.taken && !playedForMe(scene)) return advice(scene);
    return this.#missed ?? advice(scene);
  }
}
