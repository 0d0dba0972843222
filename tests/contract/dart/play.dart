/// Plays the first legal card at BLACKBEARD_TABLE, or else against three bots.
///
/// It is frozen, with the two files that it imports. It stands for an app that
/// shipped with the first release: if it fails, mend the server.
library;

import 'dart:io';

import '../../../clients/dart/lib/messages.dart' as wire;
import '../../../clients/dart/lib/session.dart';

Future<void> main() async {
  final url =
      Platform.environment['BLACKBEARD_URL'] ?? 'ws://localhost:8000/ws';
  final table = Platform.environment['BLACKBEARD_TABLE'];
  final session = Session(
    url,
    sit: table == null ? _againstBots() : _join(table),
    choose: (view, you) => you.legal.first,
    onUpdate: _narrate,
  );
  try {
    final view = await session.play();
    print('Totals: ${view.totals}. Winning seats: ${view.result!.winners}.');
  } on Exception catch (error) {
    stderr.writeln('Could not play at $url: $error');
    exit(1);
  }
  // An abandoned socket would keep the process alive.
  exit(0);
}

Json _join(String table) =>
    wire.JoinTable(type: wire.JoinTableType.JOIN_TABLE, table: table).toJson();

Json _againstBots() => wire.CreateTable(
  type: wire.CreateTableType.CREATE_TABLE,
  seats: 4,
  bots: List.filled(3, wire.Bot.EASY),
  options: wire.OptionsRequest(rounds: 1, botDelayMs: 0),
  key: DateTime.now().toIso8601String(),
).toJson();

void _narrate(wire.Update update) {
  for (final event in update.events) {
    if (event.type == 'trick_taken') {
      print('Seat ${event.taker} takes ${event.cards!.join(' ')}.');
    }
  }
}
