/// Plays the first legal card at BLACKBEARD_TABLE, or else against three bots.
library;

import 'dart:io';

import '../lib/blackbeard.dart';

Future<void> main() async {
  final url =
      Platform.environment['BLACKBEARD_URL'] ?? 'ws://localhost:8000/ws';
  final id = Platform.environment['BLACKBEARD_TABLE'];
  final client = BlackbeardClient(
    url,
    table: id,
    timeout: const Duration(seconds: 5),
  );
  try {
    await client.ready();
    final table = id != null
        ? await client.joinTable(id)
        : await client.createTable(
            bots: List.filled(3, 'easy'),
            rounds: 1,
            botDelayMs: 0,
          );
    await _playOut(table);
    final GameView(:totals, :result) = table.view;
    if (result == null) throw client.failure ?? Exception('The table is gone.');
    print('Totals: $totals. Places: ${result.finalPlaces}.');
  } on Exception catch (error) {
    stderr.writeln('Could not play at $url: $error');
    exitCode = 1;
  } finally {
    client.close();
  }
}

Future<void> _playOut(GameTable table) async {
  await for (final update in table.updates) {
    for (final trick in update.events.whereType<TrickTaken>()) {
      print('Seat ${trick.taker} takes ${trick.cards.join(' ')}.');
    }
    if (update.view.result != null) return;
    if (table.you?.legal case [final card, ...]) {
      await table
          .play(card)
          .catchError((Object error) => stderr.writeln(error));
    }
  }
}
