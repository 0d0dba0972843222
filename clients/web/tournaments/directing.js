// Making a tournament, and its director's powers.

/** @import { Tournament, TournamentRequest, TournamentStanding } from "../../js/src/protocol.js" */
/** @import { Action, Call } from "../parts/controls.js" */
/** @import { Viewer } from "../viewer.js" */
import { randomText } from "../../js/src/random.js";
import { button, field, form, select, submit, textInput, tool } from "../parts/controls.js";
import { confirm, openDialog, thenClose } from "../parts/dialog.js";
import { fill, h } from "../parts/dom.js";
import { nameOf } from "../people/faces.js";
import { go, tournamentRoute } from "../routes.js";
import { Worded } from "../text/errors.js";
import { t as common, duration } from "../text/text.js";
import { t } from "./text.js";
import { isOver, refused } from "./words.js";

const HOUR = 3_600_000;

/** @param {number} most */
const upTo = (most) => Array.from({ length: most }, (_, index) => index + 1);

/**
 * @param {number[]} spans
 * @param {number} chosen
 */
const timeChoice = (spans, chosen) =>
  select(
    spans.map((ms) => [ms, duration(ms)]),
    chosen,
  );

/** @param {Viewer} viewer */
export function askForTournament({ client, route }) {
  const name = textInput({ maxlength: 32, dir: "auto", placeholder: t("cup.unnamed") });
  const format = select(
    [
      ["live", t("cup.format.live")],
      ["solo", t("cup.format.solo")],
    ],
    "live",
  );
  const seats = select([3, 4, 5, 6], 4);
  const rounds = select(upTo(12), 3);
  const games = select(upTo(10), 2);
  const clock = timeChoice([15_000, 30_000, 60_000], 30_000);
  const span = timeChoice([HOUR, 24 * HOUR, 72 * HOUR, 168 * HOUR], 24 * HOUR);
  const start = h("input", { type: "datetime-local" });
  const how = h("p", { class: "muted" });
  const forLive = [field(t("cup.make.games"), games), field(common("create.clock"), clock)];
  const forSolo = field(t("cup.make.span"), span);
  const startField = field(t("cup.make.start"), start);
  const isLive = () => format.value === "live";
  // A second press after a lost answer sends the very same request, and so makes no second one.
  let key = "";
  let now = 0;

  function changed() {
    [key, now] = [randomText(), client.now()];
    for (const each of [...forLive, startField]) each.hidden = !isLive();
    forSolo.hidden = isLive();
    fill(how, t(isLive() ? "cup.how.live" : "cup.how.solo"));
  }

  /** @returns {TournamentRequest} */
  function wish() {
    const shared = { name: name.value.trim() || null, seats: Number(seats.value) };
    const options = { rounds: Number(rounds.value) };
    if (!isLive())
      return { ...shared, format: "solo", options, ends_at: Math.round(now) + Number(span.value) };
    const starts_at = start.value ? new Date(start.value).getTime() : null;
    if (starts_at !== null && starts_at <= client.now()) throw new Worded(t("cup.make.badStart"));
    return {
      ...shared,
      format: "live",
      games: Number(games.value),
      options: { ...options, turn_seconds: Number(clock.value) / 1000 },
      starts_at,
    };
  }

  /** @param {Call} call */
  async function make(call) {
    const made = await client.createTournament(wish(), { ...call, key }).catch((error) => {
      if (error.field === "starts_at") throw new Worded(t("cup.make.badStart"));
      return refused(error);
    });
    go(route(tournamentRoute(made.tournament)));
  }

  const numbers = [field(common("create.seats"), seats), field(t("cup.make.deals"), rounds)];
  const element = form(
    make,
    "",
    field(t("cup.make.name"), name),
    field(t("cup.make.format"), format),
    how,
    h("div", { class: "fields" }, numbers, forLive, forSolo),
    startField,
    submit(common("create")),
  );
  element.addEventListener("input", changed);
  changed();
  openDialog(t("cup.make"), element);
}

/**
 * @param {Viewer} viewer
 * @param {Tournament} event
 * @param {(request: Action) => Action} act Sends a request, and shows what came of it.
 */
export function directorsPowers({ client }, event, act) {
  const id = event.tournament;
  /** @type {(what: "start" | "end" | "cancel", request: Action, look?: string) => HTMLElement} */
  const asking = (what, request, look) => {
    const title = t(`cup.direct.${what}`);
    const text = t(`cup.direct.${what}.text`);
    const words = { title, text, yes: title, no: t("cup.direct.no") };
    return button(title, () => confirm(words, thenClose(act(request))), look);
  };
  const start = asking("start", (call) => client.startTournament(id, call), "primary");
  const nobody = event.format === "live" && !event.entrants;
  start.toggleAttribute("disabled", nobody);
  return [
    nobody && h("p", { class: "muted" }, t("cup.direct.nobody")),
    h(
      "div",
      { class: "fields wide" },
      event.status === "open" ? start : asking("end", (call) => client.endTournament(id, call)),
      asking("cancel", (call) => client.cancelTournament(id, call), "danger"),
    ),
  ];
}

/**
 * @param {Viewer} viewer
 * @param {Tournament} event
 * @param {(request: Action) => Action} act
 * @returns {(line: TournamentStanding) => HTMLElement | null}
 */
export const disqualifier =
  ({ client }, event, act) =>
  ({ player }) => {
    if (!event.directing || isOver(event)) return null;
    if (player.id === client.welcome?.player.id) return h("span", { class: "tool" });
    const title = t("cup.direct.remove", { name: nameOf(player) });
    const words = { title, text: t("cup.direct.remove.text"), yes: t("cup.direct.remove.yes") };
    const remove = act((call) => client.disqualify(event.tournament, { player: player.id }, call));
    return tool("close", title, () => confirm(words, thenClose(remove)));
  };
