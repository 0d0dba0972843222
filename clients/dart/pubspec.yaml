name: blackbeard
description: Play Blackbeard from Flutter or Dart, on networks that come and go.
version: 1.2.0
publish_to: none
environment:
  sdk: ^3.0.0
