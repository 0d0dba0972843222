// Made from protocol/schema.json by `npm run types`. Do not edit.

/**
 * A request.
 */
export type ClientMessage =
  | Hello
  | Ping
  | CreateTable
  | JoinTable
  | QuickMatch
  | Start
  | RemovePlayer
  | LeaveTable
  | Watch
  | Unwatch
  | Play
  | Autopilot
  | Emote
  | Rematch
  | FindPlayers
  | Hint
  | Invite;
/**
 * One thing that happened.
 */
export type Event =
  | RoundStarted
  | CardPlayed
  | TrickTaken
  | RoundEnded
  | GameEnded
  | SeatChanged
  | Emoted
  | RematchOffered;
/**
 * A reply or an update.
 */
export type ServerMessage = Welcome | Pong | Ok | ErrorMessage | Update | Inbox | DeltaUpdate;

/**
 * Hands the seat to a bot, or takes it back.
 */
export interface Autopilot {
  type: "autopilot";
  /**
   * Echoed as the reply's `re`.
   */
  id?: string | number | null;
  /**
   * The table's id, which is also its invitation code. Case, spaces and dashes do not matter.
   */
  table: string;
  /**
   * For the host: the seat of a person who has been disconnected for two minutes.
   */
  seat?: number | null;
  /**
   * True to hand it over. It is required, unless `seat` is given.
   */
  on?: boolean | null;
}
/**
 * Those whom a player has blocked.
 */
export interface BlockList {
  /**
   * In no particular order.
   */
  players: Player[];
}
/**
 * A person or a bot.
 */
export interface Player {
  /**
   * Opaque. Those of guests and of different lobbies never collide.
   */
  id: string;
  /**
   * A user's own text: never treat it as markup.
   */
  name: string;
  /**
   * Their picture, from 0 to 255, to which each app gives its own meaning; null if none.
   */
  avatar: number | null;
}
/**
 * How a page with no secret gets an ID token. Ask for the answer in the fragment.
 */
export interface BrowserSignIn {
  /**
   * The provider's `web_client_id`.
   */
  client_id: string;
  /**
   * Where to send the browser.
   */
  authorization_endpoint: string;
  /**
   * `code`, to be redeemed with PKCE; or else one that gives the ID token at once.
   */
  response_type: string;
  /**
   * Leave the parameter out if this is empty.
   */
  scope: string;
  /**
   * Where to redeem a `code`. The web client's policy lets it connect there.
   */
  token_endpoint: string | null;
}
/**
 * A card went to the trick.
 */
export interface CardPlayed {
  type: "card_played";
  /**
   * The seat that it came from.
   */
  seat: number;
  /**
   * The card.
   */
  card: string;
  /**
   * Who chose it.
   */
  by: "player" | "bot" | "timeout" | "autopilot" | (string & {});
}
/**
 * Says who is connecting. It comes first, and the reply is `welcome`.
 */
export interface Hello {
  type: "hello";
  /**
   * Echoed as the reply's `re`.
   */
  id?: string | number | null;
  /**
   * The protocol version that the client speaks: 1.
   */
  protocol: number;
  /**
   * Names a new guest, or renames a returning one.
   */
  name?: string | null;
  /**
   * A guest's picture, which is set as the name is. The server gives the number no meaning.
   */
  avatar?: number | null;
  /**
   * From an earlier `welcome`, or from a lobby. Without one, a new guest is made.
   */
  token?: string | null;
  /**
   * Send only the fields of `view` that changed, except in a resync.
   */
  deltas?: boolean | null;
  /**
   * Send an `inbox` message when something happens at an unwatched table of the player's.
   */
  inbox?: boolean | null;
  /**
   * The app and its version, as `ios/1.4.0`. One that is too old gets `upgrade_required`.
   */
  client?: string | null;
}
/**
 * Tests the link. It is allowed before `hello`, and the reply is `pong`.
 */
export interface Ping {
  type: "ping";
  /**
   * Echoed as the reply's `re`.
   */
  id?: string | number | null;
}
/**
 * Opens a table, seats its creator at 0 as host, and watches it.
 */
export interface CreateTable {
  type: "create_table";
  /**
   * Echoed as the reply's `re`.
   */
  id?: string | number | null;
  /**
   * How many play.
   */
  seats: number;
  /**
   * How the table plays.
   */
  options?: OptionsRequest | null;
  /**
   * Bots for the last seats.
   */
  bots?: ("easy" | "normal" | "hard")[] | null;
  /**
   * Makes the request safe to repeat: the same player and key give the same table.
   */
  key?: string | null;
  /**
   * Any random text. It is mixed into every deal.
   */
  entropy?: string | null;
  /**
   * Sandbox only: the seed to deal from. Entropy is then ignored.
   */
  seed?: string | null;
  /**
   * Sandbox only: the hands of the first rounds, by round and then by seat.
   */
  deals?:
    | (
        | "B1"
        | "B2"
        | "B3"
        | "B4"
        | "B5"
        | "B6"
        | "B7"
        | "B8"
        | "B9"
        | "B10"
        | "B11"
        | "B12"
        | "B13"
        | "B14"
        | "B15"
        | "F1"
        | "F2"
        | "F3"
        | "F4"
        | "F5"
        | "F6"
        | "F8"
        | "F9"
        | "F10"
        | "F11"
        | "F12"
        | "F13"
        | "F14"
        | "F15"
        | "S1"
        | "S2"
        | "S3"
        | "S4"
        | "S5"
        | "S6"
        | "S8"
        | "S9"
        | "S10"
        | "S11"
        | "S12"
        | "S13"
        | "S14"
        | "S15"
        | "P1"
        | "P2"
        | "P3"
        | "P4"
        | "P5"
        | "P6"
        | "P7"
        | "P8"
        | "P9"
        | "P10"
        | "P11"
        | "P12"
        | "P13"
        | "P14"
        | "P15"
        | "J1"
        | "J2"
        | (string & {})
      )[][][]
    | null;
  /**
   * Sandbox only: the seat that leads round 1.
   */
  leader?: number | null;
  /**
   * Starts with seat 0 to play in that case. Needs the sandbox, or a private game of bots.
   */
  preset?:
    | (
        | "joker_lead"
        | "two_jokers"
        | "cannon_fire_tie"
        | "forced_blackbeard"
        | "tied_game"
        | "follow_nation"
      )
    | null;
}
/**
 * How a new table is to play. Each option has a default.
 */
export interface OptionsRequest {
  /**
   * Rounds in the game.
   */
  rounds?: number | null;
  /**
   * Time for each card, or 0 for no clock.
   */
  turn_seconds?: number | null;
  /**
   * How long a bot waits before it plays, whether or not it has a choice.
   */
  bot_delay_ms?: number | null;
  /**
   * What a Pirate after a Joker lead starts: Cannon Fire, or a trick of Pirates to follow.
   */
  joker_then_pirate?: ("cannon_fire" | "follow") | null;
  /**
   * Whether the table is listed.
   */
  public?: boolean | null;
  /**
   * Who leads the next round: whoever took Blackbeard, or the seat after this one's leader.
   */
  next_leader?: ("blackbeard" | "rotate") | null;
  /**
   * Whether anyone but its seats, its lobby and the operator may see it while it is in play.
   */
  spectators?: boolean | null;
}
/**
 * Takes a seat and watches. A player who is already seated only watches.
 */
