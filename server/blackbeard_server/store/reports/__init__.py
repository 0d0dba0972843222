"""Players' reports of each other."""
