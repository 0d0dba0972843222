/// The Dart library, as an app that remote.py controls.
library;

import 'dart:async';
import 'dart:convert';
import 'dart:io';
import 'dart:mirrors';

import '../../../../clients/dart/lib/blackbeard.dart';

typedef Json = Map<String, dynamic>;

BlackbeardClient? opened;
BlackbeardClient get client => opened!;
var device = newDevice();
final tables =
    <String, ({GameTable table, Json views, List<String> troubles})>{};
final news = <List<String>>[];
final releases = <void Function()>[];
final seatsLost = <String>[];
var storageErrors = 0;
final cancels = <int, Completer<void>>{};

Json newDevice() => {'items': <String, dynamic>{}, 'failing_reads': 0};

/// Like a phone's secure store, it takes few characters in a key, and may be locked.
TokenStorage storageOf(Json device, [String? key, bool? isRequired]) {
  final allowed = RegExp(r'^[\w.-]+$');
  return TokenStorage(
    key: key,
    isRequired: isRequired ?? false,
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
  table.seatLost.listen((_) => seatsLost.add(table.id));
  return table.id;
}

Future<Player> open(Json given) async {
  opened?.close();
  final List<dynamic>? fresh = given['fresh_tokens'];
  opened = BlackbeardClient(
    given['url'],
    name: given['name'],
    avatar: given['avatar'],
    client: given['client'],
    token: given['token'],
    table: given['table'],
    inbox: given['inbox'] ?? false,
    storage: storageOf(device, given['storage_key'], given['require_storage']),
    refreshToken: fresh == null
        ? null
        : (_) => fresh.removeAt(0) as String? ?? (throw Exception()),
    timeout: Duration(seconds: given['timeout']),
  );
  storageErrors = 0;
  client.storageErrors.listen((_) => storageErrors++);
  client.news.listen((item) => news.add([item.table, item.kind]));
  return (await client.ready()).player;
}

Symbol symbolOf(String name) =>
    Symbol(name.replaceAllMapped(RegExp('_(.)'), (m) => m[1]!.toUpperCase()));

dynamic call(Json given) {
  final Object target = switch (given['owner']) {
    '' => client,
    'me' => client.me,
    final id => tables[id]!.table,
  };
  final Json named = given['named'];
  final answer = reflect(target)
      .invoke(
        symbolOf(given['method']),
        given['ordered'],
        named.map((name, value) => MapEntry(symbolOf(name), value)),
      )
      .reflectee;
  return given['every'] ? answer.items.toList() : answer;
}

void wipe() {
  opened?.close();
  device = newDevice();
  news.clear();
  seatsLost.clear();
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
      'now': client.now(),
      'seats_lost': seatsLost,
      'storage_errors': storageErrors,
    },
    'table' => {
      'view': table.view,
      'you': table.you,
      'link': table.link,
      'views': followed!.views,
      'troubles': followed.troubles,
      'seconds_left': table.timeLeft?.inSeconds,
    },
    'device' => Future.sync(() => device.addAll(given)),
    'wipe' => Future.sync(wipe),
    'call' => call(given),
    'retain' => (releases..add(table.retain())).length - 1,
    'release' => Future.sync(releases[given['hold']]),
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
            nextLeader: options['next_leader'],
            spectators: options['spectators'],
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
    'public_tables' =>
      client.publicTables(order: given['order']).items.toList(),
    'snapshot' => client.snapshot(given['table']),
    'record' => client.record(given['table']),
    'profile' => client.profile(given['player']),
    'leaderboard' => client.leaderboard().items.toList(),
    'sign_in_anew' => BlackbeardClient.signIn(
      given['url'],
      provider: given['provider'],
      idToken: given['id_token'],
      nonce: given['nonce'],
      storage: storageOf(device),
    ),
    'recover' => BlackbeardClient.recover(
      given['url'],
      given['code'],
      storage: storageOf(device),
    ),
    'me' => client.me.profile(),
    'my_tables' => client.me.tables(status: given['status']).items.toList(),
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
    print(
      jsonEncode({
        'id': id,
        'code': error.code,
        'field': error.field,
        'reason': error.reason,
        'until': error.until,
      }),
    );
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