export interface JoinTable {
  type: "join_table";
  /**
   * Echoed as the reply's `re`.
   */
  id?: string | number | null;
  /**
   * The table's id, which is also its invitation code. Case, spaces and dashes do not matter.
   */
  table: string;
  /**
   * The seat to take; otherwise the lowest free one.
   */
  seat?: number | null;
  /**
   * Any random text. It is mixed into every deal.
   */
  entropy?: string | null;
}
/**
 * Joins and watches a table of strangers. Bots complete it 15 s after it opened.
 */
export interface QuickMatch {
  type: "quick_match";
  /**
   * Echoed as the reply's `re`.
   */
  id?: string | number | null;
  /**
   * How many play.
   */
  seats?: number | null;
  /**
   * Any random text. It is mixed into every deal.
   */
  entropy?: string | null;
}
/**
 * Gives the empty seats to bots and starts the game. Host only.
 */
export interface Start {
  type: "start";
  /**
   * Echoed as the reply's `re`.
   */
  id?: string | number | null;
  /**
   * The table's id, which is also its invitation code. Case, spaces and dashes do not matter.
   */
  table: string;
  /**
   * How well those bots play.
   */
  level?: ("easy" | "normal" | "hard") | null;
}
/**
 * Frees another player's seat before the start, for good. Host only.
 */
export interface RemovePlayer {
  type: "remove_player";
  /**
   * Echoed as the reply's `re`.
   */
  id?: string | number | null;
  /**
   * The table's id, which is also its invitation code. Case, spaces and dashes do not matter.
   */
  table: string;
  /**
   * That player's id.
   */
  player: string;
}
/**
 * Frees the seat before the start, or hands it to autopilot in play; then stops watching.
 */
export interface LeaveTable {
  type: "leave_table";
  /**
   * Echoed as the reply's `re`.
   */
  id?: string | number | null;
  /**
   * The table's id, which is also its invitation code. Case, spaces and dashes do not matter.
   */
  table: string;
}
/**
 * Starts the table's updates with a resync. Without a seat, the player is a spectator.
 */
export interface Watch {
  type: "watch";
  /**
   * Echoed as the reply's `re`.
   */
  id?: string | number | null;
  /**
   * The table's id, which is also its invitation code. Case, spaces and dashes do not matter.
   */
  table: string;
}
/**
 * Stops the table's updates on this connection. The seat is kept.
 */
export interface Unwatch {
  type: "unwatch";
  /**
   * Echoed as the reply's `re`.
   */
  id?: string | number | null;
  /**
   * The table's id, which is also its invitation code. Case, spaces and dashes do not matter.
   */
  table: string;
}
/**
 * Plays a card. Sent again, however much later, it gets `ok` and does nothing.
 */
export interface Play {
  type: "play";
  /**
   * Echoed as the reply's `re`.
   */
  id?: string | number | null;
  /**
   * The table's id, which is also its invitation code. Case, spaces and dashes do not matter.
   */
  table: string;
  /**
   * Quotes `view.turn.number`.
   */
  turn: number;
  /**
   * One of `you.legal`.
   */
  card:
    | "B1"
    | "B2"
    | "B3"
    | "B4"
    | "B5"
    | "B6"
    | "B7"
    | "B8"
    | "B9"
    | "B10"
    | "B11"
    | "B12"
    | "B13"
    | "B14"
    | "B15"
    | "F1"
    | "F2"
    | "F3"
    | "F4"
    | "F5"
    | "F6"
    | "F8"
    | "F9"
    | "F10"
    | "F11"
    | "F12"
    | "F13"
    | "F14"
    | "F15"
    | "S1"
    | "S2"
    | "S3"
    | "S4"
    | "S5"
    | "S6"
    | "S8"
    | "S9"
    | "S10"
    | "S11"
    | "S12"
    | "S13"
    | "S14"
    | "S15"
    | "P1"
    | "P2"
    | "P3"
    | "P4"
    | "P5"
    | "P6"
    | "P7"
    | "P8"
    | "P9"
    | "P10"
    | "P11"
    | "P12"
    | "P13"
    | "P14"
    | "P15"
    | "J1"
    | "J2"
    | (string & {});
}
/**
 * Shows the table a stock phrase, which each client translates.
 */
export interface Emote {
  type: "emote";
  /**
   * Echoed as the reply's `re`.
   */
  id?: string | number | null;
  /**
   * The table's id, which is also its invitation code. Case, spaces and dashes do not matter.
   */
  table: string;
  /**
   * The phrase.
   */
  emote: "hello" | "good_luck" | "well_played" | "thanks" | "oops" | "wow" | "good_game" | "arr";
}
/**
 * Joins and watches an ended table's successor. The first to ask is its host.
 */
export interface Rematch {
  type: "rematch";
  /**
   * Echoed as the reply's `re`.
   */
  id?: string | number | null;
  /**
   * The table's id, which is also its invitation code. Case, spaces and dashes do not matter.
   */
  table: string;
  /**
   * Any random text. It is mixed into every deal.
   */
  entropy?: string | null;
}
/**
 * Offers a waiting table's empty seats to quick match, and to bots 15 s later. Host only.
 */
export interface FindPlayers {
  type: "find_players";
  /**
   * Echoed as the reply's `re`.
   */
  id?: string | number | null;
  /**
   * The table's id, which is also its invitation code. Case, spaces and dashes do not matter.
   */
  table: string;
  /**
   * False stops the search. Whoever has sat down meanwhile stays.
   */
  on?: boolean | null;
}
/**
 * Asks what a bot would play now. Only at an unrated table whose other seats are all bots.
 */
export interface Hint {
  type: "hint";
  /**
   * Echoed as the reply's `re`.
   */
  id?: string | number | null;
  /**
   * The table's id, which is also its invitation code. Case, spaces and dashes do not matter.
   */
  table: string;
}
/**
 * Asks a friend or a recent player to a waiting table at which the sender sits.
 */
export interface Invite {
  type: "invite";
  /**
   * Echoed as the reply's `re`.
   */
  id?: string | number | null;
  /**
   * The table's id, which is also its invitation code. Case, spaces and dashes do not matter.
   */
  table: string;
  /**
   * That player's id.
   */
  player: string;
}
/**
 * How one table played a deal.
 */
export interface DealResult {
  /**
   * Its id; null for one of the eight tables of bots alone.
   */
  table: string | null;
  /**
   * By seat.
   */
  points: number[];
  /**
   * By seat, each entrant's id; null for a bot.
   */
  players: (string | null)[];
  /**
   * The seats of entrants who score 0, as most of their cards were played for them.
   */
  forfeits: number[];
  /**
   * The seats that are left out of the field.
   */
  disqualified: number[];
}
/**
 * An update as it comes after a `hello` with `deltas`. A resync is whole.
 */
