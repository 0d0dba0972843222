/// Compiled to JavaScript by test_package.py, and run on another origin than
/// the server's. It prints what it saw.
library;

import '../../../clients/dart/lib/blackbeard.dart';

Future<void> main() async {
  final server = Uri.base.queryParameters['server']!;
  const patience = Duration(minutes: 1);
  final client = BlackbeardClient(server, name: 'Anné', timeout: patience);
  final table = await client.createTable(
    seats: 6,
    bots: List.filled(5, 'easy'),
    rounds: 1,
    turnSeconds: 0,
    botDelayMs: 0,
  );
  await client.me.signOut();
  await for (final view in table.views) {
    if (view.result != null) break;
    if (table.you?.legal case [final card, ...]) await table.play(card);
  }
  final profile = await client.me.profile();
  final lost = BlackbeardClient('$server/nowhere');
  final firstStatus = lost.statuses.first;
  print([
    table.view.totals.reduce((a, b) => a + b),
    profile.player.name,
    (await client.me.tables().items.single).table == table.id,
    await codeOf(client.snapshot('2222222222')),
    await codeOf(lost.serverInfo()),
    await firstStatus,
  ]);
}

Future<String> codeOf(Future<Object?> failing) => failing.then(
  (_) => '',
  onError: (Object error) => (error as BlackbeardException).code,
);
