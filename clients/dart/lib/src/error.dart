import 'json.dart';

/// A refusal from the server, or the library's own `unreachable`, `cancelled`
/// or `closed`.
class BlackbeardException implements Exception {
  const BlackbeardException(
    this.code,
    this.message, {
    this.field,
    this.retryAfter,
  });

  BlackbeardException.fromJson(Json problem)
    : this(
        problem['code'],
        problem['message'] ?? '',
        field: problem['field'],
        retryAfter: switch (problem['retry_after_ms']) {
          final int wait => Duration(milliseconds: wait),
          _ => null,
        },
      );

  /// For programs. A later server may add codes.
  final String code;

  /// For developers, in English.
  final String message;

  /// The dotted path of the field at fault, if any.
  final String? field;

  /// Set if the same request is worth making again, after that long.
  final Duration? retryAfter;

  @override
  String toString() => '$code: $message';
}

const cancelled = BlackbeardException(
  'cancelled',
  'The request was cancelled.',
);

/// Gives what [work] does, unless [cancel] completes first.
Future<T> unless<T>(Future<void>? cancel, Future<T> work) => cancel == null
    ? work
    : Future.any([cancel.then((_) => throw cancelled), work]);