export interface DeltaUpdate {
  type: "update";
  /**
   * The table's id.
   */
  table: string;
  /**
   * Rises by one with each change. A resync may carry any number, even a lower one.
   */
  seq: number;
  /**
   * The server's milliseconds since the epoch. Count down from `deadline - now`.
   */
  now: number;
  /**
   * Always false.
   */
  resync: false;
  /**
   * What happened, in order.
   */
  events: Event[];
  /**
   * The fields that changed.
   */
  view: ViewDelta;
  /**
   * Your seat and cards; null for a spectator.
   */
  you: You | null;
}
/**
 * The cards were dealt.
 */
export interface RoundStarted {
  type: "round_started";
  /**
   * Counts from 1.
   */
  round: number;
  /**
   * The seat that leads.
   */
  leader: number;
}
/**
 * A trick was completed and taken.
 */
export interface TrickTaken {
  type: "trick_taken";
  /**
   * The seat that played the first card.
   */
  leader: number;
  /**
   * In the order played: card `i` came from seat `(leader + i) % seats`.
   */
  cards: string[];
  /**
   * The seat that took it.
   */
  taker: number;
  /**
   * What it cost the taker.
   */
  points: number;
  /**
   * If true, the highest rank of any nation took it; else the highest of the nation led.
   */
  cannon_fire: boolean;
}
/**
 * The hands are empty, and the round was scored.
 */
export interface RoundEnded {
  type: "round_ended";
  /**
   * Counts from 1.
   */
  round: number;
  /**
   * By seat.
   */
  points: number[];
}
/**
 * The table ended.
 */
export interface GameEnded {
  type: "game_ended";
  /**
   * As in `view.result`.
   */
  reason: "finished" | "abandoned" | "cancelled" | (string & {});
}
/**
 * Someone joined, left, connected or disconnected, or autopilot changed.
 */
export interface SeatChanged {
  type: "seat_changed";
  /**
   * The seat to draw again.
   */
  seat: number;
}
/**
 * A player sent a stock phrase.
 */
export interface Emoted {
  type: "emoted";
  /**
   * Their seat.
   */
  seat: number;
  /**
   * The phrase.
   */
  emote:
    | "hello"
    | "good_luck"
    | "well_played"
    | "thanks"
    | "oops"
    | "wow"
    | "good_game"
    | "arr"
    | (string & {});
}
/**
 * Someone opened the successor table.
 */
export interface RematchOffered {
  type: "rematch_offered";
  /**
   * The successor's id.
   */
  table: string;
}
/**
 * What only the player at one seat sees.
 */
export interface You {
  /**
   * That seat.
   */
  seat: number;
  /**
   * Sorted B, F, S, P, J, then by rank.
   */
  hand: string[];
  /**
   * The cards that may be played now; empty unless it is this seat's turn.
   */
  legal: string[];
}
/**
 * Somewhere that a player's pushes go.
 */
export interface Device {
  /**
   * As its client chose.
   */
  id: string;
  /**
   * What carries them.
   */
  service: "webpush" | "fcm" | (string & {});
  /**
   * As it was given.
   */
  locale: string;
}
/**
 * A player's devices.
 */
export interface DeviceList {
  /**
   * The one that was put longest ago comes first.
   */
  devices: Device[];
}
/**
 * Says where a player's pushes go.
 */
export interface DeviceRequest {
  /**
   * `webpush` takes `subscription`; `fcm` takes `token` or `fid`.
   */
  service: "webpush" | "fcm";
  /**
   * From `pushManager.subscribe`.
   */
  subscription?: WebSubscription | null;
  /**
   * An FCM registration token.
   */
  token?: string | null;
  /**
   * A Firebase installation id, in place of `token`.
   */
  fid?: string | null;
  /**
   * The device's language, such as `de-AT`. One that the server lacks gets English.
   */
  locale?: string | null;
}
/**
 * A browser's `PushSubscription`, as JSON. Its other fields are ignored.
 */
export interface WebSubscription {
  /**
   * An address at the browser's push service.
   */
  endpoint: string;
  /**
   * Its keys.
   */
  keys: SubscriptionKeys;
}
/**
 * Names an entrant.
 */
export interface DisqualifyRequest {
  /**
   * Their id, as the standings give it.
   */
  player: string;
}
/**
 * A refusal. Nothing changed, unless `code` is `unavailable`: then the outcome is unknown.
 */
export interface ErrorMessage {
  type: "error";
  /**
   * The request's `id`, or null if it had none.
   */
  re: string | number | null;
  /**
   * For programs.
   */
  code:
    | "invalid_json"
    | "unknown_type"
    | "invalid_request"
    | "hello_required"
    | "unsupported_protocol"
    | "invalid_token"
    | "token_expired"
    | "forbidden"
    | "table_not_found"
    | "table_full"
    | "seat_taken"
    | "not_seated"
    | "not_host"
    | "wrong_status"
    | "key_reused"
    | "too_many_tables"
    | "too_many_watches"
    | "stale_turn"
    | "not_your_turn"
    | "card_not_in_hand"
    | "must_follow"
    | "rate_limited"
    | "unavailable"
    | "internal"
    | "not_found"
    | "cursor_expired"
    | "banned"
    | "upgrade_required"
    | (string & {});
  /**
   * For developers, in English.
   */
  message: string;
  /**
   * The dotted path of the field at fault, if any.
   */
  field: string | null;
  /**
   * Set exactly when the same request is worth sending again.
   */
  retry_after_ms: number | null;
  /**
   * Which of the causes under this `code` it was, for an app to translate.
   */
  reason:
    | (
        | "name_too_long"
        | "name_invisible"
        | "name_blocked"
        | "token_void"
        | "lobby_gone"
        | "removed"
        | "reserved"
        | "stranger"
        | "no_archive"
        | "no_guests"
        | "no_spectators"
        | "sealed"
        | "disqualified"
        | "not_director"
        | "tournament_full"
        | "too_many_tournaments"
        | "no_hints"
        | "no_rematch"
        | "no_offer"
        | "not_away"
        | "not_guest"
        | "no_self_erase"
        | "too_many_blocks"
        | "too_many_friends"
        | "too_many_invitations"
        | "you_blocked"
        | "left"
        | "too_many_guests"
        | "too_many_reports"
        | "overloaded"
        | "upgrading"
        | (string & {})
      )
    | null;
  /**
   * With `banned`: when the ban ends, if it does.
   */
  until: number | null;
  /**
   * Set only when this answers no request, and tells of trouble at a watched table.
   */
  table: string | null;
}
/**
 * All that is stored about a player.
 */
export interface Export {
  /**
   * Who it is.
   */
  player: Player;
  /**
   * How they have played.
   */
  stats: Stats;
  /**
   * Null before the first rated game.
   */
  rating: Rating | null;
  /**
   * Their place on their leaderboard; null while they are off it.
   */
  rank: number | null;
  /**
   * False for a lobby's user, who has no recovery code.
   */
  guest: boolean;
  /**
   * Whether one has been made.
   */
  has_recovery_code: boolean;
  /**
   * The names of the providers that are linked to them.
   */
  sign_ins: string[];
  /**
   * Their lobby's id for them; null for a guest.
   */
  external_id: string | null;
  /**
   * When something was first stored, in server milliseconds; null if nothing is.
   */
  created_at: number | null;
  /**
   * How often all their tokens were made void.
   */
  sign_outs: number;
  /**
   * How unsure the rating is, in its own points.
   */
  rating_deviation: number | null;
  /**
   * Every listed table, newest first.
   */
  tables: OwnTable[];
  /**
   * The ids of the newest 20 games that they left in play, within 15 days.
   */
  left_tables: string[];
  /**
   * Those whom they have blocked.
   */
  blocks: Player[];
  /**
   * Where their pushes go.
   */
  devices: ExportedDevice[];
  /**
   * Those that they have entered or made.
   */
  tournaments: ExportedTournament[];
  /**
   * The reports that they have made.
   */
  reports: Report[];
  /**
   * Their friends, and the open requests.
   */
  friends: FriendList | null;
  /**
   * Those that they can still take.
   */
  invitations: Invitation[];
  /**
   * Their seasons in the archive, newest first.
   */
  seasons: OwnSeason[];
  /**
   * The names that they have in archived games.
   */
  past_names: string[];
}
/**
 * A player's strength, from their rated games.
 */
