import 'dart:async';

import 'address.dart';
import 'caller.dart';
import 'error.dart';
import 'http.dart';
import 'identity.dart';
import 'json.dart';
import 'me.dart';
import 'models.dart';
import 'platform.dart';
import 'random.dart';
import 'routes.dart';
import 'session.dart';
import 'socket.dart';
import 'table.dart';
import 'token_store.dart';
import 'watches.dart';

/// A player on a Blackbeard server. It connects at once, and stays connected
/// until [close].
///
/// A request waits out any outage, unless its `cancel` completes first. It
/// then fails with `cancelled`, and is never sent, or sent again.
class BlackbeardClient extends ServerRoutes {
  /// [url] is the server, as `https://host` or `wss://host/ws`.
  ///
  /// [name] names a new guest, or renames a returning one. A [token], from a
  /// lobby or an earlier launch, comes before the one in [storage].
  /// [refreshToken] is called when the token is refused, and gives a new one,
  /// or null to go on as a new guest. [inbox] asks for [news]. [table] is the
  /// table that this client is for, as a hint to the server's proxy. [timeout]
  /// is how long to wait for a reply, or in silence.
  ///
  /// [avatar] is set as the name is. [client] is the app, as `ios/1.4.0`, so that
  /// a server can ask for an upgrade. [socket] opens each connection.
  BlackbeardClient(
    String url, {
    String? name,
    int? avatar,
    String? client,
    String? token,
    TokenStorage? storage,
    FutureOr<String?> Function(BlackbeardException refusal)? refreshToken,
    bool inbox = false,
    String? table,
    Duration timeout = defaultTimeout,
    GameSocket Function(String url) socket = openSocket,
  }) : this._(
         addresses(url).http,
         Caller(
           Http(addresses(url).http, timeout),
           Session(
             () => socket(_hinted(url, table)),
             Identity(
               TokenStore(addresses(url).socket, storage),
               token ?? '',
               refreshToken,
             ),
             timeout,
             look: {'name': name, 'avatar': avatar},
             wishes: {if (inbox) 'inbox': true, 'client': client},
           ),
         ),
       );

  BlackbeardClient._(String server, super.caller)
    : me = Me(caller),
      _session = caller.session,
      _watches = Watches(caller.session, server) {
    _session
      ..heard = _hear
      ..changed = _announce;
  }

  /// Trades a recovery code for its player's token, and stores that for the
  /// next client.
  static Future<NewToken> recover(
    String url,
    String code, {
    TokenStorage? storage,
  }) => _fetchToken(url, '/v1/recover', {'code': code}, storage);

  /// Trades an ID token for its player's token, or a new guest's, and stores
  /// that for the next client. To link the guest who is playing, use `me.signIn`.
  static Future<NewToken> signIn(
    String url, {
    required String provider,
    required String idToken,
    required String nonce,
    TokenStorage? storage,
  }) => _fetchToken(url, '/v1/sign-in', {
    'provider': provider,
    'id_token': idToken,
    'nonce': nonce,
  }, storage);

  /// The player's own profile, tables and account.
  final Me me;

  /// Each change of [status]. It ends after `closed`.
  late final Stream<LinkStatus> statuses = _session.statuses.stream;

  /// Hints about the player's tables that are not watched, if `inbox` was set.
  late final Stream<Inbox> news = _news.stream;

  /// The token could not be read or written. [resume] reads it again.
  late final Stream<BlackbeardException> storageErrors =
      _session.storageErrors.stream;

  final _news = StreamController<Inbox>.broadcast();
  final Session _session;
  final Watches _watches;

  LinkStatus get status => _session.status;

  /// Why the client closed: `closed` if the app closed it, or else the refusal.
  BlackbeardException? get failure => _session.failure;

  /// The newest `welcome`: the player, their token, the server's limits.
  Welcome? get welcome => _session.welcome;

  /// The server's milliseconds since the epoch, to compare with a view's times.
  int now() => _session.now();

