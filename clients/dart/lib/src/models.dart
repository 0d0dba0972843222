// Made from protocol/schema.json by tool/models.dart. Do not edit.
// dart format off

import 'json.dart';

/// The reply to `hello`.
final class Welcome extends Model {
  Welcome(super.json);

  /// The version in use.
  late final int protocol = json['protocol'];

  /// Who you are.
  late final Player player = Player(json['player']);

  /// Store it for the next `hello`. A guest's is renewed for 90 days each time.
  late final String token = json['token'];

  /// The ids of your unended tables.
  late final List<String> tables = listOf(json['tables'], (item) => item);

  /// The optional things that this server offers.
  late final List<String> features = listOf(json['features'], (item) => item);

  /// What this server allows.
  late final Limits limits = Limits(json['limits']);

  /// The server's milliseconds since the epoch. Servers before 1.2 leave it out.
  late final int? now = json['now'];
}

/// One change to a watched table.
final class Update extends Model {
  Update(super.json);

  /// The table's id.
  late final String table = json['table'];

  /// Rises by one with each change. A resync may carry any number, even a lower one.
  late final int seq = json['seq'];

  /// The server's milliseconds since the epoch. Count down from `deadline - now`.
  late final int now = json['now'];

  /// If true, this replaces all that the client holds, and has no events.
  late final bool resync = json['resync'];

  /// What happened, in order.
  late final List<Event> events = listOf(json['events'], (item) => Event.of(item));

  /// All that is public. With `deltas`, only the fields that changed, except in a resync.
  late final GameView view = GameView(json['view']);

  /// Your seat and cards; null for a spectator.
  late final You? you = json['you'] == null ? null : You(json['you']);
}

/// News of a table that this connection does not watch. It may be lost or repeated.
final class Inbox extends Model {
  Inbox(super.json);

  /// The table's id.
  late final String table = json['table'];

  /// What happened. `GET /v1/me/tables` has the truth, or for `invited`, `/v1/me/invitations`. Known values: seated, started, your_turn, rematch_offered, removed, ended, invited.
  late final String kind = json['kind'];
}

/// A whole game.
final class GameRecord extends Model {
  GameRecord(super.json);

  /// When the table was opened, in server milliseconds.
  late final int? createdAt = json['created_at'];

  /// When the first cards were dealt; null if they were not, or no time was kept.
  late final int? startedAt = json['started_at'];

  /// When it ended; null until then.
  late final int? endedAt = json['ended_at'];

  /// The table's id.
  late final String table = json['table'];

  /// How it played.
  late final Options options = Options(json['options']);

  /// Who sat where.
  late final List<RecordedSeat> seats = listOf(json['seats'], (item) => RecordedSeat(item));

  /// The secret that the deals came from.
  late final String seed = json['seed'];

  /// What the view showed from the table's creation.
  late final String seedHash = json['seed_hash'];

  /// What each seat mixed into the deals; empty for a seat that sent none.
  late final List<String> entropy = listOf(json['entropy'], (item) => item);

  /// True at a table whose cards were chosen.
  late final bool rigged = json['rigged'];

  /// Every round that was dealt.
  late final List<RecordedRound> rounds = listOf(json['rounds'], (item) => RecordedRound(item));

  /// A row for each finished round, with its points by seat.
  late final List<List<int>> scores = listOf(json['scores'], (item) => listOf(item, (item) => item));

  /// The sum of `scores`, by seat.
  late final List<int> totals = listOf(json['totals'], (item) => item);

  /// How it ended.
  late final Result result = Result(json['result']);
}

/// A token, and whose it is.
final class NewToken extends Model {
  NewToken(super.json);

  /// Store it in place of the last one.
  late final String token = json['token'];

  /// Whose it is.
  late final Player player = Player(json['player']);
}

/// The data of a push. It names no card.
final class Push extends Model {
  Push(super.json);

  /// What happened. Known values: your_turn, started, invited, ended, test.
  late final String kind = json['kind'];

  /// The table's id.
  late final String table = json['table'];

  /// Plain text, in the device's language.
  late final String title = json['title'];

  /// Likewise.
  late final String body = json['body'];

  /// The web client at that table. It is `t/ID` alone if the server has no public address set.
  late final String url = json['url'];
}

/// Those whom a player has blocked.
final class BlockList extends Model {
  BlockList(super.json);

  /// In no particular order.
  late final List<Player> players = listOf(json['players'], (item) => Player(item));
}

/// How a page with no secret gets an ID token. Ask for the answer in the fragment.
final class BrowserSignIn extends Model {
  BrowserSignIn(super.json);

  /// The provider's `web_client_id`.
  late final String clientId = json['client_id'];

  /// Where to send the browser.
  late final String authorizationEndpoint = json['authorization_endpoint'];

  /// `code`, to be redeemed with PKCE; or else one that gives the ID token at once.
  late final String responseType = json['response_type'];

