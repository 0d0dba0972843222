import 'error.dart';
import 'http.dart';
import 'identity.dart';
import 'json.dart';
import 'paged.dart';
import 'session.dart';

enum TokenUse { never, ifAny, needed }

/// Calls routes as the player.
class Caller {
  Caller(this._http, this.session);

  final Http _http;
  final Session session;

  Identity get _identity => session.identity;

  /// A new guest has none until their first welcome.
  Future<String> ownToken() async =>
      await _identity.token ?? (await session.ready()).token;

  Future<Json> ask(
    String method,
    String path, {
    Json query = const {},
    Json? body,
    String? key,
    TokenUse token = TokenUse.never,
    Future<void>? cancel,
  }) async {
    Future<Json> askAs(String? shown) => _http.ask(
      method,
      path,
      query: query,
      body: body,
      key: key,
      token: shown,
      cancel: cancel,
    );
    if (token == TokenUse.never) return askAs(null);
    final needed = token == TokenUse.needed || query['around'] != null;
    final shown = await unless(cancel, needed ? ownToken() : _identity.token);
    return _identity.show(shown, askAs);
  }

  /// For a call that must be the very same each time.
  Future<Json> askAs(String token, String method, String path, String? key) =>
      _identity.show(
        token,
        (shown) => _http.ask(method, path, token: shown, key: key),
      );

  Paged<Page, Item> page<Page extends Model, Item>(
    Page Function(Json json) read,
    List<Item> Function(Page page) itemsOf,
    String method,
    String path, {
    required Json query,
    TokenUse token = TokenUse.never,
    Future<void>? cancel,
  }) {
    Future<Page> fetch(Json query) => ask(
      method,
      path,
      query: query,
      token: token,
      cancel: cancel,
    ).then(read);
    return Paged(
      fetch(query),
      (after) => fetch({...query, 'around': null, 'after': after}),
      itemsOf,
    );
  }
}