  /// Waits until the client is online. Requests need not: they wait by themselves.
  Future<Welcome> ready() => _session.ready();

  /// Opens a table, with this player at seat 0 as its host and [bots] in the
  /// last seats. The server has a default for each option. Only a sandbox takes
  /// [seed], [deals] and [leader], or a [preset] with other people.
  Future<GameTable> createTable({
    int seats = 4,
    List<String> bots = const [],
    int? rounds,
    int? turnSeconds,
    int? botDelayMs,
    String? jokerThenPirate,
    String? nextLeader,
    bool? public,
    bool? spectators,
    String? preset,
    String? seed,
    List<List<List<String>>>? deals,
    int? leader,
    Future<void>? cancel,
  }) => _sit(cancel, {
    'type': 'create_table',
    'key': randomText(),
    'seats': seats,
    'bots': bots,
    'options': withoutNulls({
      'rounds': rounds,
      'turn_seconds': turnSeconds,
      'bot_delay_ms': botDelayMs,
      'joker_then_pirate': jokerThenPirate,
      'next_leader': nextLeader,
      'public': public,
      'spectators': spectators,
    }),
    'preset': preset,
    'seed': seed,
    'deals': deals,
    'leader': leader,
  });

  /// Takes a seat, or returns to the player's own. A link will do for [id].
  Future<GameTable> joinTable(String id, {int? seat, Future<void>? cancel}) =>
      _sit(cancel, {'type': 'join_table', 'table': tableIn(id), 'seat': seat});

  /// Joins a table that is filling.
  Future<GameTable> quickMatch({int? seats, Future<void>? cancel}) =>
      _sit(cancel, {'type': 'quick_match', 'seats': seats});

  /// Follows a table from the player's seat, or as a spectator.
  Future<GameTable> watch(String id, {Future<void>? cancel}) =>
      _enter(cancel, {'type': 'watch', 'table': tableIn(id)});

  /// Renames a guest, for the tables that they join from now on.
  Future<void> rename(String name, {Future<void>? cancel}) =>
      unless(cancel, _session.greetAgain({'name': name}, cancel));

  /// Gives a guest another picture, from 0 to 255, for the tables that they join
  /// from now on.
  Future<void> setAvatar(int avatar, {Future<void>? cancel}) =>
      unless(cancel, _session.greetAgain({'avatar': avatar}, cancel));

  /// Goes offline, as an app does in the background. Tables and requests wait
  /// for [resume].
  void suspend() => _session.suspend();

  /// Reconnects now, or tests the link: for an app that wakes, or whose network
  /// changed.
  void resume() => _session.resume();

  /// Disconnects for good. Seats are kept.
  void close() => _session.close(closed);

  Future<GameTable> _sit(Future<void>? cancel, Json request) =>
      _enter(cancel, {...request, 'entropy': randomText()});

  Future<GameTable> _enter(Future<void>? cancel, Json request) async =>
      GameTable(await _watches.enter(request, cancel), _watches);

  void _hear(Json message) {
    switch (message) {
      case {'type': 'update'}:
        _watches.receive(message);
      case {'type': 'error', 'table': final String id}:
        _watches.trouble(id, BlackbeardException.fromJson(message));
      case {'type': 'inbox'}:
        _news.add(Inbox(message));
    }
  }

  void _announce(LinkStatus status) {
    if (status == LinkStatus.online) _watches.renew();
    if (status == LinkStatus.closed) {
      _watches.close();
      _news.close();
    }
  }
}

String _hinted(String url, String? table) {
  final socket = addresses(url).socket;
  final hint = plainId(tableIn(table ?? ''));
  return hint.isEmpty ? socket : '$socket?table=$hint';
}

Future<NewToken> _fetchToken(
  String url,
  String path,
  Json body,
  TokenStorage? storage,
) async {
  final (:http, :socket) = addresses(url);
  final answer = NewToken(
    await Http(http, defaultTimeout).ask('POST', path, body: body),
  );
  await TokenStore(socket, storage).replace(answer.token);
  return answer;
}
