"""The Blackbeard server. Its public surface is the `blackbeard` command and the wire."""
