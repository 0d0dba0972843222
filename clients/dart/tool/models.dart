/// Writes lib/src/models.dart from the published schema, or to the file named.
library;

import 'dart:convert';
import 'dart:io';

typedef Json = Map<String, dynamic>;

/// What the library hands out, besides what its routes give. Whatever these
/// hold comes with them.
const roots = ['Welcome', 'Update', 'Inbox', 'Record', 'NewToken', 'Push'];

/// These would clash with Dart's or Flutter's own.
const renamed = {'Record': 'GameRecord', 'View': 'GameView'};

final Json definitions = jsonDecode(
  File.fromUri(
    Platform.script.resolve('../../../protocol/schema.json'),
  ).readAsStringSync(),
)[r'$defs'];
final routes = File.fromUri(
  Platform.script.resolve('../lib/src/routes.dart'),
).readAsStringSync();
final wanted = {
  ...roots,
  ...definitions.keys.where((name) => routes.contains('($name.new')),
}.toList();
final events = [
  for (final member in definitions['Event']['anyOf']) referred(member),
];

void main(List<String> arguments) {
  final classes = StringBuffer();
  for (var index = 0; index < wanted.length; index++) {
    final name = wanted[index];
    classes.write(name == 'Event' ? eventUnion() : model(name));
  }
  final path =
      arguments.firstOrNull ??
      Platform.script.resolve('../lib/src/models.dart').toFilePath();
  File(path).writeAsStringSync('''
// Made from protocol/schema.json by tool/models.dart. Do not edit.
// dart format off

import 'json.dart';
$classes''');
}

String model(String name) {
  final Json definition = definitions[name];
  final fields = (definition['properties'] as Json).entries
      .where((field) => field.key != 'type' && field.key != 're')
      .map((field) => getter(field.key, field.value));
  final type = renamed[name] ?? name;
  return '''

/// ${definition['description']}
final class $type extends ${events.contains(name) ? 'Event' : 'Model'} {
  $type(super.json);
${fields.join()}}
''';
}

String eventUnion() {
  wanted.addAll(events);
  final cases = [
    for (final name in events)
      if (definitions[name]['properties']['type']['const'] case final type?)
        "    '$type' => $name(json),\n",
  ];
  return '''

/// ${definitions['Event']['description']}
sealed class Event extends Model {
  Event(super.json);

  factory Event.of(Json json) => switch (json['type']) {
${cases.join()}    _ => UnknownEvent(json),
  };

  String get type => json['type'];
}
''';
}

String getter(String key, Json field) {
  // An earlier server leaves out what has a default.
  final source = field['default'] == null
      ? "json['$key']"
      : "(json['$key'] ?? ${jsonEncode(field['default']).replaceAll('[]', '<Never>[]')})";
  final (type, value) = read(field, source);
  final name = key.replaceAllMapped(RegExp('_(.)'), (m) => m[1]!.toUpperCase());
  final known = (field['x-known-values'] as List<dynamic>?)?.join(', ');
  final values = known == null ? '' : ' Known values: $known.';
  // A description that repeats its class's is left out of the schema.
  final about =
      field['description'] ?? definitions[referred(field)]['description'];
  return '''

  /// $about$values
  late final $type $name = $value;
''';
}

/// A schema's Dart type, and the expression that makes one of [source].
(String, String) read(Json schema, String source) {
  if (schema['anyOf'] case [final Json present, {'type': 'null'}]) {
    final (type, value) = read(present, source);
    return (
      '$type?',
      value == source ? value : '$source == null ? null : $value',
    );
  }
  if (schema.containsKey(r'$ref')) {
    final name = referred(schema);
    if (!wanted.contains(name)) wanted.add(name);
    final type = renamed[name] ?? name;
    return (type, '${name == 'Event' ? 'Event.of' : type}($source)');
  }
  if (schema['type'] == 'array') {
    final (type, value) = read(schema['items'], 'item');
    return ('List<$type>', 'listOf($source, (item) => $value)');
  }
  const plain = {
    'string': 'String',
    'integer': 'int',
    'number': 'num',
    'boolean': 'bool',
  };
  return (plain[schema['type']] ?? (throw 'No Dart type for $schema'), source);
}

String referred(Json schema) => (schema[r'$ref'] as String).split('/').last;
