import 'caller.dart';
import 'error.dart';
import 'json.dart';
import 'models.dart';
import 'random.dart';
import 'routes.dart';
import 'session.dart';

/// The player's own routes. They work while suspended, and never show the
/// player as present.
class Me extends OwnRoutes {
  Me(this._caller) : super(_caller);

  static const _tries = 3;
  static const _retryPause = Duration(milliseconds: 250);

  /// After these, there is no telling whether the server did it.
  static const _unknown = {'unreachable', 'unavailable'};

  final Caller _caller;
  var _erased = false;

  Session get _session => _caller.session;

  /// Tells the operator about another player: for their `name`, for `stalling`
  /// or for `cheating`.
  Future<void> report(
    String playerId, {
    required String table,
    required String reason,
  }) => _caller.ask(
    'POST',
    '/v1/me/reports',
    body: {'player': playerId, 'table': table, 'reason': reason},
    token: TokenUse.needed,
  );

  /// Links a new identity to this guest. A known one has its own player, and
  /// this client becomes them.
  Future<NewToken> signIn({
    required String provider,
    required String idToken,
    required String nonce,
  }) async {
    final answer = NewToken(
      await _caller.ask(
        'POST',
        '/v1/sign-in',
        body: {'provider': provider, 'id_token': idToken, 'nonce': nonce},
        token: TokenUse.needed,
      ),
    );
    await _session.exchangeToken(Future.value(answer.token));
    return answer;
  }

  /// Signs every other device out. This client stores the new token and goes on.
  Future<void> signOut() {
    final welcome = _session.welcome;
    // A server too old to tell the time would not let another origin send the header.
    final key = welcome != null && welcome.now == null ? null : randomText();
    return _voidToken(
      'POST',
      '/v1/me/sign-out',
      key,
      (answer) =>
          _session.exchangeToken(answer.then((json) => NewToken(json).token)),
    );
  }

  /// Erases the player, on the server and on this device, and closes the client.
  Future<void> delete() async {
    if (_erased) return;
    await _voidToken('DELETE', '/v1/me', null, (answer) async {
      await _session.exchangeToken(
        answer.then((_) {
          _erased = true;
          _session.close(closed);
          return '';
        }),
      );
      await _session.identity.forget();
    });
  }

  /// Makes a call that voids the token. While its answer is missing, every
  /// repeat is the same call.
  Future<void> _voidToken(
    String method,
    String path,
    String? key,
    Future<void> Function(Future<Json> answer) conclude,
  ) async {
    final identity = _session.identity;
    if (identity.unsettled case final earlier? when earlier.path == path) {
      return earlier.finish();
    }
    final token = await _caller.ownToken();
    var unanswered = false;
    Future<Json> ask() async {
      for (var tries = 1; ; tries++) {
        try {
          final answer = await _caller.askAs(token, method, path, key);
          identity.unsettled = null;
          return answer;
        } on BlackbeardException catch (error) {
          final code = error.code;
          if (code == 'invalid_token' && unanswered && method == 'DELETE') {
            return {};
          }
          unanswered |= _unknown.contains(code);
          final open =
              unanswered && (_unknown.contains(code) || code == 'rate_limited');
          identity.unsettled = open
              ? (path: path, finish: () => conclude(ask()))
              : null;
          if (!open || tries == _tries) rethrow;
          await Future<void>.delayed(_retryPause * tries);
        }
      }
    }

    await conclude(ask());
  }
}
