// Made from clients/generator/routes.py by .ci/generate. Do not edit.
// dart format off

import 'caller.dart';
import 'models.dart';
import 'paged.dart';

String _segment(Object value) => Uri.encodeComponent('$value');

/// The routes of a client.
abstract class ServerRoutes {
  ServerRoutes(this._caller);

  final Caller _caller;

  /// The server's release, features, push services and sign-in providers.
  Future<ServerInfo> serverInfo({Future<void>? cancel}) =>
      _caller.ask('GET', '/v1/server', cancel: cancel).then(ServerInfo.new);

  /// The public tables. `order` is `oldest`, the default, or `newest`.
  Paged<TablePage, TableSnapshot> publicTables({String status = 'waiting', String? order, String? after, int? limit, Future<void>? cancel}) =>
      _caller.page(TablePage.new, (page) => page.tables, 'GET', '/v1/tables', query: {'status': status, 'order': order, 'after': after, 'limit': limit}, cancel: cancel);

  /// A look at a table. Unlike `watch`, it does not show the player as present.
  Future<TableSnapshot> snapshot(String tableId, {Future<void>? cancel}) =>
      _caller.ask('GET', '/v1/tables/${_segment(tableId)}', cancel: cancel).then(TableSnapshot.new);

  /// All that happened at an ended table, with every hand and the seed of its
  /// deals.
  Future<GameRecord> record(String tableId, {Future<void>? cancel}) =>
      _caller.ask('GET', '/v1/tables/${_segment(tableId)}/record', cancel: cancel).then(GameRecord.new);

  /// Any player's statistics, rating and rank.
  Future<Profile> profile(String playerId, {Future<void>? cancel}) =>
      _caller.ask('GET', '/v1/players/${_segment(playerId)}', cancel: cancel).then(Profile.new);

  /// The guests, or the users of this player's lobby, best first. `around`
  /// takes `me`.
  Paged<Leaderboard, Standing> leaderboard({String? around, String? after, int? limit, Future<void>? cancel}) =>
      _caller.page(Leaderboard.new, (page) => page.players, 'GET', '/v1/leaderboard', query: {'around': around, 'after': after, 'limit': limit}, token: TokenUse.ifAny, cancel: cancel);

  /// The standings of a month, such as `2027-01` or `current`. `around` takes
  /// `me`.
  Paged<Season, SeasonStanding> season(String month, {String? around, String? after, int? limit, Future<void>? cancel}) =>
      _caller.page(Season.new, (page) => page.players, 'GET', '/v1/seasons/${_segment(month)}', query: {'around': around, 'after': after, 'limit': limit}, token: TokenUse.ifAny, cancel: cancel);

  /// How a browser gets an ID token from that provider.
  Future<BrowserSignIn> browserSignIn(String provider, {Future<void>? cancel}) =>
      _caller.ask('GET', '/v1/sign-in/${_segment(provider)}', cancel: cancel).then(BrowserSignIn.new);

  /// The public tournaments, newest first.
  Paged<TournamentPage, Tournament> tournaments({String? status, String? after, int? limit, Future<void>? cancel}) =>
      _caller.page(TournamentPage.new, (page) => page.tournaments, 'GET', '/v1/tournaments', query: {'status': status, 'after': after, 'limit': limit}, token: TokenUse.ifAny, cancel: cancel);

  /// A tournament as it stands. `daily` is the id of today's deal.
  Future<Tournament> tournament(String tournamentId, {Future<void>? cancel}) =>
      _caller.ask('GET', '/v1/tournaments/${_segment(tournamentId)}', token: TokenUse.ifAny, cancel: cancel).then(Tournament.new);

  /// Enters it. Join the table in its `you`, once there is one.
  Future<Tournament> enterTournament(String tournamentId, {Future<void>? cancel}) =>
      _caller.ask('PUT', '/v1/tournaments/${_segment(tournamentId)}/entry', token: TokenUse.needed, cancel: cancel).then(Tournament.new);

  /// Takes the player out of it.
  Future<Tournament> withdrawFromTournament(String tournamentId, {Future<void>? cancel}) =>
      _caller.ask('DELETE', '/v1/tournaments/${_segment(tournamentId)}/entry', token: TokenUse.needed, cancel: cancel).then(Tournament.new);

