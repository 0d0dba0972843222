name: blackbeard
description: A small Blackbeard client, frozen at the first release of protocol 1.
publish_to: none
environment:
  sdk: ^3.0.0
