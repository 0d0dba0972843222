import 'dart:async';

import 'error.dart';

/// Where the token is kept between launches: two functions over
/// `flutter_secure_storage`, `shared_preferences` or a file.
class TokenStorage {
  const TokenStorage({
    required this.read,
    required this.write,
    this.key,
    this.isRequired = false,
  });

  final FutureOr<String?> Function(String key) read;
  final FutureOr<void> Function(String key, String value) write;

  /// The token's key. By default it is made from the server's address.
  final String? key;

  /// If so, a client that cannot read it makes no guest, and waits for `resume`.
  final bool isRequired;
}

/// The token on the device. Storage may be locked or full, and shared with
/// another client.
class TokenStore {
  TokenStore(String socket, this._storage)
    : _keys = [
        if (_storage?.key case final key?) key,
        // Some secure stores take only letters, digits, ".", "-" and "_".
        'blackbeard.token.$socket'.replaceAllMapped(
          RegExp('[^A-Za-z0-9.-]'),
          (sign) => '_${sign[0]!.codeUnitAt(0).toRadixString(16)}',
        ),
      ];

  static const _reads = 3;
  static const _readPause = Duration(milliseconds: 100);

  /// Set while the storage has never been read, and so may hold a player who is
  /// not known here.
  var unread = false;

  /// Hears of storage that fails.
  void Function(BlackbeardException error)? troubled;

  final TokenStorage? _storage;
  var _everRead = false;

  /// The key to write, then any that may hold an earlier token.
  final List<String> _keys;

  /// What this client last read or wrote there; empty for nothing.
  var _seen = '';
  Future<void> _queue = Future.value();

  bool get isRequired => _storage?.isRequired ?? false;

  /// The stored token, if it can be read and this client has not seen it.
  Future<String?> unseen() => _inTurn(() async {
    final stored = await _read();
    _everRead |= stored != null;
    unread = !_everRead;
    if (stored == null) troubled?.call(unreadable);
    if (stored == null || stored == _seen) return null;
    _seen = stored;
    return stored.isEmpty ? null : stored;
  });

  /// Stores a token, unless that would overwrite one that was never seen.
  Future<void> renew(String token) => _inTurn(() async {
    if (!unread && await _read() == _seen) await _write(_keys.first, token);
  });

  Future<void> replace(String token) =>
      _inTurn(() => _write(_keys.first, token));

  Future<void> clear() =>
      _inTurn(() => Future.forEach(_keys, (String key) => _write(key, '')));

  Future<T> _inTurn<T>(Future<T> Function() step) {
    final done = _queue.then((_) => step());
    _queue = done;
    return done;
  }

  /// Gives null if there is no telling what is stored.
  Future<String?> _read() async {
    for (var reads = 1; ; reads++) {
      try {
        for (final key in _keys) {
          final stored = await _storage?.read(key) ?? '';
          if (stored.isNotEmpty) return stored;
        }
        return '';
      } catch (_) {
        if (reads == _reads) return null;
        await Future<void>.delayed(_readPause * reads);
      }
    }
  }

  Future<void> _write(String key, String token) async {
    if (unread) return;
    try {
      await _storage?.write(key, token);
      _seen = token;
    } catch (_) {
      if (key == _keys.first) troubled?.call(unwritable);
    }
  }
}
