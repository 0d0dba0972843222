analyzer:
  language:
    strict-inference: true
    strict-raw-types: true
  # The first release's files, which stay as they are.
  exclude: [lib/messages.dart, lib/session.dart]

linter:
  rules:
    - avoid_void_async
    - cancel_subscriptions
    - prefer_final_locals
    - unawaited_futures
