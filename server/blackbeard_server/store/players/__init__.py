"""Profiles, histories, each player's lists, and bans."""
