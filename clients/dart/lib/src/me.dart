import 'client.dart';
import 'http.dart';
import 'json.dart';
import 'models.dart';
import 'session.dart';

/// The player's own routes. They work while suspended, and never show the
/// player as present.
class Me {
  Me(this._http, this._session, this._client);

  final Http _http;
  final Session _session;
  final BlackbeardClient _client;

  /// The player, with their statistics and rating.
  Future<OwnProfile> profile() async => OwnProfile(await _ask('GET', ''));

  /// One page of the player's tables, newest first.
  Future<OwnTablePage> tables({String? status, String? after}) async =>
      OwnTablePage(
        await _ask('GET', '/tables', query: {'status': status, 'after': after}),
      );

  /// A code that brings this guest back on any device. It replaces the last one.
  Future<String> recoveryCode() async =>
      (await _ask('POST', '/recovery'))['code'];

  /// Signs every other device out. This client stores the new token and goes on.
  Future<void> signOut() async {
    final answer = _ask('POST', '/sign-out', token: await _token());
    await _session.exchangeToken(answer.then((json) => NewToken(json).token));
  }

  /// Those whom the player has blocked.
  Future<List<Player>> blocks() async =>
      BlockList(await _ask('GET', '/blocks')).players;

  /// Keeps that player from this one's quick matches and hosted tables.
  Future<void> block(String playerId) =>
      _ask('PUT', '/blocks/${Uri.encodeComponent(playerId)}');

  Future<void> unblock(String playerId) =>
      _ask('DELETE', '/blocks/${Uri.encodeComponent(playerId)}');

  /// Tells the operator about another player: for their `name`, for `stalling`
  /// or for `cheating`.
  Future<void> report(
    String playerId, {
    required String table,
    required String reason,
  }) => _ask(
    'POST',
    '/reports',
    body: {'player': playerId, 'table': table, 'reason': reason},
  );

  /// All that the server stores about the player.
  Future<Export> export() async => Export(await _ask('GET', '/export'));

  /// Erases the player, on the server and on this device, and closes the client.
  Future<void> delete() async {
    final erased = _ask('DELETE', '', token: await _token());
    await _session.exchangeToken(
      erased.then((_) {
        _client.close();
        return '';
      }),
    );
    await _session.identity.forget();
  }

  Future<String> _token() async =>
      await _session.identity.token ?? (await _client.ready()).token;

  Future<Json> _ask(
    String method,
    String path, {
    Json query = const {},
    Json? body,
    String? token,
  }) async => _session.identity.show(
    token ?? await _token(),
    (token) => _http.ask(
      method,
      '/v1/me$path',
      query: query,
      body: body,
      token: token,
    ),
  );
}
