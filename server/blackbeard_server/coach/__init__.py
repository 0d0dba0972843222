"""The coach, which shows a player where the points went."""
