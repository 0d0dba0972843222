import 'dart:async';

import 'json.dart';

/// One page of a list if it is awaited. [items] goes on through the rest.
final class Paged<Page extends Model, Item> implements Future<Page> {
  Paged(this._first, this._following, this._itemsOf);

  final Future<Page> _first;
  final Future<Page> Function(String after) _following;
  final List<Item> Function(Page page) _itemsOf;

  /// Every item from this page on. Pages are fetched as they are needed.
  Stream<Item> get items {
    // A failure is the stream's to report, however late that is listened to.
    _first.ignore();
    return _every();
  }

  Stream<Item> _every() async* {
    for (
      var page = await _first;
      ;
      page = await _following(page.json['next'])
    ) {
      for (final item in _itemsOf(page)) {
        yield item;
      }
      if (page.json['next'] == null) return;
    }
  }

  @override
  Stream<Page> asStream() => _first.asStream();

  @override
  Future<Page> catchError(Function onError, {bool Function(Object)? test}) =>
      _first.catchError(onError, test: test);

  @override
  Future<R> then<R>(FutureOr<R> Function(Page) onValue, {Function? onError}) =>
      _first.then(onValue, onError: onError);

  @override
  Future<Page> timeout(
    Duration limit, {
    FutureOr<Page> Function()? onTimeout,
  }) => _first.timeout(limit, onTimeout: onTimeout);

  @override
  Future<Page> whenComplete(FutureOr<void> Function() action) =>
      _first.whenComplete(action);
}
