"""Tournaments, with their standings and lists."""
