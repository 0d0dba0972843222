"""Redis: the authority on every table."""
