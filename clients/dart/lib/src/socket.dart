/// One attempt at a websocket. Implement it to give a widget test a stand-in,
/// or to use another websocket package.
abstract interface class GameSocket {
  /// Completes once it is open, or fails with an [Exception].
  Future<void> get ready;

  /// What the server sends. It is listened to once, after [ready], and ends
  /// when the socket closes.
  Stream<Object?> get frames;

  /// Why the server closed it, if it did.
  int? get closeCode;

  void send(String frame);

  /// Gives it up at once, even before it is open.
  void close();
}

/// What an HTTP request brought.
typedef Answer = ({int status, String? retryAfter, String body});
