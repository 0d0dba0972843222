"""Runs tables: the cache, commits, broadcasts, timers, the heartbeat and the outbox."""
