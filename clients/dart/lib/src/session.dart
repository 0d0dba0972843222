import 'dart:async';

import 'error.dart';
import 'identity.dart';
import 'json.dart';
import 'link.dart';
import 'models.dart';
import 'outbox.dart';
import 'socket.dart';

enum LinkStatus { connecting, online, reconnecting, suspended, closed }

/// One player's presence on a server, over however many sockets it takes.
class Session {
  /// Every hello has the [wishes].
  Session(
    GameSocket Function() dial,
    this.identity,
    this._timeout, {
    required Json look,
    required Json wishes,
  }) : _look = look {
    _link = Link(
      dial,
      _timeout,
      opened: () => _greet(withoutNulls({...wishes, ..._look})),
      received: _receive,
      lost: _lose,
    );
    _outbox = Outbox(_link, _timeout);
    identity.store.troubled = (error) {
      if (_lockedOut) suspend();
      if (!storageErrors.isClosed) storageErrors.add(error);
    };
    _link.open();
  }

  static const _hello = {'type': 'hello', 'protocol': 1, 'deltas': true};
  static const _frameTooBig = 1009;

  final Identity identity;
  final statuses = StreamController<LinkStatus>.broadcast();
  final storageErrors = StreamController<BlackbeardException>.broadcast();

  /// Called with each message that answers no request.
  late final void Function(Json message) heard;

  /// Called before anything is sent in the new status.
  late final void Function(LinkStatus status) changed;

  var status = LinkStatus.connecting;
  Welcome? welcome;

  /// Why the session closed.
  BlackbeardException? failure;

  late final Link _link;
  late final Outbox _outbox;
  final Duration _timeout;

  /// Said only until a welcome: again would undo a change on another device.
  Json _look;

  /// What this socket's hello had.
  Json _said = {};
  var _greetings = 0;
  var _serverTime = DateTime.now().millisecondsSinceEpoch;
  final _sinceServerTime = Stopwatch()..start();

  /// The server's time, kept by a clock that the device's settings cannot move.
  int now() => _serverTime + _sinceServerTime.elapsedMilliseconds;

  Future<Json?> send(
    Json request, {
    Future<void>? cancel,
    bool first = false,
  }) => switch (failure) {
    final failure? => Future.error(failure),
    null => _outbox.send(request, cancel: cancel, first: first),
  };

  Future<Welcome> ready() async {
    const silence = BlackbeardException(
      'unreachable',
      'No Blackbeard server answered in time.',
    );
    bool decided(LinkStatus status) =>
        status == LinkStatus.online ||
        status == LinkStatus.closed ||
        status == LinkStatus.suspended && _lockedOut;
    if (!decided(status)) {
      await statuses.stream
          .where(decided)
          .timeout(_timeout, onTimeout: (waiter) => waiter.addError(silence))
          .first;
    }
    if (failure case final failure?) throw failure;
    return _lockedOut ? throw unreadable : welcome!;
  }

  /// Says hello again, with another name or avatar.
  Future<void> greetAgain(Json look, Future<void>? cancel) async {
    await ready();
    await send({
      ..._hello,
      'inbox': _said['inbox'],
      'client': _said['client'],
      'token': await identity.token,
      ...look,
    }, cancel: cancel);
  }

  /// Goes on with the token that [next] gives. Till then no socket shows the
  /// old one.
  Future<void> exchangeToken(Future<String> next) {
    final exchanged = identity.exchange(next);
    if (_awake) _link.reopen();
    return exchanged;
  }

  void suspend() {
    _link.close();
    _outbox.hold();
    _become(LinkStatus.suspended);
  }

  void resume() {
    if (failure != null) return;
    final inDoubt = identity.store.unread;
    if (inDoubt) identity.readAgain();
    inDoubt && _awake ? _link.reopen() : _link.test();
    if (status == LinkStatus.suspended) _become(LinkStatus.connecting);
  }

  void close(BlackbeardException cause) {
    _link.close();
    _outbox.rejectAll(failure ??= cause);
    _become(LinkStatus.closed);
  }

  bool get _awake => failure == null && status != LinkStatus.suspended;

  /// Whether it may not go on until the storage has been read.
  bool get _lockedOut => identity.store.isRequired && identity.store.unread;

  Future<void> _greet(Json fields) async {
    final greeting = ++_greetings;
    final token = await identity.token;
    if (greeting != _greetings) return;
    _said = fields;
    _link.send({..._hello, 'id': 'hello', 'token': token, ...fields});
  }

  void _receive(Json message) {
    if (message case {'now': final int now}) {
      _serverTime = now;
      _sinceServerTime.reset();
    }
    switch (message) {
      case {'type': 'welcome'}:
        _beWelcomed(message);
      case {'type': 'error', 're': 'hello'}:
        unawaited(_beRefused(BlackbeardException.fromJson(message)));
      case {'type': 'ok' || 'error', 're': int()}:
        _outbox.settle(message);
      default:
        heard(message);
    }
  }

  void _beWelcomed(Json message) {
    identity.keep((welcome = Welcome(message)).token);
    _look = {};
    if (message['re'] != 'hello') return _outbox.settle(message);
    _become(LinkStatus.online);
    _outbox.resume();
  }

  Future<void> _beRefused(BlackbeardException refusal) async {
    // An earlier server, as in a rolling upgrade, refuses a new field by name.
    final unknown =
        refusal.field == 'inbox' ||
        refusal.message.startsWith('There is no field');
    if (unknown && _said.containsKey(refusal.field)) {
      return _greet({..._said}..remove(refusal.field));
    }
    final greeting = _greetings;
    final hopeful = switch (refusal.code) {
      'token_expired' || 'invalid_token' => await identity.replace(refusal),
      final code => code == 'internal' || refusal.retryAfter != null,
    };
    if (!hopeful) {
      close(refusal);
    } else if (greeting == _greetings && _awake) {
      _link.retry(wait: refusal.retryAfter ?? Duration.zero);
    }
  }

  void _lose(int? code) {
    if (code == _frameTooBig) {
      const message = 'A request was larger than the server reads.';
      const error = BlackbeardException('invalid_request', message);
      // If it was none of them, it was the hello, and every later one would be the same.
      if (!_outbox.rejectLargest(error)) return close(error);
    }
    _outbox.hold();
    _become(LinkStatus.reconnecting);
  }

  void _become(LinkStatus next) {
    if (status == next || status == LinkStatus.closed) return;
    statuses.add(status = next);
    changed(next);
    if (next == LinkStatus.closed) {
      statuses.close();
      storageErrors.close();
    }
  }
}
