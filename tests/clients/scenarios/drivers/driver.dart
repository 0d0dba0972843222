/// The Dart library, as an app that remote.py controls.
library;

import 'dart:async';
import 'dart:convert';
import 'dart:io';

import '../../../../clients/dart/lib/blackbeard.dart';

typedef Json = Map<String, dynamic>;

BlackbeardClient? opened;
BlackbeardClient get client => opened!;
var device = newDevice();
final tables =
    <String, ({GameTable table, Json views, List<String> troubles})>{};
final news = <List<String>>[];
final cancels = <int, Completer<void>>{};

Json newDevice() => {'items': <String, dynamic>{}, 'failing_reads': 0};

/// Like a phone's secure store, it takes few characters in a key, and may be locked.
TokenStorage storageOf(Json device, [String? key]) {
  final allowed = RegExp(r'^[\w.-]+$');
  return TokenStorage(
    key: key,
    read: (key) async => allowed.hasMatch(key) && device['failing_reads']-- <= 0
        ? device['items'][key] as String?
        : throw Exception('Refused.'),
    write: (key, value) async => allowed.hasMatch(key)
        ? device['items'][key] = value
        : throw Exception('Refused.'),
  );
}

String follow(GameTable table) {
  final followed = tables[table.id] = (table: table, views: {}, troubles: []);
  table.updates.listen(
    (update) => followed.views['${update.seq}'] = update.view,
  );
  table.troubles.listen((error) => followed.troubles.add(error.code));
  return table.id;
}

Future<Player> open(Json given) async {
  opened?.close();
  final List<dynamic>? fresh = given['fresh_tokens'];
  opened = BlackbeardClient(
    given['url'],
    name: given['name'],
    token: given['token'],
    table: given['table'],
    inbox: given['inbox'] ?? false,
    storage: storageOf(device, given['storage_key']),
    refreshToken: fresh == null
        ? null
        : (_) => fresh.removeAt(0) as String? ?? (throw Exception()),
    timeout: Duration(seconds: given['timeout']),
  );
  client.news.listen((item) => news.add([item.table, item.kind]));
  return (await client.ready()).player;
}

/// Every item of a list that comes in pages.
Future<List<dynamic>> all(
  String name,
  Future<Model> Function(String? after) ask, [
  String? after,
]) async {
  final page = (await ask(after)).json;
  return [
    ...page[name],
    if (page['next'] != null) ...await all(name, ask, page['next']),
  ];
}

void wipe() {
  opened?.close();
  device = newDevice();
  news.clear();
}

dynamic run(String command, Json given, Future<void> cancel) {
  final followed = tables[given['table']];
  late final table = followed!.table;
  final options = given['options'] ?? const <String, dynamic>{};
  return switch (command) {
    'open' => open(given),
    'state' => {
      'online': client.status == LinkStatus.online,
      'closed': client.status == LinkStatus.closed,
      'player': client.welcome?.player,
      'stored': device['items'],
      'failure': client.failure?.code == 'closed' ? null : client.failure?.code,
      'news': news,
    },
    'table' => {
      'view': table.view,
      'you': table.you,
      'views': followed!.views,
      'troubles': followed.troubles,
      'seconds_left': table.timeLeft?.inSeconds,
    },
    'device' => Future.sync(() => device.addAll(given)),
    'wipe' => Future.sync(wipe),
    'suspend' => Future.sync(client.suspend),
    'resume' => Future.sync(client.resume),
    'close' => Future.sync(client.close),
    'rename' => client.rename(given['name'], cancel: cancel),
    'create_table' =>
      client
          .createTable(
            seats: given['seats'],
            bots: [...?given['bots']],
            rounds: options['rounds'],
            turnSeconds: options['turn_seconds'],
            botDelayMs: options['bot_delay_ms'],
            public: options['public'],
            preset: given['preset'],
            cancel: cancel,
          )
          .then(follow),
    'join_table' =>
      client
          .joinTable(given['table'], seat: given['seat'], cancel: cancel)
          .then(follow),
    'quick_match' =>
      client.quickMatch(seats: given['seats'], cancel: cancel).then(follow),
    'watch' => client.watch(given['table'], cancel: cancel).then(follow),
    'rematch' => table.rematch(cancel: cancel).then(follow),
    'play' => table.play(given['card'], cancel: cancel),
    'hint' => table.hint(cancel: cancel),
    'start' => table.start(level: given['level'], cancel: cancel),
    'find_players' => table.findPlayers(cancel: cancel),
    'remove_player' => table.removePlayer(given['player'], cancel: cancel),
    'autopilot' => table.autopilot(
      given['on'],
      seat: given['seat'],
      cancel: cancel,
    ),
    'emote' => table.emote(given['emote']),
    'leave_table' => table.leave(cancel: cancel),
    'unwatch' => table.unwatch(cancel: cancel),
    'public_tables' => all(
      'tables',
      (after) => client.publicTables(order: given['order'], after: after),
    ),
    'snapshot' => client.snapshot(given['table']),
    'record' => client.record(given['table']),
    'profile' => client.profile(given['player']),
    'leaderboard' => all(
      'players',
      (after) => client.leaderboard(after: after),
    ),
    'recover' => BlackbeardClient.recover(
      given['url'],
      given['code'],
      storage: storageOf(device),
    ),
    'me' => client.me.profile(),
    'my_tables' => all(
      'tables',
      (after) => client.me.tables(status: given['status'], after: after),
    ),
    'recovery_code' => client.me.recoveryCode(),
    'sign_out' => client.me.signOut(),
    'blocks' => client.me.blocks(),
    'block' => client.me.block(given['player']),
    'unblock' => client.me.unblock(given['player']),
    'report' => client.me.report(
      given['player'],
      table: given['table'],
      reason: given['reason'],
    ),
    'export' => client.me.export(),
    'delete' => client.me.delete(),
    _ => throw ArgumentError(command),
  };
}

Future<void> obey(Json order) async {
  final int id = order['id'];
  final cancel = cancels[id] = Completer();
  try {
    final value = await run(
      order['command'],
      order['arguments'],
      cancel.future,
    );
    print(jsonEncode({'id': id, 'value': value}));
  } on BlackbeardException catch (error) {
    print(jsonEncode({'id': id, 'code': error.code, 'field': error.field}));
  }
}

Future<void> main() async {
  await for (final line
      in stdin.transform(utf8.decoder).transform(const LineSplitter())) {
    final Json order = jsonDecode(line);
    order['cancel'] == null
        ? unawaited(obey(order))
        : cancels[order['cancel']]!.complete();
  }
  opened?.close();
}
