/** @import { GameRecord } from "../../js/src/protocol.js" */
/** @import { Phase, Visit } from "./table.js" */
import { safekeepingOffer } from "../account/safekeeping.js";
import { load } from "../loading.js";
import { drawing } from "../parts/art.js";
import { link, tool } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { fill, h } from "../parts/dom.js";
import { personPanel } from "../parts/person.js";
import { scoreSheet, unfinishedRound } from "../parts/score-sheet.js";
import { forfeited, standings, verdict } from "../parts/standings.js";
import { coachRoute, ME, replayRoute, routeAs } from "../routes.js";
import { offers } from "../server.js";
import { explain } from "../text/errors.js";
import { inSentence, nameOf } from "../text/names.js";
import { list, t } from "../text/text.js";
import { rematchPanel } from "./rematch.js";

/**
 * @param {Visit} visit
 * @returns {Phase}
 */
export function resultScreen(visit) {
  const { client, table, exit, signal } = visit;
  const { view, you } = table;
  const { seats } = view;
  const played = view.round > 0;
  // A lobby pairs its own players.
  const paired = visit.lobbySeat || exit.toLobby;
  const casual = !paired && !view.rigged && !view.tournament;
  const rematch = you && played && casual ? rematchPanel(visit) : null;
  const { title, detail } = verdict(view, you?.seat);

  /** @param {number} seat */
  function inspect(seat) {
    const { player, bot } = seats[seat];
    if (!you || !player || bot || seat === you.seat) return null;
    const name = inSentence(seats, seat);
    return tool("person", t("seat.about", { name }), () =>
      openDialog(nameOf(seats, seat), personPanel(client, player, name, table.id)),
    );
  }

  /** @param {GameRecord} [record] It tells who played each card, and comes a moment later. */
  const drawPlaces = (record) => standings(view, { mySeat: you?.seat, record, extra: inspect });
  const first = drawPlaces();
  const places = first && h("div", { class: "parchment" }, first);
  if (places) {
    // Only its own seats can read a sealed one.
    (you && view.tournament ? client.me : client).record(table.id, { signal }).then(
      (record) => fill(places, drawPlaces(record)),
      () => {},
    );
  }

  const { tournament } = view;
  const event = tournament ? h("div", { class: "parchment event" }, t("loading")) : null;
  if (event && tournament) {
    load(import("../tournaments/after-game.js"), "tournaments/styles.css").then(
      ({ tournamentPanel }) => signal.aborted || fill(event, tournamentPanel(visit, tournament)),
      (error) => fill(event, explain(error)),
    );
  }
  const coached = you && view.result?.reason === "finished" && offers(client, "coach");

  const absent = [...seats.keys()].filter((seat) => view.result && forfeited(view.result, seat));
  const names = list(absent.map((seat) => inSentence(seats, seat)));
  const element = h(
    "div",
    { class: "page result" },
    h("header", {}, drawing("rose"), h("h1", {}, title), h("p", {}, detail)),
    event,
    places,
    h(
      "div",
      { class: "parchment" },
      view.result?.cause === "no_show" &&
        absent.length > 0 &&
        h("p", { class: "notice" }, t("result.absent", { names })),
      rematch?.element,
      h(
        "div",
        { class: "row" },
        played && link(t("replay"), replayRoute(table.id)),
        coached && link(t("coach"), coachRoute(table.id)),
        you && visit.lobbySeat && link(t("me"), routeAs(ME, table.id)),
        rematch || tournament ? exit.link() : exit.next(),
      ),
      played && scoreSheet(view, unfinishedRound(view), you?.seat),
    ),
    you && places && !paired && safekeepingOffer(client),
  );
  return { element, show: () => rematch?.follow(), tick: rematch?.tick };
}
