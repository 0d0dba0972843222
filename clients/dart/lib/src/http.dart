import 'dart:convert';
import 'dart:io';

import 'error.dart';
import 'json.dart';

const defaultTimeout = Duration(seconds: 10);

/// The server's HTTP routes. A call is made once: whether to try again is the
/// app's choice.
class Http {
  Http(this._base, this._timeout);

  final String _base;
  final Duration _timeout;

  Future<Json> ask(
    String method,
    String path, {
    Json query = const {},
    Json? body,
    String? token,
  }) async {
    final given = withoutNulls(query).map((name, v) => MapEntry(name, '$v'));
    final url = Uri.parse('$_base$path');
    final client = HttpClient();
    try {
      final asked = given.isEmpty ? url : url.replace(queryParameters: given);
      final answer = _send(client, method, asked, body, token);
      return await answer.timeout(_timeout);
    } on BlackbeardException {
      rethrow;
    } on Exception catch (error) {
      throw BlackbeardException(
        'unreachable',
        'No Blackbeard server answers at $url: $error',
      );
    } finally {
      client.close(force: true);
    }
  }

  Future<Json> _send(
    HttpClient client,
    String method,
    Uri url,
    Json? body,
    String? token,
  ) async {
    final request = await client.openUrl(method, url);
    if (token != null)
      request.headers.set('Authorization', 'Bearer ${token.trim()}');
    final bytes = body == null ? <int>[] : utf8.encode(jsonEncode(body));
    if (body != null) request.headers.contentType = ContentType.json;
    request
      ..contentLength = bytes.length
      ..add(bytes);
    final response = await request.close();
    final status = response.statusCode;
    if (status == HttpStatus.noContent) return {};
    return switch (jsonDecode(await utf8.decodeStream(response))) {
      final Json answer when status < 300 => answer,
      final Json problem when problem['code'] is String =>
        throw BlackbeardException.fromJson(problem),
      _ => throw HttpException('status $status'),
    };
  }
}