  /// Leave the parameter out if this is empty.
  late final String scope = json['scope'];

  /// Where to redeem a `code`. The web client's policy lets it connect there.
  late final String? tokenEndpoint = json['token_endpoint'];
}

/// A player's devices.
final class DeviceList extends Model {
  DeviceList(super.json);

  /// The one that was put longest ago comes first.
  late final List<Device> devices = listOf(json['devices'], (item) => Device(item));
}

/// All that is stored about a player.
final class Export extends Model {
  Export(super.json);

  /// Who it is.
  late final Player player = Player(json['player']);

  /// How they have played.
  late final Stats stats = Stats(json['stats']);

  /// Null before the first rated game.
  late final Rating? rating = json['rating'] == null ? null : Rating(json['rating']);

  /// Their place on their leaderboard; null while they are off it.
  late final int? rank = json['rank'];

  /// False for a lobby's user, who has no recovery code.
  late final bool guest = json['guest'];

  /// Whether one has been made.
  late final bool hasRecoveryCode = json['has_recovery_code'];

  /// The names of the providers that are linked to them.
  late final List<String> signIns = listOf((json['sign_ins'] ?? <Never>[]), (item) => item);

  /// Their lobby's id for them; null for a guest.
  late final String? externalId = json['external_id'];

  /// When something was first stored, in server milliseconds; null if nothing is.
  late final int? createdAt = json['created_at'];

  /// How often all their tokens were made void.
  late final int signOuts = json['sign_outs'];

  /// How unsure the rating is, in its own points.
  late final num? ratingDeviation = json['rating_deviation'];

  /// Every listed table, newest first.
  late final List<OwnTable> tables = listOf(json['tables'], (item) => OwnTable(item));

  /// The ids of the newest 20 games that they left in play, within 15 days.
  late final List<String> leftTables = listOf(json['left_tables'], (item) => item);

  /// Those whom they have blocked.
  late final List<Player> blocks = listOf(json['blocks'], (item) => Player(item));

  /// Where their pushes go.
  late final List<ExportedDevice> devices = listOf((json['devices'] ?? <Never>[]), (item) => ExportedDevice(item));

  /// Those that they have entered or made.
  late final List<ExportedTournament> tournaments = listOf((json['tournaments'] ?? <Never>[]), (item) => ExportedTournament(item));

  /// The reports that they have made.
  late final List<Report> reports = listOf(json['reports'], (item) => Report(item));

  /// Their friends, and the open requests.
  late final FriendList? friends = json['friends'] == null ? null : FriendList(json['friends']);

  /// Those that they can still take.
  late final List<Invitation> invitations = listOf((json['invitations'] ?? <Never>[]), (item) => Invitation(item));

  /// Their seasons in the archive, newest first.
  late final List<OwnSeason> seasons = listOf((json['seasons'] ?? <Never>[]), (item) => OwnSeason(item));

  /// The names that they have in archived games.
  late final List<String> pastNames = listOf((json['past_names'] ?? <Never>[]), (item) => item);
}

/// A player's friends, and the requests that are open. Each list is newest first.
final class FriendList extends Model {
  FriendList(super.json);

  /// Each of these and the player have put each other.
  late final List<Player> friends = listOf(json['friends'], (item) => Player(item));

  /// The player waits for their answer.
  late final List<Player> asked = listOf(json['asked'], (item) => Player(item));

  /// They wait for the player's answer.
  late final List<Player> asking = listOf(json['asking'], (item) => Player(item));
}

/// The invitations that can still be taken.
final class InvitationList extends Model {
  InvitationList(super.json);

  /// Up to 50, newest first.
  late final List<Invitation> invitations = listOf(json['invitations'], (item) => Invitation(item));
}

/// One page of a leaderboard, best first.
final class Leaderboard extends Model {
  Leaderboard(super.json);

  /// The lines.
  late final List<Standing> players = listOf(json['players'], (item) => Standing(item));

  /// Pass it as `after` for the next page; null on the last.
  late final String? next = json['next'];
}

/// A profile, as its own player sees it.
final class OwnProfile extends Model {
  OwnProfile(super.json);

  /// Who it is.
  late final Player player = Player(json['player']);

  /// How they have played.
  late final Stats stats = Stats(json['stats']);

  /// Null before the first rated game.
  late final Rating? rating = json['rating'] == null ? null : Rating(json['rating']);

  /// Their place on their leaderboard; null while they are off it.
  late final int? rank = json['rank'];

  /// False for a lobby's user, who has no recovery code.
  late final bool guest = json['guest'];

  /// Whether one has been made.
  late final bool hasRecoveryCode = json['has_recovery_code'];

  /// The names of the providers that are linked to them.
  late final List<String> signIns = listOf((json['sign_ins'] ?? <Never>[]), (item) => item);
}

/// One page of a player's tables, newest first: by `ended_at`, or else by `created_at`.
final class OwnTablePage extends Model {
  OwnTablePage(super.json);

