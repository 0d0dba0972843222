import 'dart:math';

final _random = Random.secure();

/// 128 random bits in hex, for keys and entropy.
String randomText() =>
    List.generate(32, (_) => _random.nextInt(16).toRadixString(16)).join();
