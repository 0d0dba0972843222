import 'dart:async';
import 'dart:io';

import 'error.dart';
import 'identity.dart';
import 'json.dart';
import 'link.dart';
import 'models.dart';
import 'outbox.dart';

enum LinkStatus { connecting, online, reconnecting, suspended, closed }

/// One player's presence on a server, over however many sockets it takes.
class Session {
  Session(
    String url,
    this.identity,
    Duration timeout, {
    required String? name,
    required bool inbox,
    required this.heard,
    required this.changed,
  }) : _name = name {
    _link = Link(
      url,
      timeout,
      opened: () => _greet(inbox),
      received: _receive,
      lost: _lose,
    );
    _outbox = Outbox(_link, timeout);
    _link.open();
  }

  static const _hello = {'type': 'hello', 'protocol': 1, 'deltas': true};

  final Identity identity;

  /// Called with each message that answers no request.
  final void Function(Json message) heard;

  /// Called before anything is sent in the new status.
  final void Function(LinkStatus status) changed;

  var status = LinkStatus.connecting;
  Welcome? welcome;

  /// Why the session closed.
  BlackbeardException? failure;

  late final Link _link;
  late final Outbox _outbox;
  String? _name;

  /// Whether this socket asks for the inbox.
  var _inbox = false;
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

  /// Says hello again, under another name.
  Future<void> rename(String name, Future<void>? cancel) async {
    final token = await identity.token;
    await send({
      ..._hello,
      if (_inbox) 'inbox': true,
      'token': token,
      'name': name,
    }, cancel: cancel);
  }

  /// Goes on with the token that [next] gives. Till then no socket shows the
  /// old one.
  Future<void> exchangeToken(Future<String> next) {
    final exchanged = identity.exchange(next);
    if (_awake) {
      _link
        ..close()
        ..open();
      _lose(null);
    }
    return exchanged;
  }

  void suspend() {
    _link.close();
    _outbox.hold();
    _become(LinkStatus.suspended);
  }

  void resume() {
    if (status == LinkStatus.suspended) _become(LinkStatus.connecting);
    if (failure == null) _link.open();
  }

  void close(BlackbeardException cause) {
    _link.close();
    _outbox.rejectAll(failure ??= cause);
    _become(LinkStatus.closed);
  }

  bool get _awake => failure == null && status != LinkStatus.suspended;

  Future<void> _greet(bool inbox) async {
    final greeting = ++_greetings;
    final token = await identity.token;
    if (greeting != _greetings) return;
    _inbox = inbox;
    _link.send({
      ..._hello,
      'id': 'hello',
      if (inbox) 'inbox': true,
      'token': token,
      'name': _name,
    });
  }

  void _receive(Json message) {
    if (message case {'type': 'update' || 'pong', 'now': final int now}) {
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
    // Saying the name again would undo a renaming on another device.
    _name = null;
    if (message['re'] != 'hello') return _outbox.settle(message);
    _become(LinkStatus.online);
    _outbox.resume();
  }

  Future<void> _beRefused(BlackbeardException refusal) async {
    // A server from before the inbox, as in a rolling upgrade, refuses it by name.
    if (refusal.field == 'inbox' && _inbox) return _greet(false);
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
    if (code == WebSocketStatus.messageTooBig) {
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
    changed(status = next);
  }
}
