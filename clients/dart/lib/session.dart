/// Keeps a player at one table, whatever the network does.
library;

import 'dart:async';
import 'dart:convert';
import 'dart:io';
import 'dart:math';

import 'messages.dart' as wire;

typedef Json = Map<String, dynamic>;
typedef ChooseCard = String Function(wire.View view, wire.You you);

/// The server refused a request, and sending it again would not help.
class Refused implements Exception {
  Refused(this.error);

  final wire.Error error;

  @override
  String toString() => '${error.code}: ${error.message}';
}

class Session {
  /// [sit] is a `join_table`, or a `create_table` with a key. Both are safe to
  /// repeat, so it is sent on every connection.
  Session(this.url, {required this.sit, required this.choose, this.onUpdate});

  static const _quiet = Duration(seconds: 5);
  static const _lostRaces = {'stale_turn', 'wrong_status'};

  final String url;
  final Json sit;
  final ChooseCard choose;
  final void Function(wire.Update)? onUpdate;

  /// Store it, and set it before [play], to come back as the same player.
  String? token;

  final _random = Random();
  final _unanswered = <int, Json>{};
  var _nextId = 0;
  var _failures = 0;
  int? _playedTurn;
  WebSocket? _socket;

  /// Plays until the table ends, and gives its last view.
  Future<wire.View> play() async {
    while (true) {
      try {
        final view = await _converse();
        if (view != null) return view;
      } on IOException {
        // Only a server that has never answered is worth giving up on.
        if (token == null) rethrow;
      } on TimeoutException {
        // The link is dead, though nothing closed it.
      } finally {
        // Not awaited: a dead link would never finish closing.
        _socket?.close().ignore();
        _unanswered.clear();
      }
      final longest = min(500 << min(_failures++, 5), 10000);
      await Future.delayed(Duration(milliseconds: _random.nextInt(longest)));
    }
  }

  /// One connection's life. Null means that it ended before the table did.
  Future<wire.View?> _converse() async {
    final socket = _socket = await WebSocket.connect(url).timeout(_quiet * 2);
    _send(
      wire.Hello(
        type: wire.HelloType.HELLO,
        protocol: 1,
        token: token,
      ).toJson(),
    );
    final frames = StreamIterator(socket);
    while (await _withHeartbeat(frames.moveNext())) {
      final view = _receive(jsonDecode(frames.current));
      if (view?.result != null) return view;
    }
    return null;
  }

  /// Pings after a quiet spell, and times out after another.
  Future<bool> _withHeartbeat(Future<bool> nextFrame) => nextFrame.timeout(
    _quiet,
    onTimeout: () {
      _send(wire.Ping(type: wire.PingType.PING).toJson());
      return nextFrame.timeout(_quiet);
    },
  );

  wire.View? _receive(Json message) {
    // Any other type falls through, including those that a later server adds.
    switch (message['type']) {
      case 'welcome':
        token = wire.Welcome.fromJson(message).token;
        _failures = 0;
        _send(sit);
      case 'update':
        final update = wire.Update.fromJson(message);
        onUpdate?.call(update);
        _playIfAsked(update);
        return update.view;
      case 'error':
        _handle(wire.Error.fromJson(message));
    }
    _unanswered.remove(message['re']);
    return null;
  }

  void _playIfAsked(wire.Update update) {
    // A resync may go back to a turn that was played, so the note of it goes.
    if (update.resync) _playedTurn = null;
    final (you, turn) = (update.you, update.view.turn);
    if (you == null || turn == null || you.legal.isEmpty) return;
    if (turn.number == _playedTurn) return;
    _playedTurn = turn.number;
    final play = wire.Play(
      type: wire.PlayType.PLAY,
      table: update.table,
      turn: turn.number,
      card: choose(update.view, you),
    );
    _send(play.toJson());
  }

  void _handle(wire.Error error) {
    final (socket, request) = (_socket, _unanswered[error.re] ?? sit);
    if (error.retryAfterMs case final wait?) {
      Timer(Duration(milliseconds: wait), () {
        if (socket == _socket) _send(request);
      });
    } else if (!_lostRaces.contains(error.code) || request['type'] != 'play') {
      throw Refused(error);
    }
  }

  void _send(Json request) {
    if (_socket?.readyState != WebSocket.open) return;
    _unanswered[++_nextId] = request;
    _socket?.add(jsonEncode({...request, 'id': _nextId}));
  }
}
