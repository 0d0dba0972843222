/**
 * Both of a server's addresses, from either. React Native's `URL` is too partial for this.
 * @param {string} url
 */
export function addresses(url) {
  const parts = /^(?:http|ws)(s?):\/\/([^/?#]+)([^?#]*)/i.exec(url.trim());
  if (!parts) throw new TypeError(`"${url}" is no server address, such as http://localhost:8000`);
  const [, secure, host, path] = parts;
  const rest = `${secure.toLowerCase()}://${host}${path.replace(/(\/ws)?\/*$/, "")}`;
  return { http: `http${rest}`, socket: `ws${rest}/ws` };
}

const LINK =
  /(https?:\/\/[^\s/?#]+[^\s?#]*?)(?:\/t\/|\/?(?:\?[^\s#]*)?#(?:\S*&)?table=)(\w{5}-\w{5}|[a-z0-9]+)/i;

/**
 * The server and the table in a link to one, even in the middle of a message; else null.
 * @param {string} text
 */
export function readLink(text) {
  const [, server, id] = LINK.exec(text) ?? [];
  return id ? { server, table: plainId(id) } : null;
}

/**
 * A table's id as the server spells it, from one that was typed or pasted.
 * @param {string} id
 */
export const plainId = (id) => id.replace(/[^a-z0-9]/gi, "").toUpperCase();

/**
 * What to send as `table`, given an id or a link.
 * @param {string} text
 */
export const tableIn = (text) => readLink(text)?.table ?? text;
