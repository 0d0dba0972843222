"""Puts a node together, and runs it: the port, workers, signals and the embedded store."""
