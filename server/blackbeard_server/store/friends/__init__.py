"""Who has asked whom: to be friends, or to a table."""
