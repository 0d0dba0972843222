/** @import { Client } from "../../js/src/index.js" */
/** @import { TableSnapshot } from "../../js/src/protocol.js" */
/** @import { Call } from "../parts/controls.js" */
import { button } from "../parts/controls.js";
import { about } from "../parts/lists.js";
import { tableRoute } from "../routes.js";
import { inSentence } from "../text/names.js";
import { t } from "../text/text.js";
import { dotted, terms } from "../text/words.js";
import { keepFresh, listPanel } from "./live-list.js";

/**
 * @param {Client} client
 * @param {AbortSignal} signal
 * @param {(route: string, call: Call) => Promise<void>} join
 */
export function publicTables(client, signal, join) {
  async function load() {
    const { tables } = await client.publicTables({ order: "newest", signal });
    const me = client.welcome?.player.id;
    return tables.filter(({ view }) => view.seats.every(({ player }) => player?.id !== me));
  }

  /** @param {TableSnapshot} snapshot */
  function row({ table, view }) {
    const { seats, host } = view;
    const title =
      host === null ? t("home.open") : t("home.hosted", { name: inSentence(seats, host) });
    const seated = seats.filter(({ player }) => player).length;
    return [
      about(title, dotted(t("home.seated", { seated, seats: seats.length }), terms(view))),
      button(t("home.sit"), (call) => join(tableRoute(table), call)),
    ];
  }

  const { element, show } = listPanel(t("home.public"), row);
  element.classList.add("public");
  keepFresh(client, signal, load, show);
  return element;
}
