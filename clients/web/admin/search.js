/** @import { Place, Screen } from "./parts.js" */
import { h } from "../parts/dom.js";
import { routeIn } from "../pasted.js";
import { routeOf } from "../routes.js";
import { refresh } from "./action.js";
import { ask, NotFound } from "./api.js";
import { isolated, note, panel } from "./parts.js";
import { playerGrid } from "./players.js";
import { tableGrid } from "./tables.js";
import { tournamentGrid } from "./tournaments.js";

const PLAYER_ID = /\b(?:g_[0-9a-f]{20}|u_[0-9a-f]{24})\b/i;
/** A seat's link holds its player's token, which must stay out of addresses and logs. */
const TOKEN = /token(?:=|%3D)[\w.~-]+/gi;

export function searchBox() {
  const label = "Name, id or link";
  const wanted = h("input", {
    type: "text",
    "aria-label": label,
    placeholder: label,
    maxlength: 2048,
    value: new URLSearchParams(location.hash.slice(1)).get("find"),
  });
  const form = h("form", { role: "search" }, wanted, h("button", { class: "button" }, "Find"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const find = wanted.value.replace(TOKEN, "").trim();
    const hash = `#${new URLSearchParams({ find })}`;
    if (hash === location.hash) refresh();
    else if (find) location.hash = hash;
  });
  return form;
}

/**
 * @param {string} text
 * @returns {Promise<Screen>}
 */
export async function searchScreen(text) {
  const asked = location.hash;
  // As the game's own Join box reads it.
  const route = routeOf(routeIn(text));
  const code = route.table || route.replay;
  const [search, table, tournament] = await Promise.all([
    ask("GET", `admin/search?${new URLSearchParams({ q: text })}`).catch((error) => error),
    lookUp("admin/tables", code),
    lookUp("tournaments", route.fields.tournament ?? code),
  ]);
  const { players = [], tables = [], more } = search;
  if (table && !tables.some((/** @type {any} */ each) => each.table === table.table)) {
    tables.push(table);
  }
  /** @type {Place[]} */
  const places = [
    ...players.map((/** @type {any} */ { id }) => ({ player: id })),
    ...tables.map((/** @type {any} */ { table }) => ({ table })),
    ...(tournament ? [{ tournament: tournament.tournament }] : []),
  ];
  const [id] = PLAYER_ID.exec(text) ?? [];
  if (!places.length && id) places.push({ player: id.toLowerCase() });
  if (!places.length && search instanceof Error && !(search instanceof NotFound)) throw search;
  if (places.length === 1 && location.hash === asked) {
    location.replace(`#${new URLSearchParams(places[0])}`);
    return new Promise(() => {}); // That screen is drawn in place of this one.
  }
  const names =
    search instanceof NotFound
      ? "Names are found only with an archive, and this server has none."
      : "A name is found by its start, once its player has had a seat.";
  const nothing = h("p", {}, "No player, table or tournament matches that.");
  return {
    title: ["Search for ", isolated(text)],
    panels: [
      !places.length && panel("Nothing found", nothing, note(names)),
      players.length > 0 &&
        panel(
          "Players",
          playerGrid(players),
          more && note("There are more. Type more of the name."),
        ),
      tables.length > 0 && panel("Tables", tableGrid(tables)),
      tournament && panel("Tournaments", tournamentGrid([tournament])),
    ],
  };
}

/**
 * Most of what is searched for is no id, and the search itself says if the server is in trouble.
 * @param {string} path
 * @param {string} id
 */
const lookUp = (path, id) =>
  id ? ask("GET", `${path}/${encodeURIComponent(id)}`).catch(() => null) : null;
