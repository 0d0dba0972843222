/// Both of a server's addresses, from either.
({String http, String socket}) addresses(String url) {
  final parts = RegExp(
    r'^(?:http|ws)(s?)://([^/?#]+)([^?#]*)',
    caseSensitive: false,
  ).firstMatch(url.trim());
  if (parts == null) {
    throw FormatException(
      'No server address, such as http://localhost:8000',
      url,
    );
  }
  final path = parts[3]!.replaceFirst(RegExp(r'(/ws)?/*$'), '');
  final rest = '${parts[1]!.toLowerCase()}://${parts[2]}$path';
  return (http: 'http$rest', socket: 'ws$rest/ws');
}

final _link = RegExp(
  r'(https?://[^\s/?#]+[^\s?#]*?)(?:/t/|/?(?:\?[^\s#]*)?#(?:\S*&)?table=)(\w{5}-\w{5}|[a-z0-9]+)',
  caseSensitive: false,
);

/// The server and the table in a link to one, even in the middle of a message.
({String server, String table})? readLink(String text) {
  final found = _link.firstMatch(text);
  return found == null ? null : (server: found[1]!, table: plainId(found[2]!));
}

/// What to send as `table`, given an id or a link.
String tableIn(String text) => readLink(text)?.table ?? text;

/// A table's id as the server spells it, from one that was typed or pasted.
String plainId(String id) =>
    id.toUpperCase().replaceAll(RegExp('[^A-Z0-9]'), '');
