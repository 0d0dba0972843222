// A player outside any table.

/** @import { Player } from "../../js/src/protocol.js" */
import { avatar, COLOURS } from "../parts/avatar.js";

export { playerName as nameOf } from "../text/names.js";

/**
 * Without an avatar, their id chooses the colour.
 * @param {Player} player
 */
export const face = (player) =>
  avatar({ player, bot: null }, player.id.charCodeAt(player.id.length - 1) % COLOURS);