  /// The tables.
  late final List<OwnTable> tables = listOf(json['tables'], (item) => OwnTable(item));

  /// Pass it as `after` for the next page; null on the last.
  late final String? next = json['next'];
}

/// What anyone may know of a player.
final class Profile extends Model {
  Profile(super.json);

  /// Who it is.
  late final Player player = Player(json['player']);

  /// How they have played.
  late final Stats stats = Stats(json['stats']);

  /// Null before the first rated game.
  late final Rating? rating = json['rating'] == null ? null : Rating(json['rating']);

  /// Their place on their leaderboard; null while they are off it.
  late final int? rank = json['rank'];
}

/// The people at a player's newest ended tables.
final class RecentPlayers extends Model {
  RecentPlayers(super.json);

  /// Up to 50, the latest first.
  late final List<Player> players = listOf(json['players'], (item) => Player(item));
}

/// The way back to a guest from any device. It is shown only this once.
final class RecoveryCode extends Model {
  RecoveryCode(super.json);

  /// Letters and digits, in groups.
  late final String code = json['code'];
}

/// A model's estimate of where one seat lost points in one round.
final class Review extends Model {
  Review(super.json);

  /// Counted from 1.
  late final int round = json['round'];

  /// Each card that the player chose themselves from two or more, in the order played.
  late final List<ReviewedCard> cards = listOf(json['cards'], (item) => ReviewedCard(item));
}

/// One page of a month's standings, best first.
final class Season extends Model {
  Season(super.json);

  /// The month in UTC, like `2027-01`.
  late final String season = json['season'];

  /// The lines.
  late final List<SeasonStanding> players = listOf(json['players'], (item) => SeasonStanding(item));

  /// Pass it as `after` for the next page; null on the last.
  late final String? next = json['next'];
}

/// What an app may ask before it connects.
final class ServerInfo extends Model {
  ServerInfo(super.json);

  /// The server's release.
  late final String version = json['version'];

  /// As in `welcome`.
  late final List<String> features = listOf(json['features'], (item) => item);

  /// Its push services.
  late final PushInfo push = PushInfo(json['push']);

  /// Its sign-in providers.
  late final List<SignInProvider> signIn = listOf(json['sign_in'], (item) => SignInProvider(item));
}

/// One page of a list of tables.
final class TablePage extends Model {
  TablePage(super.json);

  /// The tables.
  late final List<TableSnapshot> tables = listOf(json['tables'], (item) => TableSnapshot(item));

  /// Pass it as `after` for the next page; null on the last.
  late final String? next = json['next'];
}

/// A table as HTTP gives it.
final class TableSnapshot extends Model {
  TableSnapshot(super.json);

  /// When the table was opened, in server milliseconds.
  late final int? createdAt = json['created_at'];

  /// When the first cards were dealt; null if they were not, or no time was kept.
  late final int? startedAt = json['started_at'];

  /// When it ended; null until then.
  late final int? endedAt = json['ended_at'];

  /// Its id.
  late final String table = json['table'];

  /// The number of its newest change.
  late final int seq = json['seq'];

  /// All that is public about it.
  late final GameView view = GameView(json['view']);

  /// Where its lobby wants players sent when they go.
  late final String? returnUrl = json['return_url'];

  /// The game was made void after its end, and counts for nothing.
  late final bool voided = (json['voided'] ?? false);
}

/// A tournament as it stands.
final class Tournament extends Model {
  Tournament(super.json);

  /// Its id.
  late final String tournament = json['tournament'];

  /// How it is played. Known values: solo, live.
  late final String format = json['format'];

  /// Its director's own text, if they gave any: never treat it as markup.
  late final String? name = json['name'];

  /// `open` until it starts. Known values: open, playing, ended, cancelled.
  late final String status = json['status'];

  /// How many play at each table.
  late final int seats = json['seats'];

  /// How its tables play.
  late final Options options = Options(json['options']);

  /// How many games it has.
  late final int games = json['games'];

  /// The game in play, or the last one. It counts from 1, and is 0 before the start.
  late final int game = json['game'];

  /// When it starts or started, in server milliseconds; null while that is up to its director.
  late final int? startsAt = json['starts_at'];

  /// When it ends or ended; null for a live one that is to end with its last game.
  late final int? endsAt = json['ends_at'];

  /// How many are in its standings.
  late final int entrants = json['entrants'];

  /// The SHA-256, in hex, of the secret seed that all its deals come from.
  late final String seedHash = json['seed_hash'];

  /// Null until it has ended.
  late final String? seed = json['seed'];

  /// Null unless an entrant asks.
  late final TournamentSeat? you = json['you'] == null ? null : TournamentSeat(json['you']);

  /// Where the player who asks stands; null if they have no entry.
  late final String? entry = json['entry'];

  /// Whether whoever asks may start, end and cancel it, and disqualify.
  late final bool directing = json['directing'];

