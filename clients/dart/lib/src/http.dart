import 'dart:async';
import 'dart:convert';

import 'error.dart';
import 'json.dart';
import 'platform.dart';
import 'socket.dart';

const defaultTimeout = Duration(seconds: 10);

/// The server's HTTP routes. A call is made once: whether to try again is the
/// app's choice.
class Http {
  Http(this._base, this._timeout);

  static const _notYet = 202;
  static const _noContent = 204;

  final String _base;
  final Duration _timeout;

  /// [key] is its `Idempotency-Key`.
  Future<Json> ask(
    String method,
    String path, {
    Json query = const {},
    Json? body,
    String? token,
    String? key,
    Future<void>? cancel,
  }) async {
    final given = withoutNulls(query).map((name, v) => MapEntry(name, '$v'));
    final url = Uri.parse('$_base$path');
    final asked = given.isEmpty ? url : url.replace(queryParameters: given);
    final headers = {
      if (token != null) 'Authorization': 'Bearer ${token.trim()}',
      if (key != null) 'Idempotency-Key': key,
      if (body != null) 'Content-Type': 'application/json',
    };
    final text = body == null ? null : jsonEncode(withoutNulls(body));
    try {
      while (true) {
        final done = Completer<void>();
        final answer = await unless(
          cancel,
          request(method, asked, headers, text, done.future).timeout(_timeout),
        ).whenComplete(done.complete);
        if (answer.status != _notYet) return _read(answer);
        final seconds = int.tryParse(answer.retryAfter ?? '') ?? 1;
        await unless(cancel, Future<void>.delayed(Duration(seconds: seconds)));
      }
    } on BlackbeardException {
      rethrow;
    } on Exception catch (error) {
      throw BlackbeardException(
        'unreachable',
        'No Blackbeard server answers at $url: $error',
      );
    }
  }

  Json _read(Answer answer) {
    if (answer.status == _noContent) return {};
    return switch (jsonDecode(answer.body)) {
      final Json json when answer.status < 300 => json,
      final Json problem when problem['code'] is String =>
        throw BlackbeardException.fromJson(problem),
      _ => throw Exception('status ${answer.status}'),
    };
  }
}