  /// A tournament's entrants, best first. `around` takes `me`.
  Paged<TournamentStandings, TournamentStanding> standings(String tournamentId, {String? around, String? after, int? limit, Future<void>? cancel}) =>
      _caller.page(TournamentStandings.new, (page) => page.players, 'GET', '/v1/tournaments/${_segment(tournamentId)}/standings', query: {'around': around, 'after': after, 'limit': limit}, token: TokenUse.ifAny, cancel: cancel);

  /// One deal of an ended tournament, counted from 1, and how each table played
  /// it.
  Paged<TournamentDeal, DealResult> deal(String tournamentId, int number, {String? after, int? limit, Future<void>? cancel}) =>
      _caller.page(TournamentDeal.new, (page) => page.results, 'GET', '/v1/tournaments/${_segment(tournamentId)}/deals/${_segment(number)}', query: {'after': after, 'limit': limit}, token: TokenUse.ifAny, cancel: cancel);

  /// Makes a tournament that this player directs. A repeat with the same `key`
  /// makes no other.
  Future<Tournament> createTournament({required String format, String? name, int? seats, Map<String, Object?>? options, int? games, int? startsAt, int? endsAt, String? key, Future<void>? cancel}) =>
      _caller.ask('POST', '/v1/tournaments', body: {'format': format, 'name': name, 'seats': seats, 'options': options, 'games': games, 'starts_at': startsAt, 'ends_at': endsAt}, key: key, token: TokenUse.needed, cancel: cancel).then(Tournament.new);

  /// Starts it now. Director only.
  Future<Tournament> startTournament(String tournamentId, {Future<void>? cancel}) =>
      _caller.ask('POST', '/v1/tournaments/${_segment(tournamentId)}/start', token: TokenUse.needed, cancel: cancel).then(Tournament.new);

  /// Ends it with the deals that someone has finished. Director only.
  Future<Tournament> endTournament(String tournamentId, {Future<void>? cancel}) =>
      _caller.ask('POST', '/v1/tournaments/${_segment(tournamentId)}/end', token: TokenUse.needed, cancel: cancel).then(Tournament.new);

  /// Takes an entrant out of the standings and the field. Director only.
  Future<Tournament> disqualify(String tournamentId, {required String player, Future<void>? cancel}) =>
      _caller.ask('POST', '/v1/tournaments/${_segment(tournamentId)}/disqualify', body: {'player': player}, token: TokenUse.needed, cancel: cancel).then(Tournament.new);

  /// Calls it off. Director only.
  Future<Tournament> cancelTournament(String tournamentId, {Future<void>? cancel}) =>
      _caller.ask('DELETE', '/v1/tournaments/${_segment(tournamentId)}', token: TokenUse.needed, cancel: cancel).then(Tournament.new);
}

/// The routes of `client.me`.
abstract class OwnRoutes {
  OwnRoutes(this._caller);

  final Caller _caller;

  /// The player, with their statistics, rating and rank.
  Future<OwnProfile> profile({Future<void>? cancel}) =>
      _caller.ask('GET', '/v1/me', token: TokenUse.needed, cancel: cancel).then(OwnProfile.new);

  /// The player's tables, newest first. `status` also takes `unended`.
  Paged<OwnTablePage, OwnTable> tables({String? status, String? after, int? limit, Future<void>? cancel}) =>
      _caller.page(OwnTablePage.new, (page) => page.tables, 'GET', '/v1/me/tables', query: {'status': status, 'after': after, 'limit': limit}, token: TokenUse.needed, cancel: cancel);

  /// The record of a game that the player sat at, even if others may not read
  /// it.
  Future<GameRecord> record(String tableId, {Future<void>? cancel}) =>
      _caller.ask('GET', '/v1/me/tables/${_segment(tableId)}/record', token: TokenUse.needed, cancel: cancel).then(GameRecord.new);

  /// The coach's verdicts on the player's cards in one round. It waits until
  /// they are ready.
  Future<Review> review(String tableId, {required int round, Future<void>? cancel}) =>
      _caller.ask('GET', '/v1/me/tables/${_segment(tableId)}/review', query: {'round': round}, token: TokenUse.needed, cancel: cancel).then(Review.new);

  /// Those that the player has entered or directs, newest first.
  Paged<TournamentPage, Tournament> tournaments({String? status, String? after, int? limit, Future<void>? cancel}) =>
      _caller.page(TournamentPage.new, (page) => page.tournaments, 'GET', '/v1/me/tournaments', query: {'status': status, 'after': after, 'limit': limit}, token: TokenUse.needed, cancel: cancel);

