"""The `blackbeard` command, with a module for each subcommand."""
