"""Records of ended games: writing one from a table, and checking one from anywhere."""
