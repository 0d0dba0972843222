import 'dart:async';
import 'dart:convert';
import 'dart:io';
import 'dart:math';

import 'json.dart';

/// A websocket that notices when it has died, and comes back.
class Link {
  Link(
    this._url,
    this._timeout, {
    required this.opened,
    required this.received,
    required this.lost,
  });

  static const _firstRetry = Duration(milliseconds: 500);
  static const _longestRetry = Duration(seconds: 10);

  final void Function() opened;
  final void Function(Json message) received;
  final void Function(int? code) lost;

  final String _url;
  final Duration _timeout;
  final _random = Random();
  final _sinceWelcome = Stopwatch();
  var _failures = 0;

  /// One for each attempt, so that an attempt can be cut short.
  HttpClient? _dialer;
  WebSocket? _socket;

  /// The one thing awaited: the next attempt, the next ping, or a sign of life.
  Timer? _timer;

  /// Connects now, or tests the socket that seems to be connected.
  void open() {
    if (_socket != null) _ping();
    if (_dialer != null) return;
    unawaited(_connect(_dialer = HttpClient()));
    _after(_timeout, retry);
  }

  void close() {
    _timer?.cancel();
    // Not awaited: a dead link would never finish closing.
    _socket?.close(WebSocketStatus.normalClosure).ignore();
    _dialer?.close(force: true);
    _socket = null;
    _dialer = null;
  }

  /// Gives this socket up, and opens another after [wait] and a pause that
  /// grows and is jittered.
  void retry({int? code, Duration wait = Duration.zero}) {
    close();
    // A server that welcomes and then drops at once is still failing.
    if (_sinceWelcome.elapsed > _firstRetry) _failures = 0;
    _sinceWelcome
      ..stop()
      ..reset();
    final doubled = _firstRetry * pow(2, min(_failures++, 8));
    final longest = doubled < _longestRetry ? doubled : _longestRetry;
    _after(wait + longest * (0.5 + _random.nextDouble() / 2), open);
    lost(code);
  }

  void send(Json message) {
    if (_socket?.readyState == WebSocket.open) {
      _socket?.add(jsonEncode(withoutNulls(message)));
    }
  }

  Future<void> _connect(HttpClient dialer) async {
    WebSocket? socket;
    try {
      socket = await WebSocket.connect(_url, customClient: dialer);
      if (dialer != _dialer) return socket.close().ignore();
      _socket = socket;
      opened();
      await for (final frame in socket) {
        if (dialer == _dialer) _receive(frame);
      }
    } on Exception {
      // Whatever went wrong, the cure is another socket.
    }
    if (dialer == _dialer) retry(code: socket?.closeCode);
  }

  void _receive(Object? frame) {
    final message = frame is String ? jsonDecode(frame) : null;
    if (message is! Json)
      throw const FormatException('A frame is no JSON object.');
    if (message['type'] == 'welcome') _sinceWelcome.start();
    _after(_timeout, _ping);
    received(message);
  }

  void _ping() {
    send({'type': 'ping'});
    _after(_timeout ~/ 2, retry);
  }

  void _after(Duration delay, void Function() action) {
    _timer?.cancel();
    _timer = Timer(delay, action);
  }
}
