/// Play Blackbeard from Flutter or Dart. Start with [BlackbeardClient].
library;

export 'src/address.dart' show readLink;
export 'src/client.dart';
export 'src/error.dart' show BlackbeardException;
export 'src/json.dart' show Model;
export 'src/me.dart';
export 'src/models.dart';
export 'src/paged.dart';
export 'src/session.dart' show LinkStatus;
export 'src/socket.dart' show GameSocket;
export 'src/table.dart';
export 'src/token_store.dart' show TokenStorage;
