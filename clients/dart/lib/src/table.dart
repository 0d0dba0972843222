import 'dart:math';

import 'error.dart';
import 'json.dart';
import 'models.dart';
import 'random.dart';
import 'watch.dart';
import 'watches.dart';

/// A watched table, always as the server last showed it. Get one from a client.
///
/// Its streams end when it is no longer watched, not when the game ends.
class GameTable {
  GameTable(this._watch, this._watches);

  Watch _watch;
  final Watches _watches;

  /// Also its invitation code.
  String get id => _watch.id;

  /// The link that invites others.
  String get link => '${_watches.server}/t/$id';

  /// All that is public.
  GameView get view => _watch.latest.view;

  /// Your seat and cards; null for a spectator.
  You? get you => _watch.latest.you;

  /// What this client first offered for the deal here, if anything.
  String? get entropy => _watch.entropy;

  /// The table as it stands, then each change, with its events and whole view.
  Stream<Update> get updates => _watch.updates;

  /// The view of each of [updates].
  Stream<GameView> get views => _watch.views;

  /// The server has trouble with this table, or it no longer exists.
  Stream<BlackbeardException> get troubles => _watch.troubles;

  /// The seat that the player no longer has, though this client did not leave it.
  Stream<int> get seatLost => _watch.seatLost;

  /// For this turn, whatever the device's clock says; null with no deadline.
  Duration? get timeLeft => switch (view.turn?.deadline) {
    final deadline? => Duration(
      milliseconds: max(0, deadline - _watches.session.now()),
    ),
    null => null,
  };

  /// Plays one of `you.legal` at the turn now showing.
  Future<void> play(String card, {Future<void>? cancel}) async {
    final seat = you?.seat;
    await Future.wait([
      // The seat is asked for first, so that it comes back even if the bot wins this card.
      if (seat != null && view.seats[seat].autopilot)
        autopilot(false, cancel: cancel),
      _send('play', cancel, {'turn': view.turn?.number ?? 0, 'card': card}),
    ]);
  }

  /// The card that a bot would play now. Only where all the other seats are bots.
  Future<String> hint({Future<void>? cancel}) async =>
      (await _send('hint', cancel))?['card'];

  /// Gives the empty seats to bots of that [level] and starts the game. Host only.
  Future<void> start({String? level, Future<void>? cancel}) =>
      _send('start', cancel, {'level': level});

  /// Offers the empty seats to quick match, or withdraws them. Host only.
  Future<void> findPlayers({bool on = true, Future<void>? cancel}) =>
      // An earlier server does not know the field.
      _send('find_players', cancel, {if (!on) 'on': false});

  /// Asks a friend or a recent player to this waiting table.
  Future<void> invite(String playerId, {Future<void>? cancel}) =>
      _send('invite', cancel, {'player': playerId});

  /// Frees another player's seat before the start. Host only.
  Future<void> removePlayer(String playerId, {Future<void>? cancel}) =>
      _send('remove_player', cancel, {'player': playerId});

  /// Hands the seat to a bot, or takes it back. The host may hand over an
  /// absent person's [seat].
  Future<void> autopilot(bool on, {int? seat, Future<void>? cancel}) =>
      _send('autopilot', cancel, {'on': on, 'seat': seat});

  /// Shows the table a stock phrase. It is dropped if the link is down.
  Future<void> emote(String emote) => _send('emote', null, {'emote': emote});

  /// Joins this ended table's successor.
  Future<GameTable> rematch({Future<void>? cancel}) async {
    final request = {'type': 'rematch', 'table': id, 'entropy': randomText()};
    return GameTable(await _watches.enter(request, cancel), _watches);
  }

  /// Frees the seat before the start, or hands it to autopilot in play; then
  /// stops watching.
  Future<void> leave({Future<void>? cancel}) =>
      _watches.exit(id, 'leave_table', cancel);

  /// Stops the updates, and keeps the seat.
  Future<void> unwatch({Future<void>? cancel}) =>
      _watches.exit(id, 'unwatch', cancel);

  /// Holds the table for one screen, and gives the function that releases it.
  /// The last release unwatches it.
  void Function() retain() {
    _watch = _watches.revive(_watch);
    return _watches.retain(id);
  }

  Future<Json?> _send(
    String type,
    Future<void>? cancel, [
    Json fields = const {},
  ]) => _watches.send({'type': type, 'table': id, ...fields}, cancel);
}
