// Routes live in the fragment, which a browser never sends to a server.

import { plainId } from "../js/src/address.js";

export const SERVER = new URL(".", location.href).href;

export const HOME = "#";
export const ME = "#me";
export const LEADERBOARD = "#leaderboard";
export const SEASON = "#season";
export const FRIENDS = "#friends";
export const TOURNAMENTS = "#tournaments";
export const WATCH = "#watch";
export const LEFT = "#left";

/** @param {string} id */
export const tableRoute = (id) => `#table=${encodeURIComponent(id)}`;

/** @param {string} id */
export const spectatorRoute = (id) => `${tableRoute(id)}&watch`;

/**
 * @param {string} id
 * @param {number} [at] The step to open at.
 */
export const replayRoute = (id, at) => `#replay=${encodeURIComponent(id)}${at ? `&at=${at}` : ""}`;

/** @param {string} id */
export const coachRoute = (id) => `#coach=${encodeURIComponent(id)}`;

/**
 * A route for a lobby's user.
 * @param {string} route
 * @param {string} [name] What their token is kept under. Without one, it is the guest's.
 */
export const routeAs = (route, name) => (name ? `${route}&as=${encodeURIComponent(name)}` : route);

/** @param {string} id Or `daily`. */
export const tournamentRoute = (id) => `#tournament=${encodeURIComponent(id)}`;

/**
 * A table's link has a path of its own, so that a chat can show a preview.
 * @param {string} route
 */
export const linkTo = (route) =>
  new URL(route.replace(/^#table=(\w+)&?/, "t/$1#").replace(/#$/, ""), SERVER).href;

/** @param {string} route */
export function go(route) {
  location.hash = route;
}

/** Draws the screen anew. */
export const redraw = () => dispatchEvent(new Event("hashchange"));

/** @typedef {ReturnType<typeof routeOf>} Route */

export const currentRoute = () => routeOf(location.hash);

/** @param {string} fragment With its `#`. */
export function routeOf(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const table = plainId(fields.get("table") ?? "");
  return {
    page: table ? "table" : ([...fields.keys()].find((name) => name !== "table") ?? ""),
    /** Every field as it was written, for a screen to read its own. */
    fields: Object.fromEntries(fields),
    table,
    // A link at the end of a sentence may have taken the full stop along.
    token: fields.get("token")?.replace(/[^\w-]+$/, ""),
    watch: fields.has("watch"),
    replay: plainId(fields.get("replay") ?? ""),
    at: parseInt(fields.get("at") ?? "") || 0,
  };
}
