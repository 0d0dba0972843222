"""HTTP routes, for players, lobbies and operators."""