export interface Rating {
  /**
   * Starts near 1500. Higher is stronger.
   */
  value: number;
  /**
   * How many rated games it rests on.
   */
  games: number;
  /**
   * True, and off the leaderboard, before the tenth game.
   */
  provisional: boolean;
}
/**
 * One of a player's tables.
 */
export interface OwnTable {
  /**
   * Its id.
   */
  table: string;
  /**
   * Where it is in its life.
   */
  status: "waiting" | "playing" | "ended" | (string & {});
  /**
   * The player's own seat.
   */
  seat: number;
  /**
   * Who sits where.
   */
  seats: RecordedSeat[];
  /**
   * Whether the table waits for this player's card.
   */
  your_turn: boolean;
  /**
   * As `view.turn.seat`; null unless playing.
   */
  to_play: number | null;
  /**
   * As `view.round`.
   */
  round: number;
  /**
   * As `view.turn.deadline`, whoever is to play.
   */
  deadline: number | null;
  /**
   * The points of the finished rounds, by seat.
   */
  totals: number[];
  /**
   * Set once it has ended.
   */
  result: Result | null;
  /**
   * What it did to the player's rating: not quite as in `result`, if games overlapped.
   */
  rating_change: number | null;
  /**
   * When it opened, in server milliseconds.
   */
  created_at: number | null;
  /**
   * When it started; null if it has not, or no time was kept.
   */
  started_at: number | null;
  /**
   * When it ended; null likewise.
   */
  ended_at: number | null;
  /**
   * How it plays; null if it ended under a release that did not keep them.
   */
  options: Options | null;
  /**
   * As `view.lesson`, until it has ended.
   */
  lesson: string | null;
  /**
   * As `view.waiting`.
   */
  waiting: Waiting | null;
  /**
   * The game was made void, and what it did to ratings and statistics was taken back.
   */
  voided: boolean;
  /**
   * The id of the tournament that it belongs to, if any.
   */
  tournament: string | null;
}
/**
 * Who sat in one seat.
 */
export interface RecordedSeat {
  /**
   * Null if the table was cancelled with this seat empty.
   */
  player: Player | null;
  /**
   * The bot's level; null for a person.
   */
  bot: ("easy" | "normal" | "hard" | (string & {})) | null;
}
/**
 * How a table ended.
 */
export interface Result {
  /**
   * `finished` if every round was played.
   */
  reason: "finished" | "abandoned" | "cancelled" | (string & {});
  /**
   * Why it did not finish; null if it did, or if the release that stored it kept no cause.
   */
  cause:
    | ("no_show" | "everyone_left" | "idle" | "lobby" | "operator" | "tournament" | (string & {}))
    | null;
  /**
   * By seat, from 1; equal totals share a place. Empty unless finished.
   */
  places: number[];
  /**
   * The seats in first place. Empty unless finished.
   */
  winners: number[];
  /**
   * What the game adds to each seat's rating; null for a bot. Empty if it changes none.
   */
  rating_changes: (number | null)[];
  /**
   * The seats of people who left, never came, or had most of their cards played for them.
   */
  forfeits: number[];
  /**
   * `places`, with the forfeits sharing the place after all others. A forfeit is never a win.
   */
  final_places: number[];
}
/**
 * How a table plays.
 */
export interface Options {
  /**
   * Rounds in the game.
   */
  rounds: number;
  /**
   * Time for each card, or 0 for no clock.
   */
  turn_seconds: number;
  /**
   * How long a bot waits before it plays.
   */
  bot_delay_ms: number;
  /**
   * What a Pirate after a Joker lead starts: Cannon Fire, or a trick of Pirates to follow.
   */
  joker_then_pirate: "cannon_fire" | "follow" | (string & {});
  /**
   * Whether the table is listed.
   */
  public: boolean;
  /**
   * Who leads the next round: whoever took Blackbeard, or the seat after this one's leader.
   */
  next_leader: "blackbeard" | "rotate" | (string & {});
  /**
   * Whether anyone but its seats, its lobby and the operator may see it while it is in play.
   */
  spectators: boolean;
}
/**
 * What a waiting room shows, besides the seats.
 */
export interface Waiting {
  /**
   * `on` while quick match fills it, `possible` if its host may ask for that, or else why not.
   */
  search: "on" | "possible" | "no_host" | "options" | "rigged" | (string & {});
  /**
   * Set while the host is away and another is there: when the role passes to them.
   */
  host_passes_at: number | null;
  /**
   * Null unless it is a rematch.
   */
  rematch: RematchOffer | null;
}
/**
 * What makes a waiting table a rematch.
 */
export interface RematchOffer {
  /**
   * The ended table that it follows.
   */
  of: string;
  /**
   * The id of whoever asked first, even if they have gone; null if none was kept.
   */
  offered_by: string | null;
  /**
   * Who may sit, in that game's order.
   */
  people: Invitee[];
}
/**
 * One of the people of the game that a rematch follows.
 */
export interface Invitee {
  /**
   * The player's id. That game's seats have their name.
   */
  id: string;
  /**
   * `gone` if they left that game, declined, or gave up or lost their seat here.
   */
  answer: "invited" | "joined" | "gone" | (string & {});
}
/**
 * All that is stored of a device.
 */
export interface ExportedDevice {
  /**
   * As its client chose.
   */
  id: string;
  /**
   * What carries them.
   */
  service: "webpush" | "fcm" | (string & {});
  /**
   * As it was given.
   */
  locale: string;
  /**
   * Its endpoint, token or installation id.
   */
  address: string;
  /**
   * When it was last put, in server milliseconds.
   */
  at: number;
}
/**
 * A player's part in a tournament. How they played is in their tables.
 */
export interface ExportedTournament {
  /**
   * Its id.
   */
  tournament: string;
  /**
   * What its director called it.
   */
  name: string | null;
  /**
   * Where they stand; null if they have no entry.
   */
  entry: ("entered" | "withdrawn" | "disqualified" | (string & {})) | null;
  /**
   * Whether they made it.
   */
  directing: boolean;
}
/**
 * A report that the operator has.
 */
export interface Report {
  /**
   * Whom it is about.
   */
  player: Player;
  /**
   * The table's id.
   */
  table: string;
  /**
   * What was wrong.
   */
  reason: "name" | "stalling" | "cheating" | (string & {});
  /**
   * When it was made, in server milliseconds.
   */
  at: number;
}
/**
 * A player's friends, and the requests that are open. Each list is newest first.
 */
