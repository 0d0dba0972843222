import 'dart:async';

import 'error.dart';
import 'json.dart';
import 'models.dart';
import 'session.dart';
import 'watch.dart';

/// The tables that a client watches, each kept in step with the server.
class Watches {
  Watches(this.session, this.server);

  static const _damagedRetry = Duration(seconds: 5);

  final Session session;

  /// Its HTTP address.
  final String server;
  final _watches = <String, Watch>{};

  /// Where the player is known to sit, whether it is watched or not.
  var _seats = <String>{};

  /// Each table's holds, from `retain`.
  final _holds = <String, Set<Object>>{};

  /// Withdraws the `unwatch` of a last release.
  final _releases = <String, Completer<void>>{};

  /// How many requests that start a watch are under way. Their resyncs come
  /// before their replies.
  var _entering = 0;

  Future<Json?> send(Json request, Future<void>? cancel) =>
      unless(cancel, session.send(request, cancel: cancel));

  /// Sends a request that starts a watch.
  Future<Watch> enter(Json request, Future<void>? cancel) =>
      unless(cancel, _enter(request, cancel));

  /// Sends a request that ends a watch. If it fails or is cancelled, the table
  /// goes on.
  Future<void> exit(String id, String type, Future<void>? cancel) async {
    final watch = _watches.remove(id)?..callOffResync();
    try {
      await send({'type': type, 'table': id}, cancel);
      if (type == 'leave_table') _seats.remove(id);
    } on BlackbeardException {
      if (watch != null &&
          session.failure == null &&
          !_watches.containsKey(id)) {
        unawaited(_resync(_watches[id] = watch));
      }
      rethrow;
    } finally {
      if (_watches[id] != watch) watch?.end();
    }
  }

  void Function() retain(String id) {
    final hold = Object();
    final holds = (_holds[id] ??= {})..add(hold);
    return () {
      // One screen may release and the next retain in one go.
      if (holds.remove(hold)) scheduleMicrotask(() => _unwatchIfFree(id));
    };
  }

  /// That table's live watch, which is a new one if it was no longer watched.
  Watch revive(Watch old) {
    _releases.remove(old.id)?.complete();
    if (_watches[old.id] case final live?) return live..held = true;
    if (session.failure != null) return old;
    final watch = _watches[old.id] = Watch(old.latest.json)
      ..entropy = old.entropy
      ..held = true;
    unawaited(_resync(watch));
    return watch;
  }

  /// Watches every table on a new connection.
  void renew() {
    _seats = {...session.welcome!.tables};
    for (final watch in _watches.values.toList().reversed) {
      watch.held ? unawaited(_resync(watch)) : _forget(watch);
    }
  }

  void receive(Json update) {
    final watch = _watches[update['table']];
    final bool resync = update['resync'];
    if (update['you'] == null) _seats.remove(update['table']);
    if (watch == null) {
      if (resync && _entering > 0) _watches[update['table']] = Watch(update);
    } else if (resync ||
        !watch.adrift && update['seq'] == watch.latest.seq + 1) {
      watch
        ..adrift = false
        ..apply(update);
    } else if (!watch.adrift) {
      unawaited(_resync(watch));
    }
  }

  void trouble(String id, BlackbeardException error) {
    final watch = _watches[id];
    if (watch == null) return;
    watch.report(error);
    if (!watch.adrift) unawaited(_resync(watch));
  }

  void close() => _watches.values.toList().forEach(_forget);

  Future<Watch> _enter(Json request, Future<void>? cancel) async {
    var givenUp = false;
    cancel?.whenComplete(() => givenUp = true).ignore();
    _entering++;
    try {
      final ok = await session.send(request, cancel: cancel);
      final watch = _watches[ok?['table']];
      if (ok == null || givenUp) {
        if (watch != null) _undo(request['type'], ok?['new_seat'], watch);
        throw cancelled;
      }
      // It is missing if the app stopped watching that table at the same moment.
      if (watch == null)
        return await _enter({'type': 'watch', 'table': ok['table']}, cancel);
      if (watch.latest.you != null) _seats.add(watch.id);
      return watch
        ..entropy ??= request['entropy']
        ..held = true;
    } finally {
      _entering--;
    }
  }

  /// Steps back from a table that was reached after the app had given up.
  void _undo(String type, bool? newSeat, Watch watch) {
    final Update(:view, :you, table: id) = watch.latest;
    // For a server that does not say. A host who joins may have opened the
    // table on another device.
    final mayBeOld =
        _seats.contains(id) || type == 'join_table' && view.host == you?.seat;
    final sat =
        type == 'create_table' || type != 'watch' && view.status == 'waiting';
    final taken = sat && (newSeat ?? !mayBeOld);
    if (watch.held && !taken) return;
    watch.held ? unawaited(_resync(watch)) : _forget(watch);
    final request = {'type': taken ? 'leave_table' : 'unwatch', 'table': id};
    session.send(request, first: true).ignore();
  }

  void _unwatchIfFree(String id) {
    if (_holds[id]?.isEmpty != true) return;
    _holds.remove(id);
    final watch = _watches[id];
    if (watch == null) return;
    _forget(watch);
    final withdraw = _releases[id] = Completer();
    send({'type': 'unwatch', 'table': id}, withdraw.future).whenComplete(() {
      if (_releases[id] == withdraw) _releases.remove(id);
      // Another screen's request may have been ahead of the `unwatch`.
      if (_watches[id] case final wanted?) unawaited(_resync(wanted));
    }).ignore();
  }

  Future<void> _resync(Watch watch) async {
    final calledOff = watch.awaitResync();
    try {
      await session.send(
        {'type': 'watch', 'table': watch.id},
        cancel: calledOff,
        first: true,
      );
    } on BlackbeardException catch (error) {
      if (_watches[watch.id] != watch) return;
      watch.report(error);
      if (error.code == 'table_not_found') _forget(watch);
      if (error.code == 'internal') {
        final timer = Timer(_damagedRetry, () => _resync(watch));
        unawaited(calledOff.then((_) => timer.cancel()));
      }
    }
  }

  void _forget(Watch watch) => _watches.remove(watch.id)?.end();
}