  /// Whether it is listed.
  late final bool public = json['public'];

  /// The numbers of the deals that count. Empty until it has ended.
  late final List<int> deals = listOf(json['deals'], (item) => item);

  /// When it was made, in server milliseconds.
  late final int createdAt = json['created_at'];
}

/// One deal of an ended tournament, with a page of the tables that finished it.
final class TournamentDeal extends Model {
  TournamentDeal(super.json);

  /// As dealt, by seat.
  late final List<List<String>> hands = listOf(json['hands'], (item) => listOf(item, (item) => item));

  /// The seat that led.
  late final int leader = json['leader'];

  /// The tables of bots come first.
  late final List<DealResult> results = listOf(json['results'], (item) => DealResult(item));

  /// Pass it as `after` for the next page; null on the last.
  late final String? next = json['next'];
}

/// One page of a list of tournaments, newest first.
final class TournamentPage extends Model {
  TournamentPage(super.json);

  /// The tournaments.
  late final List<Tournament> tournaments = listOf(json['tournaments'], (item) => Tournament(item));

  /// Pass it as `after` for the next page; null on the last.
  late final String? next = json['next'];
}

/// One page of a tournament's standings, best first.
final class TournamentStandings extends Model {
  TournamentStandings(super.json);

  /// The lines.
  late final List<TournamentStanding> players = listOf(json['players'], (item) => TournamentStanding(item));

  /// Pass it as `after` for the next page; null on the last.
  late final String? next = json['next'];
}

/// A person or a bot.
final class Player extends Model {
  Player(super.json);

  /// Opaque. Those of guests and of different lobbies never collide.
  late final String id = json['id'];

  /// A user's own text: never treat it as markup.
  late final String name = json['name'];

  /// Their picture, from 0 to 255, to which each app gives its own meaning; null if none.
  late final int? avatar = json['avatar'];
}

/// What this server allows.
final class Limits extends Model {
  Limits(super.json);

  /// The largest frame that it reads.
  late final int frameBytes = json['frame_bytes'];

  /// The sustained rate for a connection. An accepted `play` does not count.
  late final int requestsPerSecond = json['requests_per_second'];

  /// How many unended tables a player may sit at.
  late final int tables = json['tables'];

  /// How many tables a connection may watch.
  late final int watches = json['watches'];
}

/// One thing that happened.
sealed class Event extends Model {
  Event(super.json);

  factory Event.of(Json json) => switch (json['type']) {
    'round_started' => RoundStarted(json),
    'card_played' => CardPlayed(json),
    'trick_taken' => TrickTaken(json),
    'round_ended' => RoundEnded(json),
    'game_ended' => GameEnded(json),
    'seat_changed' => SeatChanged(json),
    'emoted' => Emoted(json),
    'rematch_offered' => RematchOffered(json),
    _ => UnknownEvent(json),
  };

  String get type => json['type'];
}

/// All that is public about a table. It is the same for every seat and spectator.
final class GameView extends Model {
  GameView(super.json);

  /// Where the table is in its life. Known values: waiting, playing, ended.
  late final String status = json['status'];

  /// How it plays.
  late final Options options = Options(json['options']);

  /// The seat that may start it; null at quick-match and lobby tables.
  late final int? host = json['host'];

  /// In playing order. Every list by seat is indexed like this one.
  late final List<Seat> seats = listOf(json['seats'], (item) => Seat(item));

  /// Counts from 1; 0 before the start.
  late final int round = json['round'];

  /// A row for each finished round, with its points by seat.
  late final List<List<int>> scores = listOf(json['scores'], (item) => listOf(item, (item) => item));

  /// The sum of `scores`, by seat. The lowest wins.
  late final List<int> totals = listOf(json['totals'], (item) => item);

  /// Taken so far in this round, by seat.
  late final List<int> points = listOf(json['points'], (item) => item);

  /// The Pirates and Blackbeard that lie face up in this round, by seat.
  late final List<List<String>> taken = listOf(json['taken'], (item) => listOf(item, (item) => item));

  /// The size of each hand, by seat.
  late final List<int> cardsLeft = listOf(json['cards_left'], (item) => item);

  /// This round's finished tricks.
  late final List<TakenTrick> tricks = listOf(json['tricks'], (item) => TakenTrick(item));

  /// The newest finished trick, even if its round is over.
  late final TakenTrick? lastTrick = json['last_trick'] == null ? null : TakenTrick(json['last_trick']);

  /// The trick in play; null unless playing.
  late final Trick? trick = json['trick'] == null ? null : Trick(json['trick']);

  /// Whose turn it is; null unless playing.
  late final Turn? turn = json['turn'] == null ? null : Turn(json['turn']);

  /// When a quick-match or lobby table stops waiting, in server milliseconds.
  late final int? startsAt = json['starts_at'];

  /// Set while nobody is there to play: when the table will be abandoned.
  late final int? pausedUntil = json['paused_until'];

