/** @import { Content } from "./parts.js" */
import { fill, h } from "../parts/dom.js";
import { NoAnswer } from "./api.js";

/**
 * A button that asks first, and shows the screen afresh once it has acted.
 * @param {string} verb
 * @param {() => Content[]} question
 * @param {(answers: FormData) => Promise<string>} act Gives what came of it.
 */
export function action(verb, question, act) {
  function open() {
    const problem = h("p", { class: "problem", role: "alert" });
    const progress = h("p", { role: "status" });
    const yes = h("button", { class: "button primary" }, verb);
    const no = h("button", { type: "button", class: "button", autofocus: true }, "Go back");
    const choices = h("div", { class: "row" }, no, yes);
    const form = h("form", {}, ...question(), problem, progress, choices);
    const dialog = h("dialog", { class: "parchment", "aria-label": verb }, h("h2", {}, verb), form);

    /** @param {boolean} busy */
    function setBusy(busy) {
      yes.disabled = no.disabled = busy;
      fill(progress, busy && "This is under way, and can no longer be stopped.");
    }

    no.addEventListener("click", () => dialog.close());
    dialog.addEventListener("cancel", (event) => no.disabled && event.preventDefault());
    dialog.addEventListener("close", () => dialog.remove());
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      fill(problem);
      setBusy(true);
      try {
        refresh(await act(new FormData(form)));
      } catch (error) {
        const doubt = error instanceof NoAnswer ? " It may have been done all the same." : "";
        const text = /** @type {Error} */ (error).message + doubt;
        // A second Escape, or Back, closes a dialog whatever the page wants.
        if (!dialog.open) refresh(`${verb}: ${text}`);
        fill(problem, text);
        setBusy(false);
      }
    });
    document.body.appendChild(dialog).showModal();
  }
  return h("button", { type: "button", class: "button", onclick: open }, verb);
}

/** @param {string} [outcome] */
export const refresh = (outcome) => dispatchEvent(new CustomEvent("refresh", { detail: outcome }));