export interface FriendList {
  /**
   * Each of these and the player have put each other.
   */
  friends: Player[];
  /**
   * The player waits for their answer.
   */
  asked: Player[];
  /**
   * They wait for the player's answer.
   */
  asking: Player[];
}
/**
 * A seat that someone has asked the player to take.
 */
export interface Invitation {
  /**
   * The table to join.
   */
  table: string;
  /**
   * Who asked.
   */
  from: Player;
  /**
   * `rematch` if it follows a game that the player was in.
   */
  kind: "table" | "rematch" | (string & {});
  /**
   * When, in server milliseconds.
   */
  at: number;
}
/**
 * A player's line in one month's standings.
 */
export interface OwnSeason {
  /**
   * The month in UTC, like `2027-01`.
   */
  season: string;
  /**
   * The people whom they ended ahead of, less those who ended ahead of them.
   */
  score: number;
  /**
   * Their rated games of that month.
   */
  games: number;
}
/**
 * News of a table that this connection does not watch. It may be lost or repeated.
 */
export interface Inbox {
  type: "inbox";
  /**
   * The table's id.
   */
  table: string;
  /**
   * What happened. `GET /v1/me/tables` has the truth, or for `invited`, `/v1/me/invitations`.
   */
  kind:
    | "seated"
    | "started"
    | "your_turn"
    | "rematch_offered"
    | "removed"
    | "ended"
    | "invited"
    | (string & {});
}
/**
 * The invitations that can still be taken.
 */
export interface InvitationList {
  /**
   * Up to 50, newest first.
   */
  invitations: Invitation[];
}
/**
 * One page of a leaderboard, best first.
 */
export interface Leaderboard {
  /**
   * The lines.
   */
  players: Standing[];
  /**
   * Pass it as `after` for the next page; null on the last.
   */
  next: string | null;
}
/**
 * One line of a leaderboard.
 */
export interface Standing {
  /**
   * From 1. Equal ratings share a rank.
   */
  rank: number;
  /**
   * Who it is.
   */
  player: Player;
  /**
   * What ranks them.
   */
  rating: Rating;
}
/**
 * What this server allows.
 */
export interface Limits {
  /**
   * The largest frame that it reads.
   */
  frame_bytes: number;
  /**
   * The sustained rate for a connection. An accepted `play` does not count.
   */
  requests_per_second: number;
  /**
   * How many unended tables a player may sit at.
   */
  tables: number;
  /**
   * How many tables a connection may watch.
   */
  watches: number;
}
/**
 * A token, and whose it is.
 */
export interface NewToken {
  /**
   * Store it in place of the last one.
   */
  token: string;
  /**
   * Whose it is.
   */
  player: Player;
}
/**
 * The change is stored, and an update that shows it has been sent on this connection.
 */
export interface Ok {
  type: "ok";
  /**
   * The request's `id`, or null if it had none.
   */
  re: string | number | null;
  /**
   * The table's id.
   */
  table: string;
  /**
   * Only in the reply to `hint`: the card that a bot would play.
   */
  card?: string | null;
  /**
   * Only in the reply to a request that seats you: false if the seat was yours already, as it
   * is for a repeat. Servers before 1.2 leave it out.
   */
  new_seat?: boolean | null;
}
/**
 * A profile, as its own player sees it.
 */
export interface OwnProfile {
  /**
   * Who it is.
   */
  player: Player;
  /**
   * How they have played.
   */
  stats: Stats;
  /**
   * Null before the first rated game.
   */
  rating: Rating | null;
  /**
   * Their place on their leaderboard; null while they are off it.
   */
  rank: number | null;
  /**
   * False for a lobby's user, who has no recovery code.
   */
  guest: boolean;
  /**
   * Whether one has been made.
   */
  has_recovery_code: boolean;
  /**
   * The names of the providers that are linked to them.
   */
  sign_ins: string[];
}
/**
 * One page of a player's tables, newest first: by `ended_at`, or else by `created_at`.
 */
export interface OwnTablePage {
  /**
   * The tables.
   */
  tables: OwnTable[];
  /**
   * Pass it as `after` for the next page; null on the last.
   */
  next: string | null;
}
/**
 * The reply to `ping`.
 */
export interface Pong {
  type: "pong";
  /**
   * The request's `id`, or null if it had none.
   */
  re: string | number | null;
  /**
   * The server's milliseconds since the epoch.
   */
  now: number;
}
/**
 * Why a request was refused. It is also the body of every HTTP error.
 */
export interface Problem {
  /**
   * For programs.
   */
  code:
    | "invalid_json"
    | "unknown_type"
    | "invalid_request"
    | "hello_required"
    | "unsupported_protocol"
    | "invalid_token"
    | "token_expired"
    | "forbidden"
    | "table_not_found"
    | "table_full"
    | "seat_taken"
    | "not_seated"
    | "not_host"
    | "wrong_status"
    | "key_reused"
    | "too_many_tables"
    | "too_many_watches"
    | "stale_turn"
    | "not_your_turn"
    | "card_not_in_hand"
    | "must_follow"
    | "rate_limited"
    | "unavailable"
    | "internal"
    | "not_found"
    | "cursor_expired"
    | "banned"
    | "upgrade_required"
    | (string & {});
  /**
   * For developers, in English.
   */
  message: string;
  /**
   * The dotted path of the field at fault, if any.
   */
  field: string | null;
  /**
   * Set exactly when the same request is worth sending again.
   */
  retry_after_ms: number | null;
  /**
   * Which of the causes under this `code` it was, for an app to translate.
   */
  reason:
    | (
        | "name_too_long"
        | "name_invisible"
        | "name_blocked"
        | "token_void"
        | "lobby_gone"
        | "removed"
        | "reserved"
        | "stranger"
        | "no_archive"
        | "no_guests"
        | "no_spectators"
        | "sealed"
        | "disqualified"
        | "not_director"
        | "tournament_full"
        | "too_many_tournaments"
        | "no_hints"
        | "no_rematch"
        | "no_offer"
        | "not_away"
        | "not_guest"
        | "no_self_erase"
        | "too_many_blocks"
        | "too_many_friends"
        | "too_many_invitations"
        | "you_blocked"
        | "left"
        | "too_many_guests"
        | "too_many_reports"
        | "overloaded"
        | "upgrading"
        | (string & {})
      )
    | null;
  /**
   * With `banned`: when the ban ends, if it does.
   */
  until: number | null;
}
/**
 * What anyone may know of a player.
 */
export interface Profile {
  /**
   * Who it is.
   */
  player: Player;
  /**
   * How they have played.
   */
  stats: Stats;
  /**
   * Null before the first rated game.
   */
  rating: Rating | null;
  /**
   * Their place on their leaderboard; null while they are off it.
   */
  rank: number | null;
}
/**
 * The data of a push. It names no card.
 */
export interface Push {
  /**
   * What happened.
   */
  kind: "your_turn" | "started" | "invited" | "ended" | "test" | (string & {});
  /**
   * The table's id.
   */
  table: string;
  /**
   * Plain text, in the device's language.
   */
  title: string;
  /**
   * Likewise.
   */
  body: string;
  /**
   * The web client at that table. It is `t/ID` alone if the server has no public address set.
   */
  url: string;
}
/**
 * How this server can reach a player who is not looking.
 */