  /// Set once the table has ended.
  late final Result? result = json['result'] == null ? null : Result(json['result']);

  /// The successor table's id, once someone has asked for a rematch.
  late final String? rematch = json['rematch'];

  /// The SHA-256, in hex, of the secret seed that the record will reveal.
  late final String seedHash = json['seed_hash'];

  /// True at a table whose cards were chosen.
  late final bool rigged = (json['rigged'] ?? false);

  /// Whether the game counts for its players' ratings.
  late final bool rated = (json['rated'] ?? false);

  /// The `preset` that it was opened with, if any.
  late final String? lesson = json['lesson'];

  /// Null unless it is waiting.
  late final Waiting? waiting = json['waiting'] == null ? null : Waiting(json['waiting']);

  /// The status of the table that `rematch` names, a moment late; null if none, or not kept.
  late final String? rematchStatus = json['rematch_status'];

  /// The id of the tournament that it belongs to, if any.
  late final String? tournament = json['tournament'];
}

/// What only the player at one seat sees.
final class You extends Model {
  You(super.json);

  /// That seat.
  late final int seat = json['seat'];

  /// Sorted B, F, S, P, J, then by rank.
  late final List<String> hand = listOf(json['hand'], (item) => item);

  /// The cards that may be played now; empty unless it is this seat's turn.
  late final List<String> legal = listOf(json['legal'], (item) => item);
}

/// How a table plays.
final class Options extends Model {
  Options(super.json);

  /// Rounds in the game.
  late final int rounds = json['rounds'];

  /// Time for each card, or 0 for no clock.
  late final int turnSeconds = json['turn_seconds'];

  /// How long a bot waits before it plays.
  late final int botDelayMs = json['bot_delay_ms'];

  /// What a Pirate after a Joker lead starts: Cannon Fire, or a trick of Pirates to follow. Known values: cannon_fire, follow.
  late final String jokerThenPirate = json['joker_then_pirate'];

  /// Whether the table is listed.
  late final bool public = json['public'];

  /// Who leads the next round: whoever took Blackbeard, or the seat after this one's leader. Known values: blackbeard, rotate.
  late final String nextLeader = (json['next_leader'] ?? "blackbeard");

  /// Whether anyone but its seats, its lobby and the operator may see it while it is in play.
  late final bool spectators = (json['spectators'] ?? true);
}

/// Who sat in one seat.
final class RecordedSeat extends Model {
  RecordedSeat(super.json);

  /// Null if the table was cancelled with this seat empty.
  late final Player? player = json['player'] == null ? null : Player(json['player']);

  /// The bot's level; null for a person.
  late final String? bot = json['bot'];
}

/// One round. The last may be unfinished, unless the game was finished.
final class RecordedRound extends Model {
  RecordedRound(super.json);

  /// As dealt, by seat.
  late final List<List<String>> hands = listOf(json['hands'], (item) => listOf(item, (item) => item));

  /// In the order played.
  late final List<RecordedPlay> plays = listOf(json['plays'], (item) => RecordedPlay(item));

  /// The finished tricks, so that a replay needs no rules.
  late final List<TakenTrick> tricks = listOf(json['tricks'], (item) => TakenTrick(item));
}

/// How a table ended.
final class Result extends Model {
  Result(super.json);

  /// `finished` if every round was played. Known values: finished, abandoned, cancelled.
  late final String reason = json['reason'];

  /// Why it did not finish; null if it did, or if the release that stored it kept no cause.
  late final String? cause = json['cause'];

  /// By seat, from 1; equal totals share a place. Empty unless finished.
  late final List<int> places = listOf(json['places'], (item) => item);

  /// The seats in first place. Empty unless finished.
  late final List<int> winners = listOf(json['winners'], (item) => item);

  /// What the game adds to each seat's rating; null for a bot. Empty if it changes none.
  late final List<int?> ratingChanges = listOf((json['rating_changes'] ?? <Never>[]), (item) => item);

  /// The seats of people who left, never came, or had most of their cards played for them.
  late final List<int> forfeits = listOf((json['forfeits'] ?? <Never>[]), (item) => item);

  /// `places`, with the forfeits sharing the place after all others. A forfeit is never a win.
  late final List<int> finalPlaces = listOf((json['final_places'] ?? <Never>[]), (item) => item);
}

/// Somewhere that a player's pushes go.
final class Device extends Model {
  Device(super.json);

  /// As its client chose.
  late final String id = json['id'];

  /// What carries them. Known values: webpush, fcm.
  late final String service = json['service'];

  /// As it was given.
  late final String locale = json['locale'];
}

/// Sums over a player's finished games, but for rigged ones.
final class Stats extends Model {
  Stats(super.json);

  /// Games that were played to the last round.
  late final int games = json['games'];

  /// Those with first place, shared or not, whoever played the cards.
  late final int wins = json['wins'];

