import 'dart:async';

import 'address.dart';
import 'error.dart';
import 'http.dart';
import 'identity.dart';
import 'json.dart';
import 'me.dart';
import 'models.dart';
import 'random.dart';
import 'session.dart';
import 'table.dart';
import 'token_store.dart';
import 'watches.dart';

/// A player on a Blackbeard server. It connects at once, and stays connected
/// until [close].
///
/// A request waits out any outage, unless its `cancel` completes first. It
/// then fails with `cancelled`, and is never sent, or sent again.
class BlackbeardClient {
  /// [url] is the server, as `https://host` or `wss://host/ws`.
  ///
  /// [name] names a new guest, or renames a returning one. A [token], from a
  /// lobby or an earlier launch, comes before the one in [storage].
  /// [refreshToken] is called when the token is refused, and gives a new one,
  /// or null to go on as a new guest. [inbox] asks for [news]. [table] is the
  /// table that this client is for, as a hint to the server's proxy. [timeout]
  /// is how long to wait for a reply, or in silence.
  BlackbeardClient(
    String url, {
    String? name,
    String? token,
    TokenStorage? storage,
    FutureOr<String?> Function(BlackbeardException refusal)? refreshToken,
    bool inbox = false,
    String? table,
    Duration timeout = defaultTimeout,
  }) : _http = Http(addresses(url).http, timeout),
       _timeout = timeout {
    final socket = addresses(url).socket;
    final hint = plainId(table ?? '');
    _session = Session(
      hint.isEmpty ? socket : '$socket?table=$hint',
      Identity(TokenStore(socket, storage), token ?? '', refreshToken),
      timeout,
      name: name,
      inbox: inbox,
      heard: _hear,
      changed: _announce,
    );
  }

  /// Trades a recovery code for its player's token, and stores that for the
  /// next client.
  static Future<NewToken> recover(
    String url,
    String code, {
    TokenStorage? storage,
  }) async {
    final (:http, :socket) = addresses(url);
    final recovered = NewToken(
      await Http(
        http,
        defaultTimeout,
      ).ask('POST', '/v1/recover', body: {'code': code}),
    );
    await TokenStore(socket, storage).replace(recovered.token);
    return recovered;
  }

  /// The player's own profile, tables and account.
  late final me = Me(_http, _session, this);

  /// Each change of [status]. It ends after `closed`.
  late final Stream<LinkStatus> statuses = _statuses.stream;

  /// Hints about the player's tables that are not watched, if `inbox` was set.
  late final Stream<Inbox> news = _news.stream;

  final Http _http;
  final Duration _timeout;
  final _statuses = StreamController<LinkStatus>.broadcast();
  final _news = StreamController<Inbox>.broadcast();
  late final Session _session;
  late final _watches = Watches(_session);

  LinkStatus get status => _session.status;

  /// Why the client closed: `closed` if the app closed it, or else the refusal.
  BlackbeardException? get failure => _session.failure;

  /// The newest `welcome`: the player, their token, the server's limits.
  Welcome? get welcome => _session.welcome;

  /// The server's milliseconds since the epoch, to compare with a view's times.
  int now() => _session.now();

  /// Waits until the client is online. Requests need not: they wait by themselves.
  Future<Welcome> ready() async {
    const silence = BlackbeardException(
      'unreachable',
      'No Blackbeard server answered in time.',
    );
    if (status != LinkStatus.online && failure == null) {
      await statuses
          .where(
            (next) => next == LinkStatus.online || next == LinkStatus.closed,
          )
          .timeout(_timeout, onTimeout: (waiter) => waiter.addError(silence))
          .first;
    }
    if (failure case final failure?) throw failure;
    return welcome!;
  }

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
    bool? public,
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
      'public': public,
    }),
    'preset': preset,
    'seed': seed,
    'deals': deals,
    'leader': leader,
  });

  /// Takes a seat, or returns to the player's own.
  Future<GameTable> joinTable(String id, {int? seat, Future<void>? cancel}) =>
      _sit(cancel, {'type': 'join_table', 'table': id, 'seat': seat});

  /// Joins a table that is filling.
  Future<GameTable> quickMatch({int? seats, Future<void>? cancel}) =>
      _sit(cancel, {'type': 'quick_match', 'seats': seats});

  /// Follows a table from the player's seat, or as a spectator.
  Future<GameTable> watch(String id, {Future<void>? cancel}) =>
      _enter(cancel, {'type': 'watch', 'table': id});

  /// One page of the public tables. [order] is `oldest`, the default, or `newest`.
  Future<TablePage> publicTables({
    String status = 'waiting',
    String? order,
    String? after,
  }) async {
    final query = {'status': status, 'order': order, 'after': after};
    return TablePage(await _http.ask('GET', '/v1/tables', query: query));
  }

  /// A look at a table, without watching it.
  Future<TableSnapshot> snapshot(String id) async => TableSnapshot(
    await _http.ask('GET', '/v1/tables/${Uri.encodeComponent(id)}'),
  );

  /// All that happened at an ended table.
  Future<GameRecord> record(String id) async => GameRecord(
    await _http.ask('GET', '/v1/tables/${Uri.encodeComponent(id)}/record'),
  );

  /// Any player's statistics and rating.
  Future<Profile> profile(String id) async =>
      Profile(await _http.ask('GET', '/v1/players/${Uri.encodeComponent(id)}'));

  /// One page of the leaderboard: the guests', or that of this player's lobby.
  Future<Leaderboard> leaderboard({String? after}) async {
    final identity = _session.identity;
    final page = await identity.show(
      await identity.token,
      (token) => _http.ask(
        'GET',
        '/v1/leaderboard',
        query: {'after': after},
        token: token,
      ),
    );
    return Leaderboard(page);
  }

  /// Renames a guest, for the tables that they join from now on.
  Future<void> rename(String name, {Future<void>? cancel}) =>
      unless(cancel, ready().then((_) => _session.rename(name, cancel)));

  /// Goes offline, as an app does in the background. Tables and requests wait
  /// for [resume].
  void suspend() => _session.suspend();

  /// Reconnects now, or tests the link: for an app that wakes, or whose network
  /// changed.
  void resume() => _session.resume();

  /// Disconnects for good. Seats are kept.
  void close() => _session.close(
    const BlackbeardException('closed', 'The client is closed.'),
  );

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
    _statuses.add(status);
    if (status == LinkStatus.online) _watches.renew();
    if (status == LinkStatus.closed) {
      _watches.close();
      _statuses.close();
      _news.close();
    }
  }
}