export interface PushInfo {
  /**
   * Those that are switched on.
   */
  services: ("webpush" | "fcm" | (string & {}))[];
  /**
   * The `applicationServerKey` for a browser's subscription; null without Web Push.
   */
  vapid_public_key: string | null;
}
/**
 * The people at a player's newest ended tables.
 */
export interface RecentPlayers {
  /**
   * Up to 50, the latest first.
   */
  players: Player[];
}
/**
 * A whole game.
 */
export interface GameRecord {
  /**
   * When the table was opened, in server milliseconds.
   */
  created_at: number | null;
  /**
   * When the first cards were dealt; null if they were not, or no time was kept.
   */
  started_at: number | null;
  /**
   * When it ended; null until then.
   */
  ended_at: number | null;
  /**
   * The table's id.
   */
  table: string;
  /**
   * How it played.
   */
  options: Options;
  /**
   * Who sat where.
   */
  seats: RecordedSeat[];
  /**
   * The secret that the deals came from.
   */
  seed: string;
  /**
   * What the view showed from the table's creation.
   */
  seed_hash: string;
  /**
   * What each seat mixed into the deals; empty for a seat that sent none.
   */
  entropy: string[];
  /**
   * True at a table whose cards were chosen.
   */
  rigged: boolean;
  /**
   * Every round that was dealt.
   */
  rounds: RecordedRound[];
  /**
   * A row for each finished round, with its points by seat.
   */
  scores: number[][];
  /**
   * The sum of `scores`, by seat.
   */
  totals: number[];
  /**
   * How it ended.
   */
  result: Result;
}
/**
 * One round. The last may be unfinished, unless the game was finished.
 */
export interface RecordedRound {
  /**
   * As dealt, by seat.
   */
  hands: string[][];
  /**
   * In the order played.
   */
  plays: RecordedPlay[];
  /**
   * The finished tricks, so that a replay needs no rules.
   */
  tricks: TakenTrick[];
}
/**
 * One card.
 */
export interface RecordedPlay {
  /**
   * The seat that it came from.
   */
  seat: number;
  /**
   * The card.
   */
  card: string;
  /**
   * Who chose it.
   */
  by: "player" | "bot" | "timeout" | "autopilot" | (string & {});
  /**
   * When, in server milliseconds; null if the release that stored it kept no time.
   */
  at: number | null;
}
/**
 * A finished trick.
 */
export interface TakenTrick {
  /**
   * The seat that played the first card.
   */
  leader: number;
  /**
   * In the order played: card `i` came from seat `(leader + i) % seats`.
   */
  cards: string[];
  /**
   * The seat that took it.
   */
  taker: number;
  /**
   * What it cost the taker.
   */
  points: number;
  /**
   * If true, the highest rank of any nation took it; else the highest of the nation led.
   */
  cannon_fire: boolean;
}
/**
 * Asks for the guest that a recovery code belongs to.
 */
export interface RecoverRequest {
  /**
   * Letter case, spaces and dashes do not matter.
   */
  code: string;
}
/**
 * The way back to a guest from any device. It is shown only this once.
 */
export interface RecoveryCode {
  /**
   * Letters and digits, in groups.
   */
  code: string;
}
/**
 * Tells the operator of another player at one of the reporter's tables.
 */
export interface ReportRequest {
  /**
   * The other player's id.
   */
  player: string;
  /**
   * The table's id.
   */
  table: string;
  /**
   * What is wrong.
   */
  reason: "name" | "stalling" | "cheating";
}
/**
 * A model's estimate of where one seat lost points in one round.
 */
export interface Review {
  /**
   * Counted from 1.
   */
  round: number;
  /**
   * Each card that the player chose themselves from two or more, in the order played.
   */
  cards: ReviewedCard[];
}
/**
 * One choice, judged by what its seat knew then.
 */
export interface ReviewedCard {
  /**
   * Counted from 0 through the game, as in `play`. In its round's `plays` it is `turn % 60`.
   */
  turn: number;
  /**
   * What was played.
   */
  card: string;
  /**
   * The legal card with the fewest expected points in this round. It may be `card`.
   */
  best: string;
  /**
   * The points that `card` is expected to lose against `best`: 0 or more.
   */
  cost: number;
  /**
   * An inaccuracy costs 0.75 or more, and a mistake 2 or more.
   */
  verdict: "good" | "inaccuracy" | "mistake" | (string & {});
  /**
   * What was wrong, as a word to translate. Null if it was good, or nothing is plainly true.
   */
  why:
    | (
        | "kept_blackbeard"
        | "exposed_blackbeard"
        | "could_duck"
        | "wasted_joker"
        | "missed_free_trick"
        | "kept_pirate"
        | "kept_high_card"
        | "led_high"
        | (string & {})
      )
    | null;
}
/**
 * One page of a month's standings, best first.
 */
export interface Season {
  /**
   * The month in UTC, like `2027-01`.
   */
  season: string;
  /**
   * The lines.
   */
  players: SeasonStanding[];
  /**
   * Pass it as `after` for the next page; null on the last.
   */
  next: string | null;
}
/**
 * One line of a season.
 */
export interface SeasonStanding {
  /**
   * From 1. Equal scores share a rank.
   */
  rank: number;
  /**
   * Who it is.
   */
  player: Player;
  /**
   * The people whom they ended ahead of, less those who ended ahead of them.
   */
  score: number;
  /**
   * Their rated games of that month.
   */
  games: number;
}
/**
 * One place at the table.
 */
export interface Seat {
  /**
   * Who sits here; null while the seat is empty.
   */
  player: Player | null;
  /**
   * The bot's level; null for a person or an empty seat.
   */
  bot: ("easy" | "normal" | "hard" | (string & {})) | null;
  /**
   * True for a bot, and for a person while any connection of theirs watches the table.
   */
  connected: boolean;
  /**
   * Whether a bot is playing for this person.
   */
  autopilot: boolean;
  /**
   * The person sent `leave_table` in play, and has not come back.
   */
  left: boolean;
  /**
   * When a disconnected person went, in server milliseconds; else null.
   */
  away_since: number | null;
}
/**
 * What an app may ask before it connects.
 */
export interface ServerInfo {
  /**
   * The server's release.
   */
  version: string;
  /**
   * As in `welcome`.
   */
  features: (
    | "deltas"
    | "sandbox"
    | "find_players"
    | "players"
    | "inbox"
    | "ratings"
    | "final_places"
    | "ranks"
    | "sign_out_key"
    | "hint"
    | "hand_over"
    | "lessons"
    | "avatars"
    | "friends"
    | "stop_search"
    | "archive"
    | "spectators"
    | "coach"
    | "tournaments"
    | "push"
    | "sign_in"
    | (string & {})
  )[];
  /**
   * Its push services.
   */
  push: PushInfo;
  /**
   * Its sign-in providers.
   */
  sign_in: SignInProvider[];
}
/**
 * An OpenID Connect provider whose ID tokens this server takes.
 */
