/// What only the Dart library has: typed models and streams. test_package.py
/// runs it against the server that is its argument.
library;

import 'dart:async';
import 'dart:convert';
import 'dart:mirrors';

import '../../../clients/dart/lib/blackbeard.dart';

late final String server;
final opened = <BlackbeardClient>[];

final tests = <String, Future<void> Function()>{
  'a game comes as typed events, each change once': () async {
    final table = await connect().createTable(rounds: 1, botDelayMs: 0);
    final all = table.updates.toList();
    await table.start(level: 'easy');
    await playOut(table);
    await table.unwatch();

    final updates = await all;
    final events = updates.expand((update) => update.events);
    expect(updates.map((update) => update.seq - updates.first.seq), [
      for (var step = 0; step < updates.length; step++) step,
    ]);
    expect(events.whereType<CardPlayed>().length, 60);
    expect(events.whereType<TrickTaken>().length, 15);
    expect(events.last is GameEnded, true);
    expect(Event.of({'type': 'kraken'}) is UnknownEvent, true);
    updates.forEach(readEveryField);
  },
  'every field of every answer has the type that its class says': () async {
    final (anne, mary) = (connect(), connect());
    final table = await anne.createTable(rounds: 1, botDelayMs: 0);
    final joined = await mary.joinTable(table.id);
    await table.start(level: 'easy');
    await Future.wait([playOut(table), playOut(joined)]);
    await anne.createTable(public: true);
    final other = mary.welcome!.player.id;
    await anne.me.report(other, table: table.id, reason: 'stalling');
    await anne.me.block(other);

    final answers = [
      anne.welcome,
      await anne.record(table.id),
      await anne.publicTables(),
      await anne.profile(other),
      await anne.leaderboard(),
      await anne.me.tables(),
      await anne.me.export(),
      await anne.serverInfo(),
      await anne.me.friends(),
      await anne.enterTournament('daily'),
      await anne.standings('daily'),
      await BlackbeardClient.recover(server, await anne.me.recoveryCode()),
    ];
    expect(readEveryField(answers) > 500, true);
  },
  'a late listener starts from the table as it stands': () async {
    final table = await connect().createTable(botDelayMs: 5000);
    await table.start();

    final first = await table.updates.first;
    expect([first.resync, first.events.length], [true, 0]);
    expect((await table.views.first).status, 'playing');
    // A StreamBuilder subscribes again whenever it is given another object.
    expect(identical(table.views, table.views), true);
  },
  'streams end with the watch, through whichever object it ends': () async {
    final client = connect();
    final old = await client.createTable();
    await old.unwatch();
    final views = (await client.watch(old.id)).views.toList();

    await old.leave();

    expect((await views).first.status, 'waiting');
  },
  'statuses tell of sleep, and every stream ends with the client': () async {
    final client = connect();
    final statuses = client.statuses.map((status) => status.name).toList();
    final table = await client.createTable();
    client
      ..suspend()
      ..resume();
    await client.ready();
    client.close();

    expect(await statuses, [
      'online',
      'suspended',
      'connecting',
      'online',
      'closed',
    ]);
    await Future.wait([table.views.drain<void>(), client.news.drain<void>()]);
    expect(await codeOf(table.start()), 'closed');
  },
  'an address may be given in either form, and a wrong one fails': () async {
    for (final url in [
      ' $server/ ',
      '${server.replaceFirst('http', 'ws')}/ws',
    ]) {
      final client = connect(url);
      expect((await client.ready()).protocol, 1);
      await client.publicTables();
    }
    final bare = Future(() => connect('localhost:8000'));
    expect(await codeOf(bare), 'FormatException');

    final lost = BlackbeardClient(
      '$server/nowhere',
      timeout: const Duration(milliseconds: 200),
    );
    opened.add(lost);
    expect(await codeOf(lost.ready()), 'unreachable');
  },
  'a stand-in for the socket needs no server': () async {
    final real = connect();
    final table = await real.createTable();
    final resync = (await table.updates.first).json;
    final dialled = <String>[];
    final client = BlackbeardClient(
      'https://cards.invalid',
      socket: (url) {
        dialled.add(url);
        return Scripted({
          'hello': [real.welcome!.json],
          'watch': [
            resync,
            {'type': 'ok', 'table': table.id},
          ],
        });
      },
    );
    opened.add(client);

    expect((await client.watch(table.id)).view, table.view);
    expect(dialled, ['wss://cards.invalid/ws']);
  },
  'a guest takes another avatar': () async {
    final client = connect();
    await client.setAvatar(7);
    expect(client.welcome!.player.avatar, 7);
  },
  'a hook that gives null goes on as a new guest': () async {
    final client = BlackbeardClient(
      server,
      name: 'Anne',
      token: 'stale',
      refreshToken: (_) => null,
      timeout: const Duration(minutes: 1),
    );
    opened.add(client);
    expect((await client.ready()).player.name, 'Anne');
  },
};

/// Answers each type of request with some frames, of which the last is the reply.
class Scripted implements GameSocket {
  Scripted(this._answers);

  final Map<String, List<Map<String, dynamic>>> _answers;
  final _frames = StreamController<String>();

  @override
  Future<void> get ready async {}

  @override
  Stream<String> get frames => _frames.stream;

  @override
  int? get closeCode => null;

  @override
  void send(String frame) {
    final request = jsonDecode(frame);
    final [...updates, reply] = _answers[request['type']]!;
    [
      ...updates,
      {...reply, 're': request['id']},
    ].map(jsonEncode).forEach(_frames.add);
  }

  @override
  void close() => _frames.close();
}

BlackbeardClient connect([String? url]) {
  const patience = Duration(minutes: 1);
  opened.add(BlackbeardClient(url ?? server, timeout: patience));
  return opened.last;
}

Future<void> playOut(GameTable table) async {
  await for (final view in table.views) {
    if (view.result != null) return;
    if (table.you?.legal case [final card, ...]) await table.play(card);
  }
}

/// Fields are read only when asked for, so this asks. It gives their number.
int readEveryField(Object? value) {
  if (value is List) return value.map(readEveryField).fold(0, (a, b) => a + b);
  if (value is! Model) return 1;
  final mirror = reflect(value);
  return readEveryField([
    for (final field in mirror.type.declarations.values)
      if (field is VariableMirror) mirror.getField(field.simpleName).reflectee,
  ]);
}

Future<String> codeOf(Future<Object?> failing) => failing.then(
  (_) => 'no error',
  onError: (Object error) =>
      error is BlackbeardException ? error.code : '${error.runtimeType}',
);

void expect(Object? actual, Object? expected) {
  final got = actual is Iterable ? [...actual] : actual;
  if ('$got' != '$expected') throw StateError('Expected $expected, got $got');
}

Future<void> main(List<String> arguments) async {
  server = arguments.single;
  for (final MapEntry(key: name, value: test) in tests.entries) {
    print(name);
    await test().timeout(const Duration(minutes: 1));
    while (opened.isNotEmpty) opened.removeLast().close();
  }
  print('Passed ${tests.length}.');
}
