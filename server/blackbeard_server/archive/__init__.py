"""Ended games in SQL. Redis stays the authority for all that is live, and no move waits here."""
