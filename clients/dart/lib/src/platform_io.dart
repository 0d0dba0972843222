import 'dart:convert';
import 'dart:io';

import 'socket.dart';

GameSocket openSocket(String url) => _Socket(url);

/// The request is cut short when [done] completes.
Future<Answer> request(
  String method,
  Uri url,
  Map<String, String> headers,
  String? body,
  Future<void> done,
) async {
  final client = HttpClient();
  done.whenComplete(() => client.close(force: true)).ignore();
  final request = await client.openUrl(method, url);
  headers.forEach(request.headers.set);
  final bytes = utf8.encode(body ?? '');
  request
    ..contentLength = bytes.length
    ..add(bytes);
  final response = await request.close();
  return (
    status: response.statusCode,
    retryAfter: response.headers['Retry-After']?.first,
    body: await utf8.decodeStream(response),
  );
}

class _Socket implements GameSocket {
  _Socket(String url) {
    ready = WebSocket.connect(url, customClient: _dialer).then((socket) {
      _socket = socket;
      if (_closed) close();
    });
  }

  /// One for each attempt, so that an attempt can be cut short.
  final _dialer = HttpClient();
  WebSocket? _socket;
  var _closed = false;

  @override
  late final Future<void> ready;

  @override
  Stream<Object?> get frames => _socket!;

  @override
  int? get closeCode => _socket?.closeCode;

  @override
  void send(String frame) {
    if (_socket?.readyState == WebSocket.open) _socket?.add(frame);
  }

  @override
  void close() {
    _closed = true;
    // Not awaited: a dead link would never finish closing.
    _socket?.close(WebSocketStatus.normalClosure).ignore();
    _dialer.close(force: true);
  }
}
