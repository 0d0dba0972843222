import 'json.dart';

/// A refusal from the server, or the library's own `unreachable`, `cancelled`,
/// `closed` or `storage_error`.
class BlackbeardException implements Exception {
  const BlackbeardException(
    this.code,
    this.message, {
    this.field,
    this.retryAfter,
    this.reason,
    this.until,
  });

  BlackbeardException.fromJson(Json problem)
    : this(
        problem['code'],
        problem['message'] ?? '',
        field: problem['field'],
        reason: problem['reason'],
        until: problem['until'],
        retryAfter: switch (problem['retry_after_ms']) {
          final int wait => Duration(milliseconds: wait),
          _ => null,
        },
      );

  /// For programs. A later server may add codes.
  final String code;

  /// For developers, in English.
  final String message;

  /// Which of the causes under that code it was, for an app to translate.
  final String? reason;

  /// With `banned`: when the ban ends, if it does, in the server's milliseconds.
  final int? until;

  /// The dotted path of the field at fault, if any.
  final String? field;

  /// Set if the same request is worth making again, after that long.
  final Duration? retryAfter;

  @override
  String toString() => '$code: $message';
}

const closed = BlackbeardException('closed', 'The client is closed.');

const unreadable = BlackbeardException(
  'storage_error',
  'The token cannot be read.',
);

const unwritable = BlackbeardException(
  'storage_error',
  'The token cannot be written.',
);

const cancelled = BlackbeardException(
  'cancelled',
  'The request was cancelled.',
);

/// Gives what [work] does, unless [cancel] completes first.
Future<T> unless<T>(Future<void>? cancel, Future<T> work) => cancel == null
    ? work
    : Future.any([cancel.then((_) => throw cancelled), work]);
