import 'dart:async';

import 'address.dart';
import 'error.dart';
import 'json.dart';
import 'link.dart';

enum _Stage { queued, sent, resting }

class _Pending {
  _Pending(this.request) : lanes = _lanesOf(request);

  final Json request;
  final Set<String> lanes;
  final reply = Completer<Json?>();
  var stage = _Stage.queued;
  var withdrawn = false;
  Timer? timer;

  bool get isEmote => request['type'] == 'emote';
}

/// Keeps each request until it has its reply, and sends it again as often as
/// that takes. Requests that share a lane go one at a time, so that a retry
/// never overtakes a later one.
class Outbox {
  Outbox(this._link, this._timeout);

  final Link _link;
  final Duration _timeout;
  final _pending = <_Pending>[];
  var _nextId = 1;
  var _flowing = false;

  /// Gives the reply, or null if the request was dropped. [cancel] withdraws
  /// it, though one that is on its way still gets its reply. With [first], it
  /// goes before all that waits to be sent.
  Future<Json?> send(Json message, {Future<void>? cancel, bool first = false}) {
    final pending = _Pending({...message, 'id': _nextId++});
    if (pending.isEmote && !_flowing) return Future.value();
    _pending.insert(first ? 0 : _pending.length, pending);
    cancel?.whenComplete(() {
      pending.withdrawn = true;
      _flowSoon();
    }).ignore();
    _flowSoon();
    return pending.reply.future;
  }

  void settle(Json reply) {
    final pending = _pending
        .where((p) => p.request['id'] == reply['re'])
        .firstOrNull;
    if (pending == null) return;
    final refusal = reply['type'] == 'error'
        ? BlackbeardException.fromJson(reply)
        : null;
    if (refusal == null) {
      _remove(pending).complete(reply);
    } else if (refusal.retryAfter case final wait? when !pending.isEmote) {
      _enter(
        pending,
        _Stage.resting,
        Timer(wait, () {
          _enter(pending, _Stage.queued);
          _flow();
        }),
      );
    } else {
      _remove(pending).completeError(refusal);
    }
    _flowSoon();
  }

  /// Sends all that is unanswered on a new connection.
  void resume() {
    _flowing = true;
    _flowSoon();
  }

  /// Holds requests until the next connection. An emote could show twice, so
  /// it is dropped.
  void hold() {
    _flowing = false;
    for (final pending in [..._pending]) {
      if (pending.stage == _Stage.sent) _enter(pending, _Stage.queued);
      if (pending.isEmote) _remove(pending).complete();
    }
    _flow();
  }

  void rejectAll(BlackbeardException error) {
    for (final pending in [..._pending]) {
      _remove(pending).completeError(error);
    }
  }

  /// Fails the largest request that is on its way, and tells whether there is any.
  bool rejectLargest(BlackbeardException error) {
    final sent = _pending.where((p) => p.stage == _Stage.sent).toList()
      ..sort((a, b) => '${a.request}'.length - '${b.request}'.length);
    if (sent.isNotEmpty) _remove(sent.last).completeError(error);
    return sent.isNotEmpty;
  }

  /// A `cancel` that has already completed says so only in a microtask, and
  /// whoever awaits a reply may have a request to put first.
  void _flowSoon() => Timer.run(_flow);

  void _flow() {
    for (final pending in [..._pending]) {
      if (pending.withdrawn && pending.stage != _Stage.sent)
        _remove(pending).complete();
    }
    if (!_flowing) return;
    final busy = {
      for (final pending in _pending)
        if (pending.stage == _Stage.sent) ...pending.lanes,
    };
    for (final pending in _pending) {
      final free =
          pending.stage == _Stage.queued && !pending.lanes.any(busy.contains);
      busy.addAll(pending.lanes);
      if (!free) continue;
      _enter(pending, _Stage.sent, Timer(_timeout, _link.retry));
      _link.send(pending.request);
    }
  }

  void _enter(_Pending pending, _Stage stage, [Timer? timer]) {
    pending
      ..timer?.cancel()
      ..timer = timer
      ..stage = stage;
  }

  Completer<Json?> _remove(_Pending pending) {
    pending.timer?.cancel();
    _pending.remove(pending);
    return pending.reply;
  }
}

/// These may lead to, or away from, a table that another of them names.
const _moves = {'quick_match', 'rematch', 'leave_table', 'unwatch'};

/// What a request's order matters to.
Set<String> _lanesOf(Json request) {
  final String type = request['type'];
  if (type == 'emote' || type == 'create_table') return {};
  final String? table = request['table'];
  return {
    table == null ? type : plainId(table),
    if (_moves.contains(type)) 'moves',
  };
}
