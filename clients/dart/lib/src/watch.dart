import 'dart:async';

import 'error.dart';
import 'json.dart';
import 'models.dart';

/// The client's copy of one table, with deltas merged.
class Watch {
  Watch(Json resync) : latest = Update(resync);

  Update latest;

  /// What this client first offered for the deal here.
  String? entropy;

  /// Whether the app was given it. A resync alone does not make it so.
  var held = false;

  /// If so, updates mean nothing until the next resync.
  var adrift = false;

  /// Completing it withdraws the last `watch` that asked for a resync.
  Completer<void>? _rewatch;

  final _changes = StreamController<Update>.broadcast();
  final _troubles = StreamController<BlackbeardException>.broadcast();
  final _seatsLost = StreamController<int>.broadcast();

  String get id => latest.table;

  late final troubles = _troubles.stream;
  late final seatLost = _seatsLost.stream;

  /// Each listener gets the table as it stands, and then every change.
  late final updates = Stream<Update>.multi((listener) {
    listener.add(Update({...latest.json, 'resync': true, 'events': <Json>[]}));
    listener.onCancel = _changes.stream
        .listen(listener.add, onDone: listener.close)
        .cancel;
  }, isBroadcast: true);

  late final views = updates.map((update) => update.view);

  void apply(Json update) {
    final Json view = {
      if (!update['resync']) ...latest.view.json,
      ...update['view'],
    };
    final before = latest.you;
    _changes.add(latest = Update({...update, 'view': view}));
    if (before != null && latest.you == null) _seatsLost.add(before.seat);
  }

  void report(BlackbeardException error) {
    _troubles.add(error);
    // A waiting table that everyone has left is soon deleted.
    final gone = error.code == 'table_not_found' && latest.view.result == null;
    if (latest.you case final you? when gone) _seatsLost.add(you.seat);
  }

  /// Begins a wait for a resync, and gives what completes if it is called off.
  Future<void> awaitResync() {
    callOffResync();
    adrift = true;
    return (_rewatch = Completer()).future;
  }

  void callOffResync() {
    _rewatch?.complete();
    _rewatch = null;
  }

  void end() {
    callOffResync();
    _changes.close();
    _troubles.close();
    _seatsLost.close();
  }
}
