typedef Json = Map<String, dynamic>;

/// A typed reading of what the server sent.
abstract base class Model {
  Model(this.json);

  /// As it came, with any fields that a later server added.
  final Map<String, dynamic> json;

  Map<String, dynamic> toJson() => json;

  @override
  String toString() => '$json';
}

List<T> listOf<T>(dynamic items, T Function(dynamic item) read) =>
    List.unmodifiable((items as List<dynamic>).map(read));

/// An earlier server refuses a field that it does not know, even a null one.
Json withoutNulls(Json json) => {...json}..removeWhere((_, v) => v == null);
