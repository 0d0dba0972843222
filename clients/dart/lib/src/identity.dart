import 'dart:async';

import 'error.dart';
import 'token_store.dart';

typedef RefreshToken = FutureOr<String?> Function(BlackbeardException refusal);

/// Which token to show, and where the next one comes from when it is refused.
class Identity {
  /// [given] is empty if the app chose no token.
  Identity(this.store, String given, this._refreshToken)
    : _given = given.isNotEmpty,
      token = given.isNotEmpty ? Future.value(given) : store.unseen();

  /// Null makes a new guest.
  Future<String?> token;

  /// A sign-out or an erasure whose answer was lost. It is finished if the
  /// token proves void.
  ({String path, Future<void> Function() finish})? unsettled;

  final TokenStore store;
  final RefreshToken? _refreshToken;

  /// Whether the app chose the token, so that it goes before what is stored.
  final bool _given;
  var _stored = false;

  /// Takes the stored token, if that can be read now.
  void readAgain() {
    final standIn = token;
    token = store.unseen().then((stored) async => stored ?? await standIn);
  }

  /// Takes the token of a `welcome`.
  void keep(String newest) {
    unsettled = null;
    token = Future.value(newest);
    unawaited(_given && !_stored ? store.replace(newest) : store.renew(newest));
    _stored = true;
  }

  /// Takes the token that [next] gives, or keeps this one if that fails.
  Future<void> exchange(Future<String> next) async {
    final old = token;
    token = next.then<String?>((given) => given, onError: (Object _) => old);
    final newest = await next;
    token = next;
    await store.replace(newest);
  }

  /// Looks for another token, and tells whether trying again has any point.
  Future<bool> replace(BlackbeardException refusal) async {
    if (unsettled case final call? when refusal.code == 'invalid_token') {
      await call.finish().catchError((Object _) {});
      return true;
    }
    final refused = await token;
    // Another client may have signed out, and stored the token that goes on.
    if (_given ? null : await store.unseen() case final stored?) {
      token = Future.value(stored);
      return true;
    }
    final hook = _refreshToken;
    if (hook == null) return false;
    // If the hook fails, the old token is refused again and it gets another try.
    token = Future<String?>(
      () => hook(refusal),
    ).catchError((Object _) => refused);
    return true;
  }

  /// Calls a route. A lobby's token may run out while its socket stays open, so
  /// the hook gets a try.
  Future<T> show<T>(
    String? shown,
    Future<T> Function(String? token) ask,
  ) async {
    try {
      return await ask(shown);
    } on BlackbeardException catch (error) {
      if (error.code != 'token_expired') rethrow;
      final fresh = await _refreshToken?.call(error);
      if (fresh == null) rethrow;
      token = Future.value(fresh);
      return ask(fresh);
    }
  }

  Future<void> forget() => store.clear();
}
