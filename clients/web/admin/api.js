// The admin routes. The token is kept for this tab alone, and never goes into an address.

const KEPT_AS = "blackbeard.admin";
const PATIENCE_MS = 30_000;

export class WrongToken extends Error {}
/** There is no such thing, or no archive to look in. */
export class NotFound extends Error {}
/** The server may have done what was asked all the same. */
export class NoAnswer extends Error {}

export const hasToken = () => sessionStorage.getItem(KEPT_AS) !== null;
/** @param {string} token */
export const keepToken = (token) => sessionStorage.setItem(KEPT_AS, token.trim());
export const forgetToken = () => sessionStorage.removeItem(KEPT_AS);

/**
 * @param {string} method
 * @param {string} path After `/v1/`.
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function ask(method, path, body) {
  // A header holds bytes, and the token may be any text.
  const token = new TextEncoder().encode(sessionStorage.getItem(KEPT_AS) ?? "");
  const response = await fetch(`v1/${path}`, {
    method,
    headers: { Authorization: `Bearer ${String.fromCharCode(...token)}` },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => {
    throw new NoAnswer("The server did not answer.");
  });
  if (response.status === 401) throw new WrongToken("That is not this server's admin token.");
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  if (!answer?.message) throw new NoAnswer(`The answer was not Blackbeard's (${response.status}).`);
  throw new (response.status === 404 ? NotFound : Error)(answer.message);
}

/**
 * The page of a list that the address names.
 * @param {string} path
 * @param {URLSearchParams} place
 * @param {Record<string, string>} [filter]
 */
export const pageOf = (path, place, filter) =>
  ask("GET", `${path}?${new URLSearchParams({ ...filter, after: place.get("after") ?? "" })}`);
