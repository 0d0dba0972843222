"""Lobbies and their feeds."""
