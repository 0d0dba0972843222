// Signing in at an OpenID Connect provider, by a visit to its site.

/** @import { Client } from "../../js/src/index.js" */
/** @import { Call } from "../parts/controls.js" */
import { randomText } from "../../js/src/random.js";
import { framed } from "../device/frame.js";
import { device } from "../device/storage.js";
import { button } from "../parts/controls.js";
import { confirm } from "../parts/dialog.js";
import { toast } from "../parts/notices.js";
import { startAfresh } from "../player.js";
import { SERVER } from "../routes.js";
import { offers, serverInfo } from "../server.js";
import { reword, Worded } from "../text/errors.js";
import { t } from "../text/text.js";

const PATIENCE_MS = 10_000;

/** @param {string} provider */
export const providerName = (provider) => provider[0].toUpperCase() + provider.slice(1);

/**
 * Those at which this page can sign in. Plain http has no SHA-256 to do it with.
 * @param {Client} client
 */
export async function providers(client) {
  if (framed || !isSecureContext || !offers(client, "sign_in")) return [];
  const { sign_in } = await serverInfo(client);
  return sign_in.filter(({ web_client_id }) => web_client_id).map(({ name }) => name);
}

/**
 * @param {Client} client
 * @param {string} provider
 */
export function signInButton(client, provider) {
  const values = { provider: providerName(provider) };
  const title = t("signIn", values);
  const words = { title, text: t("signIn.text", values), yes: t("signIn.go") };
  return button(title, () => confirm(words, (call) => begin(client, provider, call)));
}

/** @param {string} text */
const sha256 = async (text) =>
  new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)));

/** @param {Uint8Array} bytes */
const hex = (bytes) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {Uint8Array} bytes */
const base64url = (bytes) =>
  btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

/**
 * @param {Client} client
 * @param {string} provider
 * @param {Call} call
 */
async function begin(client, provider, call) {
  const how = await client.browserSignIn(provider, call);
  const [state, nonce] = [randomText(), randomText()];
  const verifier = hex(crypto.getRandomValues(new Uint8Array(32)));
  const fields = {
    client_id: how.client_id,
    redirect_uri: SERVER,
    response_type: how.response_type,
    scope: how.scope,
    state,
    nonce: hex(await sha256(nonce)),
    ...(how.response_type === "code"
      ? { code_challenge: base64url(await sha256(verifier)), code_challenge_method: "S256" }
      : { response_mode: "fragment" }),
  };
  const url = new URL(how.authorization_endpoint);
  for (const [name, value] of Object.entries(fields)) if (value) url.searchParams.set(name, value);
  device.set("signingIn", JSON.stringify({ provider, how, state, nonce, verifier }));
  location.assign(url);
}

/**
 * @param {Client} client
 * @param {URLSearchParams} answer What the provider sent the browser back with.
 */
export async function finishSignIn(client, answer) {
  const asked = JSON.parse(device.get("signingIn") ?? "null");
  // Anyone can send a link with an answer of their own.
  if (!asked || asked.state !== answer.get("state")) throw new Worded(t("signIn.failed"));
  device.set("signingIn", null);
  const { provider, nonce } = asked;
  const id_token = answer.get("id_token") ?? (await redeem(asked, answer.get("code")));
  if (!id_token) throw new Worded(t("signIn.failed"));
  const before = (await client.ready()).player.id;
  const { player } = await client.me
    .signIn({ provider, id_token, nonce })
    .catch(reword({ invalid_token: "signIn.failed", key_reused: "signIn.another" }));
  const news = t("signIn.done", { provider: providerName(provider) });
  if (player.id === before) toast(news);
  else startAfresh(player, news);
}

/**
 * @param {{ how: { token_endpoint: string, client_id: string }, verifier: string }} asked
 * @param {string | null} code
 * @returns {Promise<string | undefined>} The ID token, if the provider gave one.
 */
async function redeem({ how, verifier }, code) {
  if (!code) return;
  const body = new URLSearchParams({
    grant_type: "authorization_code",
    code,
    client_id: how.client_id,
    redirect_uri: SERVER,
    code_verifier: verifier,
  });
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const answer = fetch(how.token_endpoint, { method: "POST", body, signal });
  return (await answer.then((response) => response.json()).catch(() => null))?.id_token;
}