export interface SignInProvider {
  /**
   * The `provider` of `POST /v1/sign-in`.
   */
  name: string;
  /**
   * Its discovery document is at `ISSUER/.well-known/openid-configuration`.
   */
  issuer: string;
  /**
   * The client id with which the web client signs in; null if only apps do.
   */
  web_client_id: string | null;
}
/**
 * The reply to `hello`.
 */
export interface Welcome {
  type: "welcome";
  /**
   * The request's `id`, or null if it had none.
   */
  re: string | number | null;
  /**
   * The version in use.
   */
  protocol: number;
  /**
   * Who you are.
   */
  player: Player;
  /**
   * Store it for the next `hello`. A guest's is renewed for 90 days each time.
   */
  token: string;
  /**
   * The ids of your unended tables.
   */
  tables: string[];
  /**
   * The optional things that this server offers.
   */
  features: (
    | "deltas"
    | "sandbox"
    | "find_players"
    | "players"
    | "inbox"
    | "ratings"
    | "final_places"
    | "ranks"
    | "sign_out_key"
    | "hint"
    | "hand_over"
    | "lessons"
    | "avatars"
    | "friends"
    | "stop_search"
    | "archive"
    | "spectators"
    | "coach"
    | "tournaments"
    | "push"
    | "sign_in"
    | (string & {})
  )[];
  limits: Limits;
  /**
   * The server's milliseconds since the epoch. Servers before 1.2 leave it out.
   */
  now: number | null;
}
/**
 * One change to a watched table.
 */
export interface Update {
  type: "update";
  /**
   * The table's id.
   */
  table: string;
  /**
   * Rises by one with each change. A resync may carry any number, even a lower one.
   */
  seq: number;
  /**
   * The server's milliseconds since the epoch. Count down from `deadline - now`.
   */
  now: number;
  /**
   * If true, this replaces all that the client holds, and has no events.
   */
  resync: boolean;
  /**
   * What happened, in order.
   */
  events: Event[];
  /**
   * All that is public. With `deltas`, only the fields that changed, except in a resync.
   */
  view: View;
  /**
   * Your seat and cards; null for a spectator.
   */
  you: You | null;
}
/**
 * Asks for the player that an identity belongs to, or links it.
 */
export interface SignInRequest {
  /**
   * A `name` from `GET /v1/server`.
   */
  provider: string;
  /**
   * The provider's ID token.
   */
  id_token: string;
  /**
   * A fresh random text. The provider was given its SHA-256, in hex, as the nonce.
   */
  nonce: string;
}
/**
 * Sums over a player's finished games, but for rigged ones.
 */
export interface Stats {
  /**
   * Games that were played to the last round.
   */
  games: number;
  /**
   * Those with first place, shared or not, whoever played the cards.
   */
  wins: number;
  /**
   * Those with first place in `final_places`, and no forfeit. Show this one.
   */
  final_wins: number;
  /**
   * The rounds of those games.
   */
  rounds: number;
  /**
   * The points taken in them. Fewer is better.
   */
  points: number;
  /**
   * To two decimals; null before the first game.
   */
  points_per_round: number | null;
  /**
   * Rounds without a point.
   */
  clean_rounds: number;
  /**
   * How often they took Blackbeard.
   */
  blackbeards: number;
}
/**
 * What a push to a browser is encrypted for.
 */
export interface SubscriptionKeys {
  /**
   * The browser's public key, in base64url.
   */
  p256dh: string;
  /**
   * Its secret, in base64url.
   */
  auth: string;
}
/**
 * One page of a list of tables.
 */
export interface TablePage {
  /**
   * The tables.
   */
  tables: TableSnapshot[];
  /**
   * Pass it as `after` for the next page; null on the last.
   */
  next: string | null;
}
/**
 * A table as HTTP gives it.
 */
export interface TableSnapshot {
  /**
   * When the table was opened, in server milliseconds.
   */
  created_at: number | null;
  /**
   * When the first cards were dealt; null if they were not, or no time was kept.
   */
  started_at: number | null;
  /**
   * When it ended; null until then.
   */
  ended_at: number | null;
  /**
   * Its id.
   */
  table: string;
  /**
   * The number of its newest change.
   */
  seq: number;
  /**
   * All that is public about it.
   */
  view: View;
  /**
   * Where its lobby wants players sent when they go.
   */
  return_url: string | null;
  /**
   * The game was made void after its end, and counts for nothing.
   */
  voided: boolean;
}
/**
 * A tournament as it stands.
 */
export interface Tournament {
  /**
   * Its id.
   */
  tournament: string;
  /**
   * How it is played.
   */
  format: "solo" | "live" | (string & {});
  /**
   * Its director's own text, if they gave any: never treat it as markup.
   */
  name: string | null;
  /**
   * `open` until it starts.
   */
  status: "open" | "playing" | "ended" | "cancelled" | (string & {});
  /**
   * How many play at each table.
   */
  seats: number;
  /**
   * How its tables play.
   */
  options: Options;
  /**
   * How many games it has.
   */
  games: number;
  /**
   * The game in play, or the last one. It counts from 1, and is 0 before the start.
   */
  game: number;
  /**
   * When it starts or started, in server milliseconds; null while that is up to its director.
   */
  starts_at: number | null;
  /**
   * When it ends or ended; null for a live one that is to end with its last game.
   */
  ends_at: number | null;
  /**
   * How many are in its standings.
   */
  entrants: number;
  /**
   * The SHA-256, in hex, of the secret seed that all its deals come from.
   */
  seed_hash: string;
  /**
   * Null until it has ended.
   */
  seed: string | null;
  /**
   * Null unless an entrant asks.
   */
  you: TournamentSeat | null;
  /**
   * Where the player who asks stands; null if they have no entry.
   */
  entry: ("entered" | "withdrawn" | "disqualified" | (string & {})) | null;
  /**
   * Whether whoever asks may start, end and cancel it, and disqualify.
   */
  directing: boolean;
  /**
   * Whether it is listed.
   */
  public: boolean;
  /**
   * The numbers of the deals that count. Empty until it has ended.
   */
  deals: number[];
  /**
   * When it was made, in server milliseconds.
   */
  created_at: number;
}
/**
 * What only one entrant sees.
 */
export interface TournamentSeat {
  /**
   * Where they are to play now; null before a game, and once theirs is over.
   */
  table: string | null;
}
/**
 * One deal of an ended tournament, with a page of the tables that finished it.
 */
export interface TournamentDeal {
  /**
   * As dealt, by seat.
   */
  hands: string[][];
  /**
   * The seat that led.
   */
  leader: number;
  /**
   * The tables of bots come first.
   */
  results: DealResult[];
  /**
   * Pass it as `after` for the next page; null on the last.
   */
  next: string | null;
}
/**
 * One page of a list of tournaments, newest first.
 */
export interface TournamentPage {
  /**
   * The tournaments.
   */
  tournaments: Tournament[];
  /**
   * Pass it as `after` for the next page; null on the last.
   */
  next: string | null;
}
/**
 * Asks for a tournament. The caller is its director.
 */
