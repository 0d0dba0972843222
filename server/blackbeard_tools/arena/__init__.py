"""Bots against each other, at real tables but with no server."""
