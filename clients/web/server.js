// What this server has, so that no screen shows what it lacks.

/** @import { Client } from "../js/src/index.js" */
/** @import { ServerInfo, Welcome } from "../js/src/protocol.js" */

/**
 * False until the client has been welcomed: `await client.ready()` first, unless it has a table.
 * @param {Client} client
 * @param {Welcome["features"][number]} feature
 */
export const offers = (client, feature) => client.welcome?.features.includes(feature) ?? false;

/** @type {Promise<ServerInfo> | undefined} */
let info;

/**
 * Its push key and sign-in providers, asked for once.
 * @param {Client} client
 */
export function serverInfo(client) {
  return (info ??= client.serverInfo().catch((error) => {
    info = undefined;
    throw error;
  }));
}