  /// Those with first place in `final_places`, and no forfeit. Show this one.
  late final int finalWins = (json['final_wins'] ?? 0);

  /// The rounds of those games.
  late final int rounds = json['rounds'];

  /// The points taken in them. Fewer is better.
  late final int points = json['points'];

  /// To two decimals; null before the first game.
  late final num? pointsPerRound = json['points_per_round'];

  /// Rounds without a point.
  late final int cleanRounds = json['clean_rounds'];

  /// How often they took Blackbeard.
  late final int blackbeards = json['blackbeards'];
}

/// A player's strength, from their rated games.
final class Rating extends Model {
  Rating(super.json);

  /// Starts near 1500. Higher is stronger.
  late final int value = json['value'];

  /// How many rated games it rests on.
  late final int games = json['games'];

  /// True, and off the leaderboard, before the tenth game.
  late final bool provisional = json['provisional'];
}

/// One of a player's tables.
final class OwnTable extends Model {
  OwnTable(super.json);

  /// Its id.
  late final String table = json['table'];

  /// Where it is in its life. Known values: waiting, playing, ended.
  late final String status = json['status'];

  /// The player's own seat.
  late final int seat = json['seat'];

  /// Who sits where.
  late final List<RecordedSeat> seats = listOf(json['seats'], (item) => RecordedSeat(item));

  /// Whether the table waits for this player's card.
  late final bool yourTurn = json['your_turn'];

  /// As `view.turn.seat`; null unless playing.
  late final int? toPlay = json['to_play'];

  /// As `view.round`.
  late final int round = json['round'];

  /// As `view.turn.deadline`, whoever is to play.
  late final int? deadline = json['deadline'];

  /// The points of the finished rounds, by seat.
  late final List<int> totals = listOf(json['totals'], (item) => item);

  /// Set once it has ended.
  late final Result? result = json['result'] == null ? null : Result(json['result']);

  /// What it did to the player's rating: not quite as in `result`, if games overlapped.
  late final int? ratingChange = json['rating_change'];

  /// When it opened, in server milliseconds.
  late final int? createdAt = json['created_at'];

  /// When it started; null if it has not, or no time was kept.
  late final int? startedAt = json['started_at'];

  /// When it ended; null likewise.
  late final int? endedAt = json['ended_at'];

  /// How it plays; null if it ended under a release that did not keep them.
  late final Options? options = json['options'] == null ? null : Options(json['options']);

  /// As `view.lesson`, until it has ended.
  late final String? lesson = json['lesson'];

  /// As `view.waiting`.
  late final Waiting? waiting = json['waiting'] == null ? null : Waiting(json['waiting']);

  /// The game was made void, and what it did to ratings and statistics was taken back.
  late final bool voided = (json['voided'] ?? false);

  /// The id of the tournament that it belongs to, if any.
  late final String? tournament = json['tournament'];
}

/// All that is stored of a device.
final class ExportedDevice extends Model {
  ExportedDevice(super.json);

  /// As its client chose.
  late final String id = json['id'];

  /// What carries them. Known values: webpush, fcm.
  late final String service = json['service'];

  /// As it was given.
  late final String locale = json['locale'];

  /// Its endpoint, token or installation id.
  late final String address = json['address'];

  /// When it was last put, in server milliseconds.
  late final int at = json['at'];
}

/// A player's part in a tournament. How they played is in their tables.
final class ExportedTournament extends Model {
  ExportedTournament(super.json);

  /// Its id.
  late final String tournament = json['tournament'];

  /// What its director called it.
  late final String? name = json['name'];

  /// Where they stand; null if they have no entry.
  late final String? entry = json['entry'];

  /// Whether they made it.
  late final bool directing = json['directing'];
}

/// A report that the operator has.
final class Report extends Model {
  Report(super.json);

  /// Whom it is about.
  late final Player player = Player(json['player']);

  /// The table's id.
  late final String table = json['table'];

  /// What was wrong. Known values: name, stalling, cheating.
  late final String reason = json['reason'];

  /// When it was made, in server milliseconds.
  late final int at = json['at'];
}

/// A seat that someone has asked the player to take.
final class Invitation extends Model {
  Invitation(super.json);

  /// The table to join.
  late final String table = json['table'];

  /// Who asked.
  late final Player from = Player(json['from']);

  /// `rematch` if it follows a game that the player was in. Known values: table, rematch.
  late final String kind = json['kind'];

  /// When, in server milliseconds.
  late final int at = json['at'];
}

/// A player's line in one month's standings.
final class OwnSeason extends Model {
  OwnSeason(super.json);

  /// The month in UTC, like `2027-01`.
  late final String season = json['season'];

  /// The people whom they ended ahead of, less those who ended ahead of them.
  late final int score = json['score'];

  /// Their rated games of that month.
  late final int games = json['games'];
}

/// One line of a leaderboard.
final class Standing extends Model {
  Standing(super.json);