  /// The people at the player's newest ended tables.
  Future<List<Player>> recent({Future<void>? cancel}) =>
      _caller.ask('GET', '/v1/me/recent', token: TokenUse.needed, cancel: cancel).then(RecentPlayers.new).then((answer) => answer.players);

  /// The player's `friends`, those whom they have `asked`, and those who are
  /// `asking`.
  Future<FriendList> friends({Future<void>? cancel}) =>
      _caller.ask('GET', '/v1/me/friends', token: TokenUse.needed, cancel: cancel).then(FriendList.new);

  /// Asks that player to be friends, or says yes to them.
  Future<void> addFriend(String playerId, {Future<void>? cancel}) =>
      _caller.ask('PUT', '/v1/me/friends/${_segment(playerId)}', token: TokenUse.needed, cancel: cancel);

  /// Ends a friendship, or declines or withdraws the request.
  Future<void> removeFriend(String playerId, {Future<void>? cancel}) =>
      _caller.ask('DELETE', '/v1/me/friends/${_segment(playerId)}', token: TokenUse.needed, cancel: cancel);

  /// Those that can still be taken, by joining their `table`.
  Future<List<Invitation>> invitations({Future<void>? cancel}) =>
      _caller.ask('GET', '/v1/me/invitations', token: TokenUse.needed, cancel: cancel).then(InvitationList.new).then((answer) => answer.invitations);

  /// Takes one off the list.
  Future<void> dismissInvitation(String tableId, {Future<void>? cancel}) =>
      _caller.ask('DELETE', '/v1/me/invitations/${_segment(tableId)}', token: TokenUse.needed, cancel: cancel);

  /// A code that brings this guest back on any device. It replaces the last
  /// one.
  Future<String> recoveryCode({Future<void>? cancel}) =>
      _caller.ask('POST', '/v1/me/recovery', token: TokenUse.needed, cancel: cancel).then(RecoveryCode.new).then((answer) => answer.code);

  /// Ends the sign-in with that provider.
  Future<void> unlink(String provider, {Future<void>? cancel}) =>
      _caller.ask('DELETE', '/v1/me/sign-ins/${_segment(provider)}', token: TokenUse.needed, cancel: cancel);

  /// Where the player's pushes go.
  Future<List<Device>> devices({Future<void>? cancel}) =>
      _caller.ask('GET', '/v1/me/devices', token: TokenUse.needed, cancel: cancel).then(DeviceList.new).then((answer) => answer.devices);

  /// Has pushes sent to a device, under an id of the app's choice.
  Future<void> addDevice(String deviceId, {required String service, Map<String, Object?>? subscription, String? token, String? fid, String? locale, Future<void>? cancel}) =>
      _caller.ask('PUT', '/v1/me/devices/${_segment(deviceId)}', body: {'service': service, 'subscription': subscription, 'token': token, 'fid': fid, 'locale': locale}, token: TokenUse.needed, cancel: cancel);

  /// Stops a device's pushes.
  Future<void> removeDevice(String deviceId, {Future<void>? cancel}) =>
      _caller.ask('DELETE', '/v1/me/devices/${_segment(deviceId)}', token: TokenUse.needed, cancel: cancel);

  /// Those whom the player has blocked.
  Future<List<Player>> blocks({Future<void>? cancel}) =>
      _caller.ask('GET', '/v1/me/blocks', token: TokenUse.needed, cancel: cancel).then(BlockList.new).then((answer) => answer.players);

  /// Keeps that player from this one's quick matches and hosted tables.
  Future<void> block(String playerId, {Future<void>? cancel}) =>
      _caller.ask('PUT', '/v1/me/blocks/${_segment(playerId)}', token: TokenUse.needed, cancel: cancel);

  /// Ends a block.
  Future<void> unblock(String playerId, {Future<void>? cancel}) =>
      _caller.ask('DELETE', '/v1/me/blocks/${_segment(playerId)}', token: TokenUse.needed, cancel: cancel);

  /// All that the server stores about the player.
  Future<Export> export({Future<void>? cancel}) =>
      _caller.ask('GET', '/v1/me/export', token: TokenUse.needed, cancel: cancel).then(Export.new);
}
