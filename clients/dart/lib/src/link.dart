import 'dart:async';
import 'dart:convert';
import 'dart:math';

import 'json.dart';
import 'socket.dart';

/// A websocket that notices when it has died, and comes back.
class Link {
  Link(
    this._dial,
    this._timeout, {
    required this.opened,
    required this.received,
    required this.lost,
  });

  static const _firstRetry = Duration(milliseconds: 500);
  static const _longestRetry = Duration(seconds: 10);

  /// A new socket costs little, so a doubtful one gets little time.
  static const _probeTime = Duration(milliseconds: 500);

  final void Function() opened;
  final void Function(Json message) received;
  final void Function(int? code) lost;

  final GameSocket Function() _dial;
  final Duration _timeout;
  final _random = Random();
  final _sinceWelcome = Stopwatch();
  var _failures = 0;

  GameSocket? _socket;
  var _isOpen = false;

  /// The one thing awaited: the next attempt, the next ping, or a sign of life.
  Timer? _timer;
  Timer? _probe;

  /// Connects now, or replaces the present socket unless it soon shows that it
  /// works.
  void test() {
    if (_socket == null) return open();
    send({'type': 'ping'});
    _probe ??= Timer(_probeTime, reopen);
  }

  /// Gives this socket up, and opens another at once.
  void reopen() {
    close();
    open();
    lost(null);
  }

  void open() {
    if (_socket != null) return;
    unawaited(_connect(_socket = _dial()));
    _after(_timeout, retry);
  }

  void close() {
    _timer?.cancel();
    _endProbe();
    _socket?.close();
    _socket = null;
    _isOpen = false;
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
    if (_isOpen) _socket?.send(jsonEncode(withoutNulls(message)));
  }

  Future<void> _connect(GameSocket socket) async {
    try {
      await socket.ready;
      if (socket != _socket) return;
      _isOpen = true;
      _endProbe();
      opened();
      await for (final frame in socket.frames) {
        if (socket == _socket) _receive(frame);
      }
    } on Exception {
      // Whatever went wrong, the cure is another socket.
    }
    if (socket == _socket) retry(code: socket.closeCode);
  }

  void _endProbe() {
    _probe?.cancel();
    _probe = null;
  }

  void _receive(Object? frame) {
    final message = frame is String ? jsonDecode(frame) : null;
    if (message is! Json)
      throw const FormatException('A frame is no JSON object.');
    // Any other frame may have been waiting since before the network changed.
    if (message['type'] == 'pong') _endProbe();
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