  /// From 1. Equal ratings share a rank.
  late final int rank = json['rank'];

  /// Who it is.
  late final Player player = Player(json['player']);

  /// What ranks them.
  late final Rating rating = Rating(json['rating']);
}

/// One choice, judged by what its seat knew then.
final class ReviewedCard extends Model {
  ReviewedCard(super.json);

  /// Counted from 0 through the game, as in `play`. In its round's `plays` it is `turn % 60`.
  late final int turn = json['turn'];

  /// What was played.
  late final String card = json['card'];

  /// The legal card with the fewest expected points in this round. It may be `card`.
  late final String best = json['best'];

  /// The points that `card` is expected to lose against `best`: 0 or more.
  late final num cost = json['cost'];

  /// An inaccuracy costs 0.75 or more, and a mistake 2 or more. Known values: good, inaccuracy, mistake.
  late final String verdict = json['verdict'];

  /// What was wrong, as a word to translate. Null if it was good, or nothing is plainly true.
  late final String? why = json['why'];
}

/// One line of a season.
final class SeasonStanding extends Model {
  SeasonStanding(super.json);

  /// From 1. Equal scores share a rank.
  late final int rank = json['rank'];

  /// Who it is.
  late final Player player = Player(json['player']);

  /// The people whom they ended ahead of, less those who ended ahead of them.
  late final int score = json['score'];

  /// Their rated games of that month.
  late final int games = json['games'];
}

/// How this server can reach a player who is not looking.
final class PushInfo extends Model {
  PushInfo(super.json);

  /// Those that are switched on.
  late final List<String> services = listOf(json['services'], (item) => item);

  /// The `applicationServerKey` for a browser's subscription; null without Web Push.
  late final String? vapidPublicKey = json['vapid_public_key'];
}

/// An OpenID Connect provider whose ID tokens this server takes.
final class SignInProvider extends Model {
  SignInProvider(super.json);

  /// The `provider` of `POST /v1/sign-in`.
  late final String name = json['name'];

  /// Its discovery document is at `ISSUER/.well-known/openid-configuration`.
  late final String issuer = json['issuer'];

  /// The client id with which the web client signs in; null if only apps do.
  late final String? webClientId = json['web_client_id'];
}

/// What only one entrant sees.
final class TournamentSeat extends Model {
  TournamentSeat(super.json);

  /// Where they are to play now; null before a game, and once theirs is over.
  late final String? table = json['table'];
}

/// How one table played a deal.
final class DealResult extends Model {
  DealResult(super.json);

  /// Its id; null for one of the eight tables of bots alone.
  late final String? table = json['table'];

  /// By seat.
  late final List<int> points = listOf(json['points'], (item) => item);

  /// By seat, each entrant's id; null for a bot.
  late final List<String?> players = listOf(json['players'], (item) => item);

  /// The seats of entrants who score 0, as most of their cards were played for them.
  late final List<int> forfeits = listOf(json['forfeits'], (item) => item);

  /// The seats that are left out of the field.
  late final List<int> disqualified = listOf(json['disqualified'], (item) => item);
}

/// One line of a tournament's standings.
final class TournamentStanding extends Model {
  TournamentStanding(super.json);

  /// From 1. Equal percents share a rank.
  late final int rank = json['rank'];

  /// Who it is.
  late final Player player = Player(json['player']);

  /// From 0 to 100, and not rounded: how much of the field they beat, with the same cards.
  late final num percent = json['percent'];

  /// How many deals their tables have finished.
  late final int deals = json['deals'];

  /// What they took in those deals.
  late final int points = json['points'];
}

/// The cards were dealt.
final class RoundStarted extends Event {
  RoundStarted(super.json);

  /// Counts from 1.
  late final int round = json['round'];

  /// The seat that leads.
  late final int leader = json['leader'];
}

/// A card went to the trick.
final class CardPlayed extends Event {
  CardPlayed(super.json);

  /// The seat that it came from.
  late final int seat = json['seat'];

  /// The card.
  late final String card = json['card'];

  /// Who chose it. Known values: player, bot, timeout, autopilot.
  late final String by = json['by'];
}

/// A trick was completed and taken.
final class TrickTaken extends Event {
  TrickTaken(super.json);

  /// The seat that played the first card.
  late final int leader = json['leader'];

  /// In the order played: card `i` came from seat `(leader + i) % seats`.
  late final List<String> cards = listOf(json['cards'], (item) => item);

  /// The seat that took it.
  late final int taker = json['taker'];

  /// What it cost the taker.
  late final int points = json['points'];

  /// If true, the highest rank of any nation took it; else the highest of the nation led.
  late final bool cannonFire = (json['cannon_fire'] ?? false);
}

/// The hands are empty, and the round was scored.
final class RoundEnded extends Event {
  RoundEnded(super.json);

  /// Counts from 1.
  late final int round = json['round'];

