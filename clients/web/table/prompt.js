/** @import { Scene } from "./scenes.js" */
import { drawing, icon } from "../parts/art.js";
import { h, refill } from "../parts/dom.js";
import { duration } from "../words.js";
import { demand, headline } from "./commentary.js";

const URGENT_MS = 6000;

/** The line that says whose turn it is, what to follow and how long is left. */
export class Prompt {
  #words = h("strong", { class: "name" });
  #demand = h("span");
  #clock = h("span", { class: "clock", role: "timer", "aria-label": "Time left" });
  element = h("p", { class: "prompt" }, this.#words, this.#demand, this.#clock);

  /** @param {Scene} scene */
  show(scene) {
    const words = headline(scene);
    const asked = demand(scene);
    this.element.classList.toggle("mine", !scene.taken && Boolean(scene.you?.legal.length));
    refill(this.#words, words, () => words);
    refill(this.#demand, asked, () => {
      if (!asked) return null;
      const symbol = asked.look === "cannon" ? icon("cannon") : drawing(asked.look);
      return h("span", { class: `demand ${asked.look}` }, symbol, asked.text);
    });
  }

  /** @param {number | null} ms */
  showTime(ms) {
    const text = ms === null ? null : duration(ms);
    refill(this.#clock, text, () => text);
    this.#clock.classList.toggle("urgent", ms !== null && ms < URGENT_MS);
  }
}
