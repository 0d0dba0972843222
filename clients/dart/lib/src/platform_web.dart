// This compiles only for the web, where `dart:js_interop` is Dart 3.3's or later.
// ignore_for_file: sdk_version_since

import 'dart:async';
import 'dart:js_interop';
import 'dart:js_interop_unsafe';

import 'socket.dart';

GameSocket openSocket(String url) => _Socket(_construct('WebSocket', url.toJS));

/// The request is cut short when [done] completes.
Future<Answer> request(
  String method,
  Uri url,
  Map<String, String> headers,
  String? body,
  Future<void> done,
) async {
  final abort = _construct('AbortController');
  done.whenComplete(() => abort.callMethod<JSAny?>('abort'.toJS)).ignore();
  final options = {'method': method, 'headers': headers, 'body': body}.jsify();
  (options as JSObject)['signal'] = abort['signal'];
  try {
    final response = await globalContext
        .callMethod<JSPromise<JSObject>>('fetch'.toJS, '$url'.toJS, options)
        .toDart;
    final text = await response
        .callMethod<JSPromise<JSString>>('text'.toJS)
        .toDart;
    return (
      status: (response['status'] as JSNumber).toDartInt,
      retryAfter: (response['headers'] as JSObject)
          .callMethod<JSString?>('get'.toJS, 'Retry-After'.toJS)
          ?.toDart,
      body: text.toDart,
    );
  } catch (error) {
    // What JavaScript throws is no Exception.
    throw Exception('$error');
  }
}

JSObject _construct(String name, [JSAny? argument]) =>
    (globalContext[name] as JSFunction).callAsConstructor(argument);

class _Socket implements GameSocket {
  _Socket(this._socket) {
    _on('open', (_) => _opened.complete());
    _on('message', (event) => _frames.add(event['data'].dartify()));
    _on('close', (event) {
      closeCode = (event['code'] as JSNumber).toDartInt;
      if (!_opened.isCompleted) _opened.completeError(Exception('It closed.'));
      _frames.close();
    });
  }

  final JSObject _socket;
  final _opened = Completer<void>();
  final _frames = StreamController<Object?>();

  @override
  int? closeCode;

  @override
  Future<void> get ready => _opened.future;

  @override
  Stream<Object?> get frames => _frames.stream;

  @override
  void send(String frame) =>
      _socket.callMethod<JSAny?>('send'.toJS, frame.toJS);

  @override
  void close() => _socket.callMethod<JSAny?>('close'.toJS);

  void _on(String name, void Function(JSObject event) listener) =>
      _socket['on$name'] = listener.toJS;
}