  /// By seat.
  late final List<int> points = listOf(json['points'], (item) => item);
}

/// The table ended.
final class GameEnded extends Event {
  GameEnded(super.json);

  /// As in `view.result`. Known values: finished, abandoned, cancelled.
  late final String reason = json['reason'];
}

/// Someone joined, left, connected or disconnected, or autopilot changed.
final class SeatChanged extends Event {
  SeatChanged(super.json);

  /// The seat to draw again.
  late final int seat = json['seat'];
}

/// A player sent a stock phrase.
final class Emoted extends Event {
  Emoted(super.json);

  /// Their seat.
  late final int seat = json['seat'];

  /// The phrase. Known values: hello, good_luck, well_played, thanks, oops, wow, good_game, arr.
  late final String emote = json['emote'];
}

/// Someone opened the successor table.
final class RematchOffered extends Event {
  RematchOffered(super.json);

  /// The successor's id.
  late final String table = json['table'];
}

/// Something that a later server added. Ignore it.
final class UnknownEvent extends Event {
  UnknownEvent(super.json);
}

/// One place at the table.
final class Seat extends Model {
  Seat(super.json);

  /// Who sits here; null while the seat is empty.
  late final Player? player = json['player'] == null ? null : Player(json['player']);

  /// The bot's level; null for a person or an empty seat.
  late final String? bot = json['bot'];

  /// True for a bot, and for a person while any connection of theirs watches the table.
  late final bool connected = json['connected'];

  /// Whether a bot is playing for this person.
  late final bool autopilot = json['autopilot'];

  /// The person sent `leave_table` in play, and has not come back.
  late final bool left = (json['left'] ?? false);

  /// When a disconnected person went, in server milliseconds; else null.
  late final int? awaySince = json['away_since'];
}

/// A finished trick.
final class TakenTrick extends Model {
  TakenTrick(super.json);

  /// The seat that played the first card.
  late final int leader = json['leader'];

  /// In the order played: card `i` came from seat `(leader + i) % seats`.
  late final List<String> cards = listOf(json['cards'], (item) => item);

  /// The seat that took it.
  late final int taker = json['taker'];

  /// What it cost the taker.
  late final int points = json['points'];

  /// If true, the highest rank of any nation took it; else the highest of the nation led.
  late final bool cannonFire = (json['cannon_fire'] ?? false);
}

/// The trick in play.
final class Trick extends Model {
  Trick(super.json);

  /// The seat that plays the first card.
  late final int leader = json['leader'];

  /// In the order played: card `i` came from seat `(leader + i) % seats`.
  late final List<String> cards = listOf(json['cards'], (item) => item);

  /// The nation of the first card that is no Joker; null until then.
  late final String? nation = json['nation'];

  /// If true, nobody has to follow and the highest rank of any nation takes the trick.
  late final bool cannonFire = json['cannon_fire'];
}

/// The card that the table is waiting for.
final class Turn extends Model {
  Turn(super.json);

  /// Counts the game's cards from 0. `play` quotes it.
  late final int number = json['number'];

  /// The seat to play.
  late final int seat = json['seat'];

  /// When a bot plays instead, in server milliseconds; null with no clock, or while paused.
  late final int? deadline = json['deadline'];
}

/// What a waiting room shows, besides the seats.
final class Waiting extends Model {
  Waiting(super.json);

  /// `on` while quick match fills it, `possible` if its host may ask for that, or else why not. Known values: on, possible, no_host, options, rigged.
  late final String search = json['search'];

  /// Set while the host is away and another is there: when the role passes to them.
  late final int? hostPassesAt = json['host_passes_at'];

  /// Null unless it is a rematch.
  late final RematchOffer? rematch = json['rematch'] == null ? null : RematchOffer(json['rematch']);
}

/// One card.
final class RecordedPlay extends Model {
  RecordedPlay(super.json);

  /// The seat that it came from.
  late final int seat = json['seat'];

  /// The card.
  late final String card = json['card'];

  /// Who chose it. Known values: player, bot, timeout, autopilot.
  late final String by = json['by'];

  /// When, in server milliseconds; null if the release that stored it kept no time.
  late final int? at = json['at'];
}

/// What makes a waiting table a rematch.
final class RematchOffer extends Model {
  RematchOffer(super.json);

  /// The ended table that it follows.
  late final String of = json['of'];

  /// The id of whoever asked first, even if they have gone; null if none was kept.
  late final String? offeredBy = json['offered_by'];

  /// Who may sit, in that game's order.
  late final List<Invitee> people = listOf(json['people'], (item) => Invitee(item));
}

/// One of the people of the game that a rematch follows.
final class Invitee extends Model {
  Invitee(super.json);

  /// The player's id. That game's seats have their name.
  late final String id = json['id'];

  /// `gone` if they left that game, declined, or gave up or lost their seat here. Known values: invited, joined, gone.
  late final String answer = json['answer'];
}
