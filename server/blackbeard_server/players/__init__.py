"""Who is playing: tokens and what is kept about a player."""
