import { BlackbeardError } from "./error.js";

/**
 * Both of a server's addresses, from either. React Native's `URL` is too partial for this.
 * @param {string} url
 */
export function addresses(url) {
  const parts = /^(?:http|ws)(s?):\/\/([^?#]+)/i.exec(url.trim());
  if (!parts) throw new TypeError(`"${url}" is no server address, such as http://localhost:8000`);
  const rest = `${parts[1].toLowerCase()}://${parts[2].replace(/(?<=.)(\/ws)?\/*$/, "")}`;
  return { http: `http${rest}`, socket: `ws${rest}/ws` };
}

/**
 * @param {string} url
 * @param {number} timeoutMs
 * @returns {Promise<any>}
 */
export async function getJson(url, timeoutMs) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), timeoutMs);
  let response, body;
  try {
    response = await fetch(url, { signal: abort.signal });
    body = await response.json();
  } catch {
    throw new BlackbeardError({ code: "unreachable", message: `No JSON came from ${url}.` });
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw new BlackbeardError(body);
  return body;
}