export interface TournamentRequest {
  /**
   * In a `solo`, each plays against bots when they like. In a `live` one, all play at once.
   */
  format: "solo" | "live";
  /**
   * What it is called.
   */
  name?: string | null;
  /**
   * How many play at each table.
   */
  seats?: number | null;
  /**
   * How its tables play. The lead always rotates, and a solo has no clock unless given one.
   */
  options?: OptionsRequest | null;
  /**
   * How many games a live one has. A solo has one.
   */
  games?: number | null;
  /**
   * Omit it, and a solo starts now, and a live one when its director says.
   */
  starts_at?: number | null;
  /**
   * Within 31 days of the start. Omit it, and a solo lasts a day.
   */
  ends_at?: number | null;
}
/**
 * One line of a tournament's standings.
 */
export interface TournamentStanding {
  /**
   * From 1. Equal percents share a rank.
   */
  rank: number;
  /**
   * Who it is.
   */
  player: Player;
  /**
   * From 0 to 100, and not rounded: how much of the field they beat, with the same cards.
   */
  percent: number;
  /**
   * How many deals their tables have finished.
   */
  deals: number;
  /**
   * What they took in those deals.
   */
  points: number;
}
/**
 * One page of a tournament's standings, best first.
 */
export interface TournamentStandings {
  /**
   * The lines.
   */
  players: TournamentStanding[];
  /**
   * Pass it as `after` for the next page; null on the last.
   */
  next: string | null;
}
/**
 * The trick in play.
 */
export interface Trick {
  /**
   * The seat that plays the first card.
   */
  leader: number;
  /**
   * In the order played: card `i` came from seat `(leader + i) % seats`.
   */
  cards: string[];
  /**
   * The nation of the first card that is no Joker; null until then.
   */
  nation: ("british" | "french" | "spanish" | "pirate" | (string & {})) | null;
  /**
   * If true, nobody has to follow and the highest rank of any nation takes the trick.
   */
  cannon_fire: boolean;
}
/**
 * The card that the table is waiting for.
 */
export interface Turn {
  /**
   * Counts the game's cards from 0. `play` quotes it.
   */
  number: number;
  /**
   * The seat to play.
   */
  seat: number;
  /**
   * When a bot plays instead, in server milliseconds; null with no clock, or while paused.
   */
  deadline: number | null;
}
/**
 * Something that a later server added. Ignore it.
 */
export interface UnknownEvent {
  type: string;
}
/**
 * Something that a later server added. Ignore it.
 */
export interface UnknownMessage {
  type: string;
}
/**
 * All that is public about a table. It is the same for every seat and spectator.
 */
export interface View {
  /**
   * Where the table is in its life.
   */
  status: "waiting" | "playing" | "ended" | (string & {});
  /**
   * How it plays.
   */
  options: Options;
  /**
   * The seat that may start it; null at quick-match and lobby tables.
   */
  host: number | null;
  /**
   * In playing order. Every list by seat is indexed like this one.
   */
  seats: Seat[];
  /**
   * Counts from 1; 0 before the start.
   */
  round: number;
  /**
   * A row for each finished round, with its points by seat.
   */
  scores: number[][];
  /**
   * The sum of `scores`, by seat. The lowest wins.
   */
  totals: number[];
  /**
   * Taken so far in this round, by seat.
   */
  points: number[];
  /**
   * The Pirates and Blackbeard that lie face up in this round, by seat.
   */
  taken: string[][];
  /**
   * The size of each hand, by seat.
   */
  cards_left: number[];
  /**
   * This round's finished tricks.
   */
  tricks: TakenTrick[];
  /**
   * The newest finished trick, even if its round is over.
   */
  last_trick: TakenTrick | null;
  /**
   * The trick in play; null unless playing.
   */
  trick: Trick | null;
  /**
   * Whose turn it is; null unless playing.
   */
  turn: Turn | null;
  /**
   * When a quick-match or lobby table stops waiting, in server milliseconds.
   */
  starts_at: number | null;
  /**
   * Set while nobody is there to play: when the table will be abandoned.
   */
  paused_until: number | null;
  /**
   * Set once the table has ended.
   */
  result: Result | null;
  /**
   * The successor table's id, once someone has asked for a rematch.
   */
  rematch: string | null;
  /**
   * The SHA-256, in hex, of the secret seed that the record will reveal.
   */
  seed_hash: string;
  /**
   * True at a table whose cards were chosen.
   */
  rigged: boolean;
  /**
   * Whether the game counts for its players' ratings.
   */
  rated: boolean;
  /**
   * The `preset` that it was opened with, if any.
   */
  lesson: string | null;
  /**
   * Null unless it is waiting.
   */
  waiting: Waiting | null;
  /**
   * The status of the table that `rematch` names, a moment late; null if none, or not kept.
   */
  rematch_status: ("waiting" | "playing" | "ended" | (string & {})) | null;
  /**
   * The id of the tournament that it belongs to, if any.
   */
  tournament: string | null;
}
/**
 * The fields of a view that changed. Each replaces the client's copy whole.
 */
export interface ViewDelta {
  /**
   * Where the table is in its life.
   */
  status?: "waiting" | "playing" | "ended" | (string & {});
  /**
   * How it plays.
   */
  options?: Options;
  /**
   * The seat that may start it; null at quick-match and lobby tables.
   */
  host?: number | null;
  /**
   * In playing order. Every list by seat is indexed like this one.
   */
  seats?: Seat[];
  /**
   * Counts from 1; 0 before the start.
   */
  round?: number;
  /**
   * A row for each finished round, with its points by seat.
   */
  scores?: number[][];
  /**
   * The sum of `scores`, by seat. The lowest wins.
   */
  totals?: number[];
  /**
   * Taken so far in this round, by seat.
   */
  points?: number[];
  /**
   * The Pirates and Blackbeard that lie face up in this round, by seat.
   */
  taken?: string[][];
  /**
   * The size of each hand, by seat.
   */
  cards_left?: number[];
  /**
   * This round's finished tricks.
   */
  tricks?: TakenTrick[];
  /**
   * The newest finished trick, even if its round is over.
   */
  last_trick?: TakenTrick | null;
  /**
   * The trick in play; null unless playing.
   */
  trick?: Trick | null;
  /**
   * Whose turn it is; null unless playing.
   */
  turn?: Turn | null;
  /**
   * When a quick-match or lobby table stops waiting, in server milliseconds.
   */
  starts_at?: number | null;
  /**
   * Set while nobody is there to play: when the table will be abandoned.
   */
  paused_until?: number | null;
  /**
   * Set once the table has ended.
   */
  result?: Result | null;
  /**
   * The successor table's id, once someone has asked for a rematch.
   */
  rematch?: string | null;
  /**
   * The SHA-256, in hex, of the secret seed that the record will reveal.
   */
  seed_hash?: string;
  /**
   * True at a table whose cards were chosen.
   */
  rigged?: boolean;
  /**
   * Whether the game counts for its players' ratings.
   */
  rated?: boolean;
  /**
   * The `preset` that it was opened with, if any.
   */
  lesson?: string | null;
  /**
   * Null unless it is waiting.
   */
  waiting?: Waiting | null;
  /**
   * The status of the table that `rematch` names, a moment late; null if none, or not kept.
   */
  rematch_status?: ("waiting" | "playing" | "ended" | (string & {})) | null;
  /**
   * The id of the tournament that it belongs to, if any.
   */
  tournament?: string | null;
}
