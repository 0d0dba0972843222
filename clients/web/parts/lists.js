/** @import { Call } from "./controls.js" */
/** @import { Child } from "./dom.js" */
import { explain } from "../text/errors.js";
import { t } from "../text/text.js";
import { attempt, button } from "./controls.js";
import { fill, h } from "./dom.js";

/**
 * The two lines in a row of a list.
 * @param {Child | Child[]} title
 * @param {Child | Child[]} detail
 */
export const about = (title, detail) =>
  h("span", { class: "about" }, h("strong", {}, title), h("span", { class: "muted" }, detail));

/**
 * A list that loads its first page at once, and the next at a button.
 * @param {string} label
 * @param {string} empty What to say when there is nothing.
 * @param {(query: Call & { after?: string }) => Promise<{ rows: HTMLElement[], next: string | null }>} load
 */
export function pagedList(label, empty, load) {
  const rows = h("ul", { class: "list", "aria-label": label });
  const notice = h("p", { class: "muted notice", role: "status" }, t("loading"));
  const more = button(t("list.more"), loadPage);
  /** @type {string | undefined} */
  let after;

  /** @param {Call} call */
  async function loadPage(call) {
    try {
      const page = await load({ ...call, after });
      rows.append(...page.rows);
      after = page.next ?? undefined;
      fill(notice, !after && !rows.children.length && empty);
      fill(more, t("list.more")).hidden = !after;
    } catch (error) {
      if (call.signal.aborted) return;
      fill(notice, explain(error));
      fill(more, t("retry")).hidden = false;
    }
  }

  more.hidden = true;
  attempt(more, loadPage);
  return h("div", { class: "paged" }, rows, notice, more);
}
