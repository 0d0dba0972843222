"""The bots. Each sees only what a player at its seat sees: `view` and `you`."""
