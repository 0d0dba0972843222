"""The operating system's side of `blackbeard serve`: the port, signals and worker processes."""
