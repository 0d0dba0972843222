"""Checks an ended game's record, wherever it came from."""
