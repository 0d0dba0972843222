// Routes live in the fragment, which a browser never sends to a server.

export const HOME = "#";

/** @param {string} id */
export const tableRoute = (id) => `#table=${encodeURIComponent(id)}`;

/** @param {string} id */
export const replayRoute = (id) => `#replay=${encodeURIComponent(id)}`;

/** @param {string} id */
export const invitation = (id) => new URL(tableRoute(id), location.href).href;

/** @param {string} route */
export function go(route) {
  location.hash = route;
}

export function currentRoute() {
  const fields = new URLSearchParams(location.hash.slice(1));
  return {
    table: tableIdIn(fields.get("table") ?? ""),
    replay: tableIdIn(fields.get("replay") ?? ""),
    token: fields.get("token"),
  };
}

/**
 * The id in a pasted link, or in a code typed with spaces or dashes.
 * @param {string} text
 */
export function tableIdIn(text) {
  const code = /[#&]table=(\w+)/.exec(text)?.[1] ?? text;
  return code.replace(/[\s-]/g, "").toUpperCase();
}
